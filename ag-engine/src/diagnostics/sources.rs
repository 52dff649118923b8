//! The files that a tree was read from. Each has its own range of one space of offsets, so that a
//! [`Span`] alone tells its file:
//!
//! ```text
//! a.proto  "x = 1;"   offsets 0 to 6
//! b.proto  "y = x;"   offsets 7 to 13
//! ```
//!
//! The end of one file is not the start of the next, so an empty span has only one file.

use super::position::{Lines, Position, clamp};
use crate::Span;

/// Records keep offsets in 32 bits, and some platforms have no more.
const LAST_OFFSET: usize = 1 << 31;
/// The room that a new file leaves for the one before it to grow, beyond twice its size.
const GROWTH: usize = 1 << 16;

/// One text, and where it lies among the others.
#[derive(Clone)]
pub struct SourceFile<'src> {
    /// Empty for a text that was given to `parse`.
    pub name: &'src str,
    /// All of it.
    pub text: &'src str,
    /// The offset of its first byte.
    pub start: usize,
    lines: Lines,
}

impl<'src> SourceFile<'src> {
    fn new(name: &'src str, text: &'src str, start: usize) -> Self {
        SourceFile { name, text, start, lines: Lines::default() }
    }

    /// The nearest span that can slice this file's text.
    pub fn within(&self, span: Span) -> Span {
        let local = |offset: usize| offset.saturating_sub(self.start);
        clamp(self.text, Span::new(local(span.start), local(span.end)))
    }

    /// The text of a span, if that lies in this file.
    pub fn slice(&self, span: Span) -> Option<&'src str> {
        self.text.get(span.start.checked_sub(self.start)?..span.end.checked_sub(self.start)?)
    }

    /// The line and column of an offset that counts from this file's start.
    pub fn position(&self, offset: usize) -> Position {
        self.lines.position(self.text, offset)
    }
}

/// At least one file. Most trees have only the first, which then costs no search.
#[derive(Clone)]
pub struct Sources<'src> {
    /// The one that starts at offset 0.
    pub first: SourceFile<'src>,
    later: Vec<SourceFile<'src>>,
}

impl<'src> Sources<'src> {
    /// One file.
    pub fn new(name: &'src str, text: &'src str) -> Self {
        Sources { first: SourceFile::new(name, text, 0), later: Vec::new() }
    }

    /// Adds a file after the others and after some free offsets, and gives the one at which it starts.
    pub fn push(&mut self, name: &'src str, text: &'src str, room: usize) -> usize {
        let start = self.end() + 1 + room;
        self.later.push(SourceFile::new(name, text, start));
        start
    }

    /// Gives a file another text. `None` if that would reach the next file.
    pub(crate) fn replace(&mut self, name: &'src str, text: &'src str) -> Option<()> {
        let start = self.named(name)?.start;
        let next = self.later.partition_point(|file| file.start <= start);
        let fits = start + text.len() < self.start_of(next);
        let file = self.later[..next].last_mut().unwrap_or(&mut self.first);
        fits.then(|| *file = SourceFile::new(name, text, start))
    }

    /// Adds an empty file after the first, with room for so many bytes. `None` if there is none.
    pub(crate) fn insert(&mut self, name: &'src str, bytes: usize) -> Option<()> {
        let index = self.later.partition_point(|file| file.name < name);
        let before = self.later[..index].last().unwrap_or(&self.first);
        let first_free = before.start + before.text.len() + 1;
        let spare = self.start_of(index).checked_sub(first_free + bytes + 1)?;
        let start = first_free + (spare / 2).min(before.text.len() + GROWTH);
        self.later.insert(index, SourceFile::new(name, "", start));
        Some(())
    }

    /// Removes a file other than the first.
    pub(crate) fn remove(&mut self, name: &str) {
        self.later.retain(|file| file.name != name);
    }

    /// Where a later file starts, or else where the offsets end.
    fn start_of(&self, index: usize) -> usize {
        self.later.get(index).map_or(LAST_OFFSET, |file| file.start)
    }

    /// The offset at which the last ends.
    pub fn end(&self) -> usize {
        let last = self.later.last().unwrap_or(&self.first);
        last.start + last.text.len()
    }

    /// All of them, in order.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile<'src>> + Clone {
        std::iter::once(&self.first).chain(&self.later)
    }

    /// The file with this name. Files are in the order of their names.
    pub fn named(&self, name: &str) -> Option<&SourceFile<'src>> {
        match self.later.binary_search_by_key(&name, |file| file.name) {
            Ok(index) => Some(&self.later[index]),
            Err(_) => Some(&self.first).filter(|first| first.name == name),
        }
    }

    /// The file that has an offset.
    pub fn file_at(&self, offset: usize) -> &SourceFile<'src> {
        let begun = self.later.partition_point(|file| file.start <= offset);
        self.later[..begun].last().unwrap_or(&self.first)
    }

    /// The text of a span, unless that is not within one file.
    #[inline(always)]
    pub fn slice(&self, span: Span) -> Option<&'src str> {
        match self.first.text.get(span.start..span.end) {
            Some(text) => Some(text),
            None => self.slice_later(span),
        }
    }

    #[inline(never)]
    fn slice_later(&self, span: Span) -> Option<&'src str> {
        self.file_at(span.start).slice(span)
    }

    /// The line and column of an offset, within its file.
    pub fn position(&self, offset: usize) -> Position {
        let file = self.file_at(offset);
        file.position(offset - file.start)
    }
}
