//! What must be known of a whole text before it can be cut into words.

use std::collections::HashSet;

/// The signs that part a rule's name from its right side. A longer one comes before its prefix.
pub const DEFINERS: [&str; 6] = ["::=", ":=", "=", "->", "→", ":"];

pub struct Style<'a> {
    /// Most rules have `=`, so `[` opens an option unless it plainly opens a class of characters.
    pub is_iso: bool,
    /// The words of the names that lines define.
    pub defined: HashSet<&'a str>,
    /// Some rule has `{ }`, which the W3C's style lacks.
    pub has_braces: bool,
    /// Some literal is a backslash alone, so a backslash is no escape.
    pub has_lone_backslash: bool,
    /// The length of a first line that is prose.
    pub title: usize,
}

impl Style<'_> {
    pub fn of(text: &str) -> Style<'_> {
        let mut heads = Vec::new();
        let mut previous = "";
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            // A name may have a line to itself.
            heads.extend(head(line).map(|(left, definer, right)| {
                (if left.trim().is_empty() { previous } else { left }, definer, right)
            }));
            previous = line;
        }
        let with_equals = heads.iter().filter(|(_, definer, _)| *definer == "=").count();
        Style {
            is_iso: with_equals * 2 > heads.len() || !text.contains("::=") && with_equals > 0,
            defined: heads.iter().flat_map(|(left, ..)| names(left)).collect(),
            has_braces: heads.iter().any(|(.., right)| has_bare_brace(right)),
            has_lone_backslash: ["\"\\\"", "'\\'"].iter().any(|lone| {
                let mut found = text.match_indices(lone);
                found.any(|(at, _)| !text[at + 3..].starts_with(|c| lone.contains(c)))
            }),
            title: title(text),
        }
    }

    /// The length of a line between two rules that starts this text, such as `Lexical rules`.
    pub fn heading(&self, text: &str) -> Option<usize> {
        let (line, after) = text.split_once('\n')?;
        let is_prose = line.chars().all(|c| c.is_alphanumeric() || is_blank(c) || c == '.')
            && !line.trim_end().ends_with('.')
            && line.split_whitespace().count() > 1
            && !names(line).any(|name| self.defined.contains(name));
        if !is_prose && line.trim_end() != "@terminals" {
            return None;
        }
        let (left, ..) = head(after.trim_start().lines().next()?)?;
        (!left.trim().is_empty()).then_some(line.len())
    }
}

pub fn is_name(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// The names in a text, with their hyphens.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_name(c) && c != '-').filter(|word| !word.is_empty())
}

/// The left side, the sign and the rest of a line that starts a rule.
fn head(line: &str) -> Option<(&str, &'static str, &str)> {
    let unlabelled = line.trim_start_matches(is_blank).strip_prefix('[');
    let line = unlabelled.and_then(|rest| rest.split_once(']')).map_or(line, |(_, rest)| rest);
    for (at, c) in line.char_indices() {
        if let Some(definer) = DEFINERS.into_iter().find(|sign| line[at..].starts_with(sign)) {
            return Some((&line[..at], definer, &line[at + definer.len()..]));
        }
        if !is_name(c) && !is_blank(c) && !"-<>.'′".contains(c) {
            break;
        }
    }
    None
}

fn has_bare_brace(right: &str) -> bool {
    let before = |at: usize| right[..at].chars().next_back();
    let after = |at: usize| right[at + 1..].chars().next();
    right.match_indices('{').any(|(at, _)| {
        before(at).is_none_or(is_blank) && after(at).is_some_and(|c| c != '}' && c != ']')
    })
}

fn title(text: &str) -> usize {
    let rest = text.trim_start_matches(is_blank);
    let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
    let has_rule = |line: &str| ["=", "->", "→"].iter().any(|sign| line.contains(sign));
    let goes_on = DEFINERS.iter().any(|sign| after.trim_start().starts_with(sign));
    let is_title = line.starts_with(char::is_alphanumeric)
        && !has_rule(line)
        && !goes_on
        && !line.contains("(*")
        && !line.contains("/*")
        && (!line.contains(':')
            || after.lines().any(|line| head(line).is_some_and(|h| h.1 != ":")));
    if is_title { text.len() - after.len() } else { 0 }
}
