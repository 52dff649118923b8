//! Between byte offsets and the protocol's positions, in logarithmic time however long a line is.

use attrgram_engine::Span;
use gen_lsp_types::{Position, PositionEncodingKind, Range};

/// What the `character` of a position counts.
#[derive(Clone, Copy)]
pub enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn named(name: &str) -> Option<Encoding> {
        match name {
            "utf-8" => Some(Encoding::Utf8),
            "utf-16" => Some(Encoding::Utf16),
            "utf-32" => Some(Encoding::Utf32),
            _ => None,
        }
    }

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
            Encoding::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    fn width(self, c: char) -> usize {
        match self {
            Encoding::Utf8 => c.len_utf8(),
            Encoding::Utf16 => c.len_utf16(),
            Encoding::Utf32 => 1,
        }
    }
}

/// The index of one text.
pub struct Lines {
    /// Without their ends, which for the protocol are LF, CRLF and a lone CR.
    lines: Vec<Span>,
    /// Each character outside ASCII, in bytes from the start of the text.
    wide_bytes: Vec<Span>,
    /// The same characters, in the units of the encoding.
    wide_units: Vec<Span>,
}

impl Lines {
    pub fn new(text: &str, encoding: Encoding) -> Lines {
        let mut index = Lines { lines: Vec::new(), wide_bytes: Vec::new(), wide_units: Vec::new() };
        let (mut start, mut units) = (0, 0);
        for (offset, c) in text.char_indices() {
            let width = encoding.width(c);
            if !c.is_ascii() {
                index.wide_bytes.push(Span::new(offset, offset + c.len_utf8()));
                index.wide_units.push(Span::new(units, units + width));
            } else if (c == '\n' || c == '\r') && offset >= start {
                index.lines.push(Span::new(start, offset));
                start = offset + if text[offset..].starts_with("\r\n") { 2 } else { 1 };
            }
            units += width;
        }
        index.lines.push(Span::new(start, text.len()));
        index
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_of(offset);
        let Span { start, end } = self.lines[line];
        let character = self.units(offset.min(end)) - self.units(start);
        Position { line: line as u32, character: character as u32 }
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(line) = self.lines.get(position.line as usize) else {
            return self.lines[self.lines.len() - 1].end;
        };
        let units = self.units(line.start).saturating_add(position.character as usize);
        convert(units.min(self.units(line.end)), &self.wide_units, &self.wide_bytes)
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    pub fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        Span::new(start.min(end), start.max(end))
    }

    /// The part of a span that is on each of its lines.
    pub fn split(&self, span: Span) -> impl Iterator<Item = Span> {
        let lines = &self.lines[self.line_of(span.start)..=self.line_of(span.end)];
        let ends =
            lines.iter().map(move |line| (line.start.max(span.start), line.end.min(span.end)));
        ends.filter(|(start, end)| start < end).map(|(start, end)| Span::new(start, end))
    }

    fn line_of(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset) - 1
    }

    fn units(&self, offset: usize) -> usize {
        convert(offset, &self.wide_bytes, &self.wide_units)
    }
}

/// An offset in the other measure. One inside a character means its start.
fn convert(offset: usize, from: &[Span], to: &[Span]) -> usize {
    let Some(last) = from.partition_point(|wide| wide.start <= offset).checked_sub(1) else {
        return offset;
    };
    offset.checked_sub(from[last].end).map_or(to[last].start, |beyond| to[last].end + beyond)
}
