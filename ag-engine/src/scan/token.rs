//! A token, or a fault in the place of one.

use crate::Span;

// These stand in the place of a terminal.
/// A character at which no token starts.
pub(crate) const WRONG_CHARACTER: usize = usize::MAX;
/// The opener of a nested comment that is never closed.
pub(crate) const UNCLOSED: usize = usize::MAX - 1;
/// An opener whose `then` gave an error, or a length that does not fit.
pub(crate) const BAD_END: usize = usize::MAX - 2;
/// An opener whose `then` was not compiled.
pub(crate) const UNCOMPILED: usize = usize::MAX - 3;
/// A line that goes back to no open level of indentation.
pub(crate) const BAD_DEDENT: usize = usize::MAX - 4;
/// A line with a tab where its block has a space, or the other way round.
pub(crate) const MIXED_INDENTATION: usize = usize::MAX - 5;
/// A line end under layout. It never reaches the parser.
pub(super) const LINE_END: usize = usize::MAX - 6;
/// What a plain scan leaves to a careful one.
pub(crate) const UNDECIDED: usize = usize::MAX - 7;

/// A terminal, between two byte offsets.
#[derive(Clone, Copy)]
pub struct Token {
    pub terminal: usize,
    pub start: usize,
    pub end: usize,
}

impl Token {
    /// Whether it stands for a fault, and for no terminal.
    #[inline(always)]
    pub(crate) fn is_fault(&self) -> bool {
        self.terminal >= UNDECIDED
    }

    /// Whether it is an opener whose `then` function was not compiled.
    pub fn is_uncompiled(&self) -> bool {
        self.terminal == UNCOMPILED
    }

    /// Whether it opens something that has no end, so that nothing after it is read.
    pub(crate) fn hides_the_rest(&self) -> bool {
        matches!(self.terminal, UNCLOSED | BAD_END | UNCOMPILED)
    }

    pub(crate) fn span(&self) -> Span {
        Span::new(self.start, self.end)
    }
}
