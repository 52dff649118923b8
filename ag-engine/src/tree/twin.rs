//! What the copy of a node knows of the nodes that it is a copy of, its *twins*.
//!
//! An original inside a copy takes values from a twin, so that nested copies do not each compute
//! them again. Nodes below a copy have the nodes below its twins as theirs.

use std::sync::atomic::{AtomicUsize, Ordering};

/// The twins of one node.
#[derive(Clone, Copy)]
pub(super) struct Twins {
    /// The first of all the copies. It has the same values wherever those depend only on the subtree.
    pub first: u32,
    /// The one that a `share` named, or that is below such a one. It stands in for all values.
    pub shared: Option<u32>,
    /// It was named itself, and so stays shared if this node is copied in turn.
    pub is_named: bool,
}

/// Tells one evaluation from all others. A built tree may be kept, and attached in another, where
/// its twins' ids would mean other nodes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp(usize);

impl Stamp {
    pub fn new() -> Stamp {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Stamp(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Twins {
    /// Those of a new copy of `node`, which has the twins `own`.
    pub fn of_copy(node: u32, own: Option<Twins>, is_shared: bool) -> Twins {
        let inherited = own.filter(|own| is_shared || own.is_named).and_then(|own| own.shared);
        Twins {
            first: own.map_or(node, |own| own.first),
            shared: inherited.or(is_shared.then_some(node)),
            is_named: true,
        }
    }

    /// Those of a child, given how to find the same child of a twin.
    pub fn below(self, child: impl Fn(u32) -> u32) -> Twins {
        Twins { first: child(self.first), shared: self.shared.map(child), is_named: false }
    }
}
