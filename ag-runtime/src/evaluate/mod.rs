//! What generated evaluators call.

mod column;
mod demand;
mod findings;
mod show;
mod stack;

pub use column::{Column, Memo};
pub use demand::{Trail, sweep};
pub use findings::{Failure, Findings, Located, accept, warnings};
pub use show::{DebugFirst, DisplayFirst, Show, Shown};
pub use stack::Stack;

/// Calls a `merge` function, which tells a closure the types of its parameters.
#[inline(always)]
pub fn merge<T>(earlier: T, later: T, function: impl FnOnce(T, T) -> T) -> T {
    function(earlier, later)
}
