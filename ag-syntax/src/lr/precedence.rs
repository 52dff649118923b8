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
    /// `a ! b ! c` stays a conflict, as under Bison's `%precedence`.
    Unstated,
}

/// Whose tables to build, where they differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// The order of the rules decides nothing, and every state counts.
    #[default]
    Textbook,
    /// Several reductions meet a shift in the order of their rules.
    Bison {
        /// The states that precedence cuts off still count.
        keeps_states: bool,
    },
}

/// The precedence levels of a grammar.
#[derive(Clone, Debug, Default)]
pub struct Precedence {
    /// For each level, how it groups.
    pub assoc: Vec<Assoc>,
    /// For each level, the levels that it binds tighter than. This is a transitive partial order:
    /// unrelated levels settle nothing.
    pub tighter_than: Vec<Bits>,
    /// How the levels are applied.
    pub dialect: Dialect,
}

impl Precedence {
    /// Levels of which each binds tighter than those before it.
    pub fn ascending(assoc: Vec<Assoc>) -> Precedence {
        let mut looser = Bits::new(assoc.len());
        let mut tighter_than = Vec::new();
        for level in 0..assoc.len() {
            tighter_than.push(looser.clone());
            looser.insert(level);
        }
        Precedence { assoc, tighter_than, dialect: Dialect::Textbook }
    }
}
