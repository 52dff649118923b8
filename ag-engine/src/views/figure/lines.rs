//! Breaks a value into the lines that a box shows.

use std::fmt::{self, Display, Write};

use unicode_width::UnicodeWidthStr;

use crate::escape::printable;
use crate::views::UNPRINTABLE;

/// A value is cut at the first line with more characters than this.
const LINE_LIMIT: usize = 120;
/// Where a value of one line is wrapped, and where each line of a longer one is.
const COLUMNS: usize = 40;
const COLUMNS_OF_BLOCK: usize = 72;
const TAB: usize = 4;

/// `head` and the value. A value of several lines starts below the head, and keeps its own breaks.
pub(super) fn of_value(head: &str, value: &dyn Display, max_lines: usize) -> Vec<String> {
    let mut start = Start { max_lines, ..Start::default() };
    let failed = write!(start, "{value}").is_err();
    let Start { mut text, is_cut, .. } = start;
    if failed {
        text += if is_cut { "…" } else { UNPRINTABLE };
    }
    if text.is_empty() {
        text += "(empty)";
    }
    // A lone break at the end, or a value that is all blank, is better seen as escapes.
    if text.lines().count() < 2 || text.trim().is_empty() {
        return wrap(&format!("{head}{}", printable(&text)), COLUMNS);
    }
    let mut lines = if head.is_empty() { Vec::new() } else { wrap(head.trim_end(), COLUMNS) };
    for line in text.lines() {
        lines.extend(wrap(&printable(&without_tabs(line)), COLUMNS_OF_BLOCK));
    }
    lines
}

/// The start of a text. It fails once it is full, which is the only way to stop a `Display`.
#[derive(Default)]
struct Start {
    text: String,
    max_lines: usize,
    breaks: usize,
    column: usize,
    is_cut: bool,
}

impl Write for Start {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for c in text.chars() {
            self.is_cut |= self.breaks == self.max_lines || self.column == LINE_LIMIT && c != '\n';
            if self.is_cut {
                return Err(fmt::Error);
            }
            self.text.push(c);
            self.column += 1;
            if c == '\n' {
                self.breaks += 1;
                self.column = 0;
            }
        }
        Ok(())
    }
}

fn without_tabs(line: &str) -> String {
    let mut out = String::new();
    for c in line.chars() {
        match c {
            '\t' => out += &" ".repeat(TAB - out.width() % TAB),
            _ => out.push(c),
        }
    }
    out
}

/// Breaks at blanks where it can.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in text.split_inclusive(' ') {
        let width = word.trim_end().width();
        if !line.is_empty() && width <= columns && line.width() + width > columns {
            lines.push(line.trim_end().to_owned());
            line.clear();
        }
        for c in word.chars() {
            let end = line.len();
            line.push(c);
            if width > columns && line.width() > columns {
                let rest = line.split_off(end);
                lines.push(std::mem::replace(&mut line, rest));
            }
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_wrap_by_columns() {
        assert_eq!(wrap(&"漢".repeat(30), COLUMNS), ["漢".repeat(20), "漢".repeat(10)]);
    }

    #[test]
    fn a_value_keeps_its_lines() {
        let lines = |value: &str| of_value("v = ", &value, 3);
        assert_eq!(lines("a:\r\n\tb\x1b\r\n"), ["v =", "a:", r"    b\u{1b}"]);
        assert_eq!(lines("a\n\nc\n"), ["v =", "a", "", "c"]);
        assert_eq!(lines("a\nb\nc\nd"), ["v =", "a", "b", "c", "…"]);
        assert_eq!(lines("a\n"), [r"v = a\n"]);
        assert_eq!(lines(""), ["v = (empty)"]);
        assert_eq!(lines("\n\n"), [r"v = \n\n"]);
    }

    #[test]
    fn an_endless_value_is_stopped() {
        for end in ["\n", ""] {
            let endless = fmt::from_fn(|f| (0u64..).try_for_each(|n| write!(f, "{n}{end}")));
            assert!(of_value("", &endless, 5).concat().ends_with('…'));
        }
    }
}
