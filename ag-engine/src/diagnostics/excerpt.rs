//! Cuts a text down to the little that a report shows.
//!
//! ariadne indexes all of its source, prints lines whole and passes control characters on. So it
//! gets an excerpt instead: only the lines where a span starts or ends, shortened and escaped.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::position::{Position, Positions, clamp, content_start};
use crate::escape::is_disruptive;
use crate::span::Span;

/// How many characters of a line are shown around a place. A shorter line is shown whole.
const WINDOW: usize = 120;

/// The first and last characters of a span. An empty span marks the character after it, which may
/// be the end of a line or of the text.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub first: Position,
    pub last: Position,
}

impl Ends {
    pub fn of(span: Span, positions: &mut Positions<'_>) -> Self {
        let Span { start, end } = clamp(positions.text, span);
        Ends { first: positions.at(start), last: positions.at(end.saturating_sub(1).max(start)) }
    }
}

#[derive(Default)]
pub(super) struct Excerpt {
    pub text: String,
    /// The true number of each line. An empty line stands for each run of lines left out.
    pub line_numbers: Vec<usize>,
    /// The length of `text` in characters.
    length: usize,
    /// From the offset of each end of a span to the characters of `text` that show it.
    marks: BTreeMap<usize, Range<usize>>,
    /// The offsets where spans start.
    starts: BTreeSet<usize>,
}

impl Excerpt {
    pub fn new(source: &str, spans: &[Ends]) -> Self {
        let places: Vec<_> = spans.iter().flat_map(|ends| [ends.first, ends.last]).collect();
        let marks = places.iter().map(|place| (place.offset, 0..0)).collect();
        let starts = spans.iter().map(|ends| ends.first.offset).collect();
        let mut excerpt = Excerpt { marks, starts, ..Excerpt::default() };

        let mut lines: BTreeMap<usize, Vec<Span>> = BTreeMap::new();
        for place in places {
            lines.entry(place.line).or_default().push(window(source, place.offset));
        }
        for (number, mut windows) in lines {
            if excerpt.line_numbers.last().is_some_and(|previous| previous + 1 < number) {
                excerpt.end_line(number - 1);
            }
            windows.sort_unstable();
            excerpt.push_windows(source, &windows);
            excerpt.end_line(number);
        }
        excerpt
    }

    /// The characters of the excerpt that show one of the spans it was made for.
    pub fn range(&self, ends: Ends) -> Range<usize> {
        self.marks[&ends.first.offset].start..self.marks[&ends.last.offset].end
    }

    /// Adds the sorted windows of one line, with `…` for what lies outside them.
    fn push_windows(&mut self, source: &str, windows: &[Span]) {
        let mut done = 0;
        for window in windows {
            if window.start > done && !is_line_start(source, window.start) {
                self.push("…");
            }
            let start = window.start.max(done);
            done = window.end.max(done);
            for (offset, c) in source[start..done].char_indices() {
                self.push_char(start + offset, c);
            }
        }
        if is_line_end(source, done) {
            // A place to underline, should the end of the line be the fault.
            self.push_char(done, ' ');
        } else {
            self.push("…");
        }
    }

    fn push_char(&mut self, offset: usize, c: char) {
        let start = self.length;
        // The pointer hangs from a span's first character, so that one must have some width.
        let is_unseen = c.width() == Some(0) && self.starts.contains(&offset);
        if c == '\t' {
            self.push("    ");
        } else if is_disruptive(c) || is_unseen {
            self.push(&c.escape_default().to_string());
        } else {
            self.push(c.encode_utf8(&mut [0; 4]));
        }
        if let Some(mark) = self.marks.get_mut(&offset) {
            *mark = start..self.length;
        }
    }

    fn end_line(&mut self, number: usize) {
        self.push("\n");
        self.line_numbers.push(number);
    }

    fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.length += text.chars().count();
    }
}

fn is_line_start(source: &str, offset: usize) -> bool {
    offset == content_start(source) || source[..offset].ends_with('\n')
}

fn is_line_end(source: &str, offset: usize) -> bool {
    let rest = &source[offset..];
    rest.is_empty() || rest.starts_with('\n') || rest.starts_with("\r\n")
}

/// The part of its line to show for a settled offset. Room unused on one side goes to the other.
fn window(source: &str, offset: usize) -> Span {
    let before = source[content_start(source)..offset].chars().rev().take_while(|&c| c != '\n');
    let after =
        source[offset..].char_indices().take_while(|&(at, _)| !is_line_end(source, offset + at));
    let after = after.map(|(_, c)| c);

    let room_before = WINDOW - after.clone().take(WINDOW / 2).count();
    let before = before.take(room_before);
    let after = after.take(WINDOW - before.clone().count());
    Span::new(
        offset - before.map(char::len_utf8).sum::<usize>(),
        offset + after.map(char::len_utf8).sum::<usize>(),
    )
}
