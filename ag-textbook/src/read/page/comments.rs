//! Puts blanks in the place of comments, and refuses LaTeX.

use attrgram_engine::Span;

use crate::Fault;
use crate::read::faults::{Faults, shown};
use crate::read::names::{Name, is_name};

/// The commands that give LaTeX away.
const LATEX: [&str; 16] = [
    "rightarrow",
    "longrightarrow",
    "Rightarrow",
    "to",
    "leftarrow",
    "gets",
    "epsilon",
    "varepsilon",
    "times",
    "cdot",
    "mid",
    "text",
    "textbf",
    "mathbf",
    "mathit",
    "begin",
];

/// The text at the same offsets, without comments.
pub fn blank_out(text: &str, faults: &mut Faults) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut is_line_start = true;
    while let Some(c) = text[kept.len()..].chars().next() {
        let at = kept.len();
        let rest = &text[at..];
        let line = || &rest[..rest.find('\n').unwrap_or(rest.len())];
        if rest.starts_with("//") || (is_line_start && c == '#') {
            if c == '/' && !is_line_start && is_operand(&line()[2..]) {
                faults.push(
                    Fault::error(Span::new(at, at + 2), "this `//` may start a comment, or be an operator")
                        .help("write `div` to divide, `\"//\"` for a terminal, or `/* ... */` for a comment"),
                );
            }
            blank(line(), &mut kept);
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let Some(length) = comment.find("*/") else {
                let fault = Fault::error(Span::new(at, at + 2), "this comment is not closed");
                faults.push(fault.help("end it with `*/`"));
                return text.into();
            };
            blank(&rest[..length + 4], &mut kept);
        } else if let Some(length) = latex(rest, is_line_start) {
            let span = Span::new(at, at + length);
            faults.push(
                Fault::error(
                    span,
                    format!("{} is LaTeX, which is not read", shown(&rest[..length])),
                )
                .help("paste the text as it is displayed, or type it: `E -> E1 + T`, `ε`, `*`"),
            );
            return text.into();
        } else {
            // A regular expression or a string may hold what looks like a comment.
            let length = match c {
                '%' if is_line_start && rest.starts_with("%token") => line().len(),
                '"' | '\'' => string(&kept, rest).unwrap_or(1),
                _ => c.len_utf8(),
            };
            kept.push_str(&rest[..length]);
            is_line_start = c == '\n' || (is_line_start && c.is_whitespace());
        }
    }
    kept
}

fn blank(comment: &str, kept: &mut String) {
    kept.extend(comment.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
}

/// The length of the string that starts `rest`, if its quote is no prime and its line closes it.
fn string(before: &str, rest: &str) -> Option<usize> {
    let quote = rest.as_bytes()[0];
    let mut bytes = rest.bytes().enumerate().skip(1).take(200);
    let end = loop {
        match bytes.next()? {
            (_, b'\n') => return None,
            (_, b'\\') => _ = bytes.next(),
            (at, byte) if byte == quote => break at,
            _ => {}
        }
    };
    let unprimed = before.strip_suffix('\'').unwrap_or(before);
    let may_be_prime = quote == b'\'' && unprimed.ends_with(|c| is_name(c) || c == '>');
    let is_sign = (2..=3).contains(&end) && !rest[1..end].contains(|c| is_name(c) || c == ' ');
    (!may_be_prime || is_sign).then_some(end + 1)
}

/// Whether what follows a `//` reads as its right operand: `T.val }`, `2` or `T { ... }`.
fn is_operand(comment: &str) -> bool {
    let word = comment.trim().trim_end_matches([';', '}', ' ']);
    let is_word = |text: &str| !text.is_empty() && text.chars().all(|c| is_name(c) || c == '\'');
    let is_attribute =
        word.split_once('.').is_some_and(|(left, right)| is_word(left) && is_word(right));
    let is_number = word.parse::<u64>().is_ok() && comment.len() - comment.trim_start().len() < 2;
    let is_symbol =
        comment.split_once('{').is_some_and(|(left, _)| Name::new(left.trim()).is_capital());
    is_attribute || (is_number && comment.contains([';', '}'])) || is_symbol
}

/// The length of the LaTeX that starts `rest`.
fn latex(rest: &str, is_line_start: bool) -> Option<usize> {
    if let Some(command) = rest.strip_prefix('\\') {
        let length = command.bytes().take_while(u8::is_ascii_alphabetic).count();
        return LATEX.contains(&&command[..length]).then_some(length + 1);
    }
    let is_formula = is_line_start
        && rest.strip_prefix('$').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    if is_formula { Some(1) } else { rest.starts_with("_{").then_some(2) }
}
