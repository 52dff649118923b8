//! Rewrites that keep the language: removing left recursion, and factoring out common prefixes.

mod draft;
mod left_factor;
mod left_recursion;

pub use draft::{Draft, TooLarge};
