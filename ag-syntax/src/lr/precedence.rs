//! Precedence levels, and how the operators of each group.

use crate::bits::Bits;

/// How operators of one level group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assoc {
    /// `a + b + c` is `(a + b) + c`.
    Left,
    /// `a ^ b ^ c` is `a ^ (b ^ c)`.
    Right,
    /// `a < b < c` is a syntax error.
    None,
}

/// The precedence levels of a grammar.
#[derive(Clone, Debug, Default)]
pub struct Precedence {
    /// For each level, how it groups.
    pub assoc: Vec<Assoc>,
    /// For each level, the levels that it binds tighter than. This is a transitive partial order:
    /// unrelated levels settle nothing.
    pub tighter_than: Vec<Bits>,
}
