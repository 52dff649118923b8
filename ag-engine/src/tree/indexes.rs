//! What a tree works out about itself when it is first asked, so that later questions are cheap.

use std::sync::OnceLock;

/// A node without its tree: a symbol, a record, a production and an occurrence.
pub(super) type Place = [u32; 4];

/// Each takes one walk to make, and a tree that is never asked has none.
#[derive(Clone, Default)]
pub(super) struct Indexes {
    /// By a record's id over `FIXED_WORDS`, which no two records share.
    pub holders: OnceLock<Vec<Holder>>,
    /// In the order of the input.
    pub stretches: OnceLock<Vec<Stretch>>,
    /// The two ends of each token that is cut from the input, in order.
    pub tokens: OnceLock<Vec<[u32; 2]>>,
}

/// Where a record hangs in its tree.
#[derive(Clone, Copy)]
pub(super) struct Holder {
    /// The nearest record above it that is not a group's; `NONE` for the root.
    pub owner: u32,
    /// The highest of the symbols that the record stands for.
    pub top: u32,
}

/// The bytes from `start` to the next stretch, which all have the same innermost node.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub start: u32,
    pub node: Option<Place>,
}
