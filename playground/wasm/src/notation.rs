//! Tells which notation a text is in. `agc` goes by a file's name, which a pasted text lacks.

use attrgram_engine::Severity;
use attrgram_workbench::{Syntax, Text, read, textbook};

use crate::faults::Faults;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// Productions with rules, as in an `.sdd` file.
    Definition,
    /// Productions alone.
    Grammar(Syntax),
    /// A `#[grammar]` module.
    Spec,
}

const NAMES: [(&str, Notation); 5] = [
    ("sdd", Notation::Definition),
    ("bnf", Notation::Grammar(Syntax::Bnf)),
    ("ebnf", Notation::Grammar(Syntax::Ebnf)),
    ("yacc", Notation::Grammar(Syntax::Yacc)),
    ("rust", Notation::Spec),
];

impl Notation {
    pub fn named(name: &str) -> Option<Notation> {
        NAMES.iter().find(|(own, _)| *own == name).map(|&(_, notation)| notation)
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(_, own)| *own == self).map_or("", |&(name, _)| name)
    }

    /// The readers decide where they can. A text that is half typed goes by its look, so that its
    /// errors are those of the notation that was meant.
    pub fn detect(grammar: &Text) -> Notation {
        let text = &grammar.text;
        let lines = Vec::from_iter(text.lines().map(str::trim).filter(|line| !is_comment(line)));
        if lines.iter().any(|line| starts_spec(line)) {
            return Notation::Spec;
        }
        if Syntax::looks_like_yacc(text) {
            return Notation::Grammar(Syntax::Yacc);
        }
        let has_rules = textbook::has_rules(text);
        let has_declarations = lines.iter().any(|line| is_declaration(line));
        if has_declarations
            || has_rules.unwrap_or_else(|| lines.iter().any(|line| looks_like_rule(line)))
        {
            return Notation::Definition;
        }
        // In a textbook's `E -> E+T`, the sign is a terminal.
        let has_arrows = lines.iter().any(|line| line.contains("->") || line.contains('→'));
        let as_bnf = verdict(grammar, Syntax::Bnf);
        if as_bnf < Verdict::Clean && !has_arrows && verdict(grammar, Syntax::Ebnf) > as_bnf {
            return Notation::Grammar(Syntax::Ebnf);
        }
        match (as_bnf, has_rules) {
            (Verdict::Refused, Some(_)) => Notation::Definition,
            (Verdict::Refused, None) if !has_arrows && text.contains(['"', '\'']) => {
                Notation::Grammar(Syntax::Ebnf)
            }
            _ => Notation::Grammar(Syntax::Bnf),
        }
    }
}

/// What a reader makes of a text, from worst to best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Verdict {
    Refused,
    Doubted,
    Clean,
}

fn verdict(grammar: &Text, syntax: Syntax) -> Verdict {
    let faults = Faults::default();
    match read::grammar(grammar, Some(syntax), &faults) {
        Err(_) => Verdict::Refused,
        Ok(_) if faults.has(Severity::Warning) => Verdict::Doubted,
        Ok(_) => Verdict::Clean,
    }
}

fn is_comment(line: &str) -> bool {
    ["//", "/*", "(*", "# "].iter().any(|opener| line.starts_with(opener))
}

/// Of the notations without yacc's sections, only a definition obeys these.
fn is_declaration(line: &str) -> bool {
    ["%left ", "%right ", "%nonassoc "].iter().any(|word| line.starts_with(word))
        || line.starts_with("%token ") && line.ends_with('/')
}

fn starts_spec(line: &str) -> bool {
    line.starts_with("#[") && line.contains("grammar") || line.contains("rules!")
}

/// Whether a line has an attribute, as in `E.val`, or a call after a brace, as in `{ print(`.
fn looks_like_rule(line: &str) -> bool {
    let unquoted = String::from_iter(line.split('"').step_by(2));
    let chars = Vec::from_iter(unquoted.chars());
    let ends_name = |c: char| c.is_alphanumeric() || c == '\'' || c == '′';
    let has_attribute =
        chars.windows(3).any(|own| ends_name(own[0]) && own[1] == '.' && own[2].is_alphabetic());
    let in_braces = chars.iter().position(|&c| c == '{').map_or(&[][..], |at| &chars[at..]);
    has_attribute || in_braces.windows(2).any(|own| own[0].is_alphabetic() && own[1] == '(')
}
