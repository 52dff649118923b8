//! From byte offsets to lines and columns.

use std::sync::OnceLock;

use crate::span::Span;

/// Bytes between the positions that [`Positions`] remembers.
const STRIDE: usize = 4096;

/// The nearest span that can slice `text`.
pub(super) fn clamp(text: &str, span: Span) -> Span {
    let end = span.end.max(span.start).min(text.len());
    let end = (end..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
    Span::new(char_start(text, span.start), end)
}

fn char_start(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// Where the first line starts: after the byte order mark, if there is one.
pub(super) fn content_start(text: &str) -> usize {
    text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len()
}

/// Where the character at `offset` starts, taking CRLF as one and a byte order mark as none.
fn settle(text: &str, offset: usize) -> usize {
    let offset = char_start(text, offset).max(content_start(text));
    let (before, after) = text.split_at(offset);
    offset - usize::from(before.ends_with('\r') && after.starts_with('\n'))
}

/// A settled offset with its line and column, both from 1.
#[derive(Clone, Copy)]
pub struct Position {
    pub offset: usize,
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn start(text: &str) -> Self {
        Position { offset: content_start(text), line: 1, column: 1 }
    }

    /// The position of a later offset, found by reading only the text in between.
    pub fn advance(self, text: &str, offset: usize) -> Self {
        let offset = settle(text, offset);
        let passed = &text[self.offset..offset];
        // `contains` reads a word at a time even in a debug build; `rsplit_once` may not.
        if !passed.as_bytes().contains(&b'\n') {
            return Position { offset, column: self.column + passed.chars().count(), ..self };
        }
        let last_line = passed.rsplit_once('\n').map_or(passed, |(_, last)| last);
        let line = self.line + passed.matches('\n').count();
        Position { offset, line, column: 1 + last_line.chars().count() }
    }
}

/// Finds positions in any order, without reading the text from its start each time.
#[doc(hidden)]
pub struct Positions<'a> {
    pub text: &'a str,
    /// The position of each multiple of [`STRIDE`], as far as has been needed.
    known: Vec<Position>,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str) -> Self {
        Positions { text, known: vec![Position::start(text)] }
    }

    pub fn at(&mut self, offset: usize) -> Position {
        let nearest = offset.min(self.text.len()) / STRIDE;
        for index in self.known.len()..=nearest {
            self.known.push(self.known[index - 1].advance(self.text, index * STRIDE));
        }
        self.known[nearest].advance(self.text, offset)
    }
}

/// Bytes between the positions that [`Lines`] remembers.
const SHORT_STRIDE: usize = 128;

/// Finds positions in one text in constant time, for `X.line` and `X.column`. The first call reads
/// the whole text.
#[derive(Clone, Default)]
pub struct Lines(OnceLock<Vec<Position>>);

impl Lines {
    /// The position of a byte. `text` must be the same in every call.
    pub fn position(&self, text: &str, offset: usize) -> Position {
        let known = self.0.get_or_init(|| {
            let mut position = Position::start(text);
            let advance = |index| {
                position = position.advance(text, index * SHORT_STRIDE);
                position
            };
            (0..=text.len() / SHORT_STRIDE).map(advance).collect()
        });
        known[offset.min(text.len()) / SHORT_STRIDE].advance(text, offset)
    }
}
