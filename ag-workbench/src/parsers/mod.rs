//! The parsers that can show their steps. Each gives the left parse: the rules of the tree, in pre-order.

pub mod backtrack;
mod derivation;
pub mod forking;
pub mod predictive;
pub mod shift_reduce;
mod trace;

pub use derivation::derivation;
pub use trace::Trace;
