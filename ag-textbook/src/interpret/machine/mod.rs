//! The stack machine that runs a rule, and first any rule whose result it reads.
//!
//! A read of something that is not computed yet leaves the reader's frame where it is, at that very
//! instruction, and pushes a frame for the rule that computes it. When that finishes, the read is tried
//! again. So each rule runs once, and to meet a rule that is still running is to have found a cycle.

mod execute;
mod read;
mod recover;
mod state;

pub use state::Machine;
