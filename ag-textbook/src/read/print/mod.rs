//! Writes a definition out in one clean spelling.

mod inferred;
mod listing;
mod rule;
mod symbol;

pub use inferred::inferred;
pub use listing::listing;
pub use rule::Printer;
