//! What generated evaluators call.

mod column;
mod demand;
mod findings;
mod show;
mod stack;
pub mod trace;

pub use column::Column;
pub use demand::*;
pub use findings::{Failure, Findings, Located, accept, warnings};
pub use show::{DebugFirst, DisplayFirst, Show, Shown};
pub use stack::Stack;

/// Calls a `merge` function, which tells a closure the types of its parameters.
#[inline(always)]
pub fn merge<T>(earlier: T, later: T, function: impl FnOnce(T, T) -> T) -> T {
    function(earlier, later)
}

/// The span of a node with these parts, which ends at `end`.
#[inline]
pub fn cover<const N: usize>(parts: [crate::Span; N], end: usize) -> crate::Span {
    crate::Span::new(parts.iter().find(|part| !part.is_empty()).map_or(end, |part| part.start), end)
}
