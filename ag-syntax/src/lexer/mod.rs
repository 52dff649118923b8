//! One deterministic automaton for all the tokens of a grammar.
//!
//! It reads classes of characters, not bytes, so a Unicode identifier takes two states. Each pattern
//! first gets an automaton of its own, which lets an error name the pattern at fault. These are then
//! run side by side, and the result is minimised.

mod alphabet;
mod dfa;
mod fault;
mod machine;
mod minimise;
mod nfa;
mod product;
#[cfg(test)]
mod tests;

pub use dfa::{Dfa, MAX_STATES, Pattern, build};
pub use fault::PatternError;
