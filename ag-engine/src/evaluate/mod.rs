//! What generated evaluators call.

mod column;
mod demand;
mod extras;
mod findings;
mod handle;
mod merge;
mod places;
mod pool;
mod show;
mod stack;
pub mod trace;

pub use column::Column;
pub use demand::*;
pub use extras::{Code, Extras};
pub use findings::{Failure, Findings, accept, warnings};
pub use handle::Handle;
pub use merge::{IsEmptyCollection, MayBeAnything, merge};
pub use places::{Extent, Located, MaybeLocated};
pub use pool::{Computed, PlainPool, Pool};
pub use show::{DebugFirst, DisplayFirst, Show, Shown};
pub use stack::{Stack, TooDeep};

/// The span of a node with these parts, which ends at `end`.
#[inline]
pub fn cover<const N: usize>(parts: [crate::Span; N], end: usize) -> crate::Span {
    crate::Span::new(parts.iter().find(|part| !part.is_empty()).map_or(end, |part| part.start), end)
}
