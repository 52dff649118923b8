//! Places in a source text.

use std::fmt;
use std::ops::Range;

/// A range of a source text, in bytes. Spans are ordered by start, then by end.
///
/// ```
/// use attrgram::Span;
///
/// let sum = Span::new(4, 5).to(Span::new(8, 9));
/// assert_eq!(&"x = a + b;"[sum.range()], "a + b");
/// assert_eq!(sum.to_string(), "4..9");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The offset of the first byte.
    pub start: usize,
    /// The offset just past the last byte.
    pub end: usize,
}

impl Span {
    /// The span from `start` up to, but not including, `end`.
    #[inline]
    pub const fn new(start: usize, end: usize) -> Self {
        Span { start, end }
    }

    /// The smallest span that covers both, whichever comes first.
    #[inline]
    #[must_use]
    pub fn to(self, other: Span) -> Self {
        Span::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// The length in bytes; 0 if the span ends before it starts.
    #[inline]
    pub const fn len(self) -> usize {
        self.end.saturating_sub(self.start)
    }

    /// Whether the span covers nothing.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The span as a range, for slicing the text.
    #[inline]
    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

impl From<Range<usize>> for Span {
    #[inline]
    fn from(range: Range<usize>) -> Self {
        Span::new(range.start, range.end)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.start, self.end)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::Span;

    #[test]
    fn to_covers_both_in_any_order() {
        assert_eq!(Span::new(7, 9).to(Span::new(1, 2)), Span::from(1..9));
        assert_eq!(Span::new(1, 9).to(Span::new(3, 4)), Span::from(1..9));
    }

    #[test]
    fn a_backward_span_is_empty() {
        assert!(Span::new(5, 3).is_empty());
    }
}
