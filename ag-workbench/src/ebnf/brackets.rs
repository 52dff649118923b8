//! Tells what a `[` opens: the W3C writes `[a-z]` for a class, and ISO `[sign]` for an option.

use super::style::{Style, is_blank, is_name, names};

/// A longer class is not looked for.
const MAX_CLASS: usize = 2_000;
const QUOTES: [char; 2] = ['"', '\''];

pub enum Bracket<'a> {
    Option,
    /// With what is between the brackets.
    Class(&'a str),
    /// It could be either, and is taken for an option.
    Doubtful(&'a str),
    /// A rule's number or a note such as `[ wfc: Unique ]`, with its length.
    Remark(usize),
}

/// `text` starts with `[`.
pub fn classify<'a>(text: &'a str, style: &Style, starts_line: bool) -> Bracket<'a> {
    let Some(inside) = inside(text) else { return Bracket::Option };
    let length = inside.len() + 2;
    if is_note(inside) || starts_line && is_label(inside, &text[length..]) {
        return Bracket::Remark(length);
    }
    let trimmed = inside.trim();
    let is_defined = style.defined.contains(trimmed);
    let has_options = style.is_iso || style.has_braces;
    let is_word = trimmed.chars().all(is_name);
    if is_defined && !has_options && inside.chars().count() <= 2 {
        return if inside.chars().count() == 1 {
            Bracket::Doubtful(inside)
        } else {
            Bracket::Class(inside)
        };
    }
    let is_class = if is_defined || inside.contains('\n') {
        false
    } else if inside.starts_with('^') || inside.starts_with("#x") {
        true
    } else if has_symbols(inside, style) {
        false
    } else if has_range(inside) {
        true
    } else if style.is_iso {
        !trimmed.is_empty() && !inside.contains(|c| is_name(c) || "\"'`“‘[({?".contains(c))
    } else {
        !(has_options
            && is_word
            && trimmed.chars().count() > 2
            && !trimmed.starts_with(char::is_numeric))
    };
    if is_class { Bracket::Class(inside) } else { Bracket::Option }
}

/// Up to the first `]`. One after a backslash counts only if no other follows at once.
fn inside(text: &str) -> Option<&str> {
    let window = &text[1..text.floor_char_boundary(MAX_CLASS)];
    let end = window.find(']')?;
    let backslashes = window[..end].bytes().rev().take_while(|&byte| byte == b'\\').count();
    let rest = window[end + 1..].split(|c| is_blank(c) || c == '[').next().unwrap_or_default();
    match rest.find(']').filter(|_| backslashes % 2 == 1 || &window[..end] == "^" || end == 0) {
        Some(further) => Some(&window[..end + 1 + further]),
        None => Some(&window[..end]),
    }
}

/// A well-formedness or validity constraint.
fn is_note(inside: &str) -> bool {
    inside.split_once(':').is_some_and(|(kind, _)| {
        ["wfc", "vc", "nsc"].iter().any(|known| kind.trim().eq_ignore_ascii_case(known))
    })
}

/// `[12]` or `[4a]`, before a rule's name.
fn is_label(inside: &str, after: &str) -> bool {
    let after_name = after.trim_start().trim_start_matches(|c| is_name(c) || "-<>".contains(c));
    inside.contains(|c: char| c.is_ascii_digit())
        && inside.chars().all(|c| c.is_ascii_alphanumeric() || c == '.')
        && ["::=", ":=", "="].iter().any(|sign| after_name.trim_start().starts_with(sign))
}

/// Whether it has a literal in quotes, or a rule's name beside something else.
fn has_symbols(inside: &str, style: &Style) -> bool {
    let trimmed = inside.trim();
    let is_literal = |word: &str| {
        QUOTES
            .iter()
            .any(|&quote| word.len() > 2 && word.starts_with(quote) && word.ends_with(quote))
    };
    let has_blank = trimmed.contains(' ');
    // In `[ "]" ]` the first `]` is inside a literal.
    let ends_in_literal = inside.strip_suffix(QUOTES).is_some_and(|before| {
        before.ends_with(' ') && (style.is_iso || style.has_braces || !before.trim().is_empty())
    });
    let is_rule = |name: &str| style.defined.contains(name) && (has_blank || name.len() > 2);
    is_literal(trimmed)
        || ends_in_literal && !has_range(inside)
        || trimmed.split([' ', ',', '|']).any(is_literal)
        || QUOTES
            .iter()
            .any(|&quote| trimmed.starts_with(quote) && trimmed.matches(quote).count() > 1)
        || names(trimmed).any(is_rule)
        || trimmed.starts_with('<')
            && trimmed.ends_with('>')
            && trimmed.contains(char::is_alphabetic)
}

/// `0-9` or `a-f`, but not the `e-p` of `else-part`.
fn has_range(inside: &str) -> bool {
    let letters = Vec::from_iter(inside.chars());
    let is_range = |at: usize| {
        let [low, '-', high, ..] = letters[at..] else { return false };
        let in_word = at > 0
            && letters[at - 1].is_lowercase()
            && low.is_lowercase()
            && letters.get(at.wrapping_sub(2)) != Some(&'-');
        low.is_alphanumeric() && high.is_alphanumeric() && low < high && !in_word
    };
    inside.contains("#x") || (0..letters.len()).any(is_range)
}
