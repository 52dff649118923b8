//! Cuts the text between two tokens into comments, blanks and line ends.
//!
//! The lexer says where each skip ends. Whitespace at either end of one is then split off, so the
//! pieces do not depend on whether a comment's pattern takes the line end, or the CR before it:
//!
//! ```text
//! text     ␣␣# sum\r\n
//! skips    ␣   ␣   # sum\r   \n
//! pieces   ␣␣   # sum   \r\n
//! ```

use std::ops::Range;

use attrgram_format::tables::Lexer;

use crate::Span;
use crate::scan::Scanner;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// A piece of the input that is in no token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trivia<'src> {
    /// What it is.
    pub kind: TriviaKind,
    /// Its text, which is never empty.
    pub text: &'src str,
    /// Its place in the text of its file.
    pub span: Span,
}

/// The sorts of [`Trivia`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TriviaKind {
    /// Whitespace within a line.
    Blank,
    /// One LF or CRLF.
    LineEnd,
    /// What a `skip` matched, without the whitespace at its ends.
    Comment,
    /// The mark at the start of the input.
    ByteOrderMark,
    /// A run of anything but whitespace that a repair skipped, or that is in a built tree.
    Other,
}

/// The pieces of `gap`, which lies between two tokens of `input`.
pub(crate) fn cut<'src>(lexer: Option<&Lexer>, input: &'src str, gap: Span) -> Vec<Trivia<'src>> {
    let mut pieces = Pieces { input, position: gap.start, found: Vec::new() };
    if gap.start == 0 && input[gap.range()].starts_with(BYTE_ORDER_MARK) {
        pieces.push(TriviaKind::ByteOrderMark, BYTE_ORDER_MARK.len_utf8());
    }
    let first = pieces.position;
    let skips = lexer.into_iter().flat_map(|lexer| Scanner::skips(lexer, input, first..gap.end));
    for Range { start, end } in skips {
        let from_comment = input[start..end].trim_start_matches(is_whitespace);
        let comment = from_comment.trim_end_matches(is_whitespace);
        if !comment.is_empty() {
            pieces.plain_up_to(end - from_comment.len());
            pieces.push(TriviaKind::Comment, comment.len());
        }
    }
    pieces.plain_up_to(gap.end);
    pieces.found
}

struct Pieces<'src> {
    input: &'src str,
    /// Where the next piece starts.
    position: usize,
    found: Vec<Trivia<'src>>,
}

impl Pieces<'_> {
    fn push(&mut self, kind: TriviaKind, length: usize) {
        let span = Span::new(self.position, self.position + length);
        self.found.push(Trivia { kind, text: &self.input[span.range()], span });
        self.position = span.end;
    }

    /// Adds text that has no comment.
    fn plain_up_to(&mut self, end: usize) {
        while self.position < end {
            let rest = &self.input[self.position..end];
            let kind = kind_at(rest);
            let length = match kind {
                TriviaKind::LineEnd => 1 + usize::from(rest.starts_with('\r')),
                _ => {
                    let mut offsets = rest.char_indices().map(|(offset, _)| offset);
                    offsets.find(|&offset| kind_at(&rest[offset..]) != kind).unwrap_or(rest.len())
                }
            };
            self.push(kind, length);
        }
    }
}

/// What a text without comments starts with.
fn kind_at(text: &str) -> TriviaKind {
    if text.starts_with('\n') || text.starts_with("\r\n") {
        TriviaKind::LineEnd
    } else if text.starts_with(is_whitespace) {
        TriviaKind::Blank
    } else {
        TriviaKind::Other
    }
}

fn is_whitespace(c: char) -> bool {
    c.is_whitespace() || c == BYTE_ORDER_MARK
}
