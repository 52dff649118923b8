//! Turns an edit of the tokens into one of the text.

use super::indentation::blanks;
use super::{Edit, Repairer};
use crate::Span;
use crate::escape::ticked;

/// The text that takes the place of a span.
pub(super) struct Change {
    pub span: Span,
    pub new_text: String,
    pub message: String,
}

impl Repairer<'_> {
    /// The parser must be at the edit. `None` if that needs a text which only the user knows, such
    /// as a name, or if it is one of layout.
    pub(super) fn fix(&mut self, edit: &Edit) -> Option<Change> {
        let mut inserted = &edit.inserted[..];
        // Layout follows of itself, once the brackets before it are closed.
        while let [earlier @ .., last] = inserted
            && self.is_layout(*last)
        {
            inserted = earlier;
        }
        let mut new_text = String::new();
        for &terminal in inserted {
            append(&mut new_text, self.literal(terminal).filter(|text| !text.is_empty())?);
        }
        let here = self.cursor.last_end;
        let span = edit.skipped.unwrap_or(Span::new(here, here));
        let message = match (span.is_empty(), new_text.is_empty()) {
            _ if edit.popped.is_some() || edit.skipped.is_some_and(|own| own.is_empty()) => {
                return None;
            }
            (true, true) => return None,
            (true, false) => format!("insert {}", ticked(&new_text)),
            (false, true) => "remove it".into(),
            (false, false) => format!("replace it with {}", ticked(&new_text)),
        };
        let (before, after) = (&self.text[..span.start], &self.text[span.end..]);
        if new_text.is_empty() {
            return Some(removal(before, span, after, message));
        }
        let lead = match self.own_line(edit) {
            Some(line_break) => line_break,
            None => space_between(before, &new_text).into(),
        };
        let trail = space_between(&new_text, after);
        Some(Change { span, new_text: format!("{lead}{new_text}{trail}"), message })
    }

    /// The closer of a block of lines goes on a line of its own, below its opener. This is the line
    /// end and the blanks before it.
    fn own_line(&mut self, edit: &Edit) -> Option<String> {
        let [closer] = edit.inserted[..] else { return None };
        let is_for_blocks = !matches!(self.literal(closer), Some(")" | "]" | ">"));
        let is_wanted = is_for_blocks && edit.skipped.is_none() && self.is_thorough();
        if !is_wanted || self.tables.lexer.rules.has_layout() {
            return None;
        }
        let (next, _) = self.peek();
        let opener =
            self.stuck().opener().filter(|own| own.closer == closer && own.is_closed_by_it)?;
        let inside = &self.text[opener.span.end..self.cursor.last_end];
        let (first_line, _) = inside.split_once('\n')?;
        let line_end = if first_line.ends_with('\r') { "\r\n" } else { "\n" };
        let is_last = next.terminal == self.tables.end() || self.is_at_line_end(self.cursor, next);
        is_last.then(|| format!("{line_end}{}", blanks(self.line_up_to(opener.span.end))))
    }
}

/// Leaves one gap where there were two, and keeps the neighbours apart.
fn removal(before: &str, mut span: Span, after: &str, message: String) -> Change {
    let trimmed = before.trim_end_matches([' ', '\t']);
    let starts_line = trimmed.is_empty() || trimmed.ends_with('\n');
    if !starts_line && space_between(trimmed, after).is_empty() {
        span.start = trimmed.len();
    } else if starts_line {
        span.end += blanks(after).len();
    }
    Change { span, new_text: space_between(before, after).into(), message }
}

/// Adds a text, so that it is not read as one token with what is there.
pub(super) fn append(text: &mut String, more: &str) {
    text.push_str(space_between(text, more));
    text.push_str(more);
}

/// A space, unless two texts are usually written close and cannot run together.
fn space_between(left: &str, right: &str) -> &'static str {
    let (Some(left), Some(right)) = (left.chars().next_back(), right.chars().next()) else {
        return "";
    };
    let is_close = match (left, right) {
        _ if left.is_whitespace() || right.is_whitespace() || left == '\u{feff}' => true,
        ('(' | '[' | '{', ')' | ']' | '}') | (')' | ']', ')' | '(') => true,
        ('(' | '[' | '{', _) => !right.is_ascii_punctuation(),
        ('"' | '\'' | ')' | ']' | '}', ')' | ']' | '}' | ',' | ';' | ':') => left != right,
        (_, ')' | ']' | '}' | ',' | ';' | ':' | '(' | '[') => left.is_alphanumeric(),
        _ => false,
    };
    if is_close { "" } else { " " }
}
