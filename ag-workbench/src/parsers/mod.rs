//! The ways to parse. Each gives the left parse: the rules of the tree, in pre-order.

pub mod backtrack;
pub mod earley;
pub mod predictive;
pub mod shift_reduce;
mod trace;

use attrgram_syntax::lr::{Cfg, Sym};
pub use trace::Trace;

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
    fn too_large() -> Stop {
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
    let mut open = Vec::<(usize, usize)>::new();
    for &rule in rules {
        open.push((rule, arity(cfg, rule)));
        while let Some((done, _)) = open.pop_if(|(_, missing)| *missing == 0) {
            mirrored.push(done);
            open.last_mut().into_iter().for_each(|(_, missing)| *missing -= 1);
        }
    }
    mirrored.reverse();
    mirrored
}
