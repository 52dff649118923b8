//! LR parse tables for a context-free grammar, and examples of their conflicts.
//!
//! Every [`Method`] starts from the same LR(0) automaton, whose states are called *cores* here.
//! They differ in how far they split a core by lookahead: LALR not at all, canonical LR(1) by every
//! terminal, and the minimal method by the terminals that would change an action.

mod ambiguity;
mod automaton;
mod bison;
mod budget;
mod cfg;
mod cores;
mod derivation;
mod endless;
mod explain;
mod minimal;
mod numbering;
mod precedence;
mod replay;
mod search;
mod sentences;
mod sets;
mod split;
mod stacks;
mod tables;
#[cfg(test)]
mod tests;
mod verdict;

pub use automaton::{Automaton, Method};
pub use budget::TooLarge;
pub use cfg::{Cfg, Item, Rule, Sym, Terminal};
pub use derivation::Derivation;
pub use endless::endless_reduction;
pub use explain::{Example, MAX_CONTEXT, Reading, explain};
pub use precedence::{Assoc, Dialect, Precedence};
pub use sentences::Sentences;
pub use sets::Sets;
pub use tables::{Action, Conflict, Tables, build};
