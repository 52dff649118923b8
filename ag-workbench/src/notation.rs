//! Tells which notation a grammar's file is in, by its name or by its look.

use std::path::Path;

/// A notation for context-free grammars that the workbench reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Plain BNF.
    Bnf,
    /// Yacc and Bison.
    Yacc,
    /// EBNF in the style of the W3C, of ISO 14977 or of Wirth.
    Ebnf,
}

impl Syntax {
    /// What the end of a file's name says. The default is plain BNF.
    pub fn of_name(name: &str) -> Syntax {
        match extension(name).as_str() {
            "y" | "yy" | "ypp" | "yxx" | "y++" | "yacc" | "bison" => Syntax::Yacc,
            "ebnf" => Syntax::Ebnf,
            _ => Syntax::Bnf,
        }
    }

    /// Whether a text has the sections of a yacc file, whatever its name.
    pub fn looks_like_yacc(text: &str) -> bool {
        has_sections(text)
    }
}

fn extension(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A notation that the workbench does not read.
#[derive(Clone, Copy)]
pub enum Foreign {
    Antlr,
    Abnf,
    Lemon,
    Lalrpop,
}

impl Foreign {
    pub fn of_name(name: &str) -> Option<Foreign> {
        match extension(name).as_str() {
            "g4" | "g3" => Some(Foreign::Antlr),
            "abnf" => Some(Foreign::Abnf),
            "lemon" | "lem" => Some(Foreign::Lemon),
            "lalrpop" => Some(Foreign::Lalrpop),
            _ => None,
        }
    }

    /// A guess, for a text that could not be read.
    pub fn of_text(text: &str) -> Option<Foreign> {
        let lines = Vec::from_iter(lines(text));
        let has = |test: fn(&str) -> bool| lines.iter().any(|line| test(line));
        if has_sections(text) {
            None
        } else if has(is_lalrpop_header) {
            Some(Foreign::Lalrpop)
        } else if has(is_antlr_header) {
            Some(Foreign::Antlr)
        } else if has(is_lemon_rule) && (has(is_lemon_only) || !text.contains(['|', '"', '\''])) {
            Some(Foreign::Lemon)
        } else if has(is_abnf_rule) && has(is_abnf_only) && !has(is_ebnf_only) {
            Some(Foreign::Abnf)
        } else {
            None
        }
    }

    /// As it follows "is".
    pub fn title(self) -> &'static str {
        match self {
            Foreign::Antlr => "an ANTLR grammar",
            Foreign::Abnf => "an ABNF grammar",
            Foreign::Lemon => "a Lemon grammar",
            Foreign::Lalrpop => "a LALRPOP grammar",
        }
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().map(str::trim)
}

/// Whether a line starts with `%%`, and a rule of yacc comes after that.
pub fn has_sections(text: &str) -> bool {
    let starts_rule = |line: &str| {
        let rest =
            line.trim_start_matches(|c: char| c.is_alphanumeric() || "%_.-[] \t".contains(c));
        rest.starts_with(':') && !rest.starts_with("::=")
    };
    lines(text).skip_while(|line| !line.starts_with("%%")).any(starts_rule)
}

/// `grammar;`, or the same with parameters.
fn is_lalrpop_header(line: &str) -> bool {
    line.strip_prefix("grammar").is_some_and(|rest| rest.trim_start().starts_with([';', '<', '(']))
}

/// `grammar Name;`, perhaps after `lexer` or `parser`.
fn is_antlr_header(line: &str) -> bool {
    let Some((header, _)) = line.split_once(';') else { return false };
    let words = Vec::from_iter(header.split_whitespace());
    matches!(words[..], ["grammar", _] | ["lexer" | "parser" | "tree", "grammar", _])
}

/// `expr(A) ::= expr(B) PLUS term.`
fn is_lemon_rule(line: &str) -> bool {
    line.split_once("::=").is_some_and(|(left, right)| !left.contains('<') && right.contains('.'))
}

/// A directive, or a label on a left side.
fn is_lemon_only(line: &str) -> bool {
    let is_labelled = line.split_once("::=").is_some_and(|(left, _)| left.trim().ends_with(')'));
    is_labelled || line.starts_with('%')
}

/// `name = ...`
fn is_abnf_rule(line: &str) -> bool {
    let is_name = |left: &str| left.trim().chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    line.split_once('=').is_some_and(|(left, _)| is_name(left))
}

/// A line without its strings, and without what ABNF takes for a comment.
fn bare(line: &str) -> String {
    let unquoted = String::from_iter(line.split('"').step_by(2));
    unquoted.split(';').next().unwrap_or_default().into()
}

fn is_abnf_only(line: &str) -> bool {
    let line = bare(line);
    let repeats = line.split_whitespace().any(|word| {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '(' || c == '[');
        rest.strip_prefix('*').is_some_and(|rest| !rest.is_empty() && !rest.starts_with(')'))
    });
    repeats || ["%x", "%d", "=/", " / "].iter().any(|sign| line.contains(sign))
}

fn is_ebnf_only(line: &str) -> bool {
    is_abnf_rule(line) && bare(line).contains(['|', '{', ','])
}
