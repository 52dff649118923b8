//! Random attribute grammars, random trees of them, and the naive meaning of both.
//!
//! Nothing here uses attrgram, so the tests can hold it against this.

pub mod mixed;
pub mod naive;
pub mod spec;
pub mod tree;
pub mod value;
