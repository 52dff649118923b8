//! What attrgram's compiler and its engine agree on. The compiler writes these formats, and the
//! engine reads them.
//!
//! **This crate is internal.** Any release may change it, so depend on `attrgram`.
//!
//! | module | is |
//! |---|---|
//! | [`schema`] | a grammar as data: its symbols, productions, attributes and rules |
//! | [`record`] | how a parse tree lies in one array of words |
//! | [`tables`] | the lexer and the parser, packed into a byte string |

pub mod editor;
pub mod record;
pub mod schema;
pub mod tables;

/// Where this package's sources are. The build script of `agc` takes a copy.
#[doc(hidden)]
pub const SOURCES: &str = env!("CARGO_MANIFEST_DIR");
