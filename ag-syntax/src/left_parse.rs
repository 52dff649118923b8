//! A parse tree as its left parse: its rules in pre-order, as a leftmost derivation applies them.

use crate::lr::{Cfg, Sym};

/// The most rules in one tree. A few empty rules can double it at each level.
pub const MAX_TREE: usize = 5_000_000;

/// Why there is no tree.
#[derive(Debug, PartialEq, Eq)]
pub enum Stop {
    /// The token at this index is none of these terminals.
    Rejected(usize, Vec<usize>),
    /// A limit was reached, of which this tells.
    GaveUp(String),
}

impl Stop {
    /// The tree would have more than [`MAX_TREE`] rules.
    pub fn too_large() -> Stop {
        Stop::GaveUp(format!("the tree has more than {MAX_TREE} nodes"))
    }
}

/// How many nonterminals a rule has on its right side.
fn arity(cfg: &Cfg, rule: usize) -> usize {
    cfg.rules[rule].rhs.iter().filter(|symbol| matches!(symbol, Sym::Nonterminal(_))).count()
}

/// The same tree in pre-order, with the children of each node in the opposite order.
///
/// A right parse is a mirrored left parse, read backward.
pub fn mirror(cfg: &Cfg, rules: &[usize]) -> Vec<usize> {
    let mut mirrored = Vec::with_capacity(rules.len());
    // The unfinished nodes, each with the number of children that it still lacks.
    let mut open = Vec::<(usize, usize)>::new();
    for &rule in rules {
        open.push((rule, arity(cfg, rule)));
        while let Some((done, _)) = open.pop_if(|(_, missing)| *missing == 0) {
            mirrored.push(done);
            if let Some((_, missing)) = open.last_mut() {
                *missing -= 1;
            }
        }
    }
    mirrored.reverse();
    mirrored
}
