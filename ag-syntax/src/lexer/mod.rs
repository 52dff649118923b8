//! One deterministic automaton for all the tokens of a grammar.
//!
//! It reads classes of characters, not bytes, so a Unicode identifier takes two states. Each pattern
//! first gets an automaton of its own, which lets an error name the pattern at fault. These are then
//! run side by side, and the result is minimised.

mod alphabet;
mod build;
mod dfa;
mod fault;
mod minimise;
mod nfa;
mod product;
mod subset;
#[cfg(test)]
mod tests;

pub use build::{build, build_contested};
pub use dfa::{Dfa, MAX_STATES, Pattern};
pub use fault::PatternError;
