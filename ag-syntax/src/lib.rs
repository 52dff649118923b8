//! The textbook algorithms of lexing and parsing. They know nothing of Rust, attributes or specs.
//!
//! **This crate is internal.** Any release may change it, so depend on `attrgram`.

pub mod bits;
pub mod earley;
pub mod left_corner;
pub mod left_parse;
pub mod lexer;
pub mod ll;
pub mod lr;
pub mod transform;

/// Where this package's sources are. The build script of `agc` takes a copy.
#[doc(hidden)]
pub const SOURCES: &str = env!("CARGO_MANIFEST_DIR");
