//! Incremental evaluation: after an edit, only the instances that it can have changed run again.
//!
//! The evaluator of a workspace notes who read what. Each instance is a vertex of that graph, and
//! its *height* is above those of all that it read. An edit queues the instances whose rules look at
//! a changed node. They run again, the lowest first, and queue their readers if their values differ.
//! When `2 * 3 + 1` becomes `3 * 2 + 1`:
//!
//! ```text
//! height   instance          was   is   so
//! 1        the first num     2     3    the product is queued
//! 1        the second num    3     2
//! 2        the product       6     6    the sum is not
//! ```
//!
//! A rule that reads something new may see a value that is still queued. It then rises above that,
//! and runs again if the value changes. Whatever cannot be followed in this way makes the graph
//! *lost*, and the workspace evaluates afresh.
//!
//! | module | has |
//! |---|---|
//! | `graph` | the vertices, the edges and the queue |
//! | `record` | what generated code calls as it evaluates |
//! | `cycles` | the fixed points, each of which is solved again as a whole |
//! | `collections` | who adds to what |
//! | `reports` | the diagnostics, which stay with their instances |
//! | `values` | the typed part: setting a value aside, and comparing it |
//! | `update` | the loop |

mod collections;
mod cycles;
mod graph;
mod record;
mod reports;
mod update;
mod values;

use super::{Engine, Evaluator, Key};
use crate::tree::forest::Forest;
pub use graph::Aspect;
pub(super) use graph::Graph;
pub(crate) use update::update;
pub use values::{Compared, Renewal, Same};

/// A generated evaluator that can be brought up to date.
pub trait Tracked<'src>: Evaluator<'src> {
    /// The tree, to be changed.
    fn forest_mut(&mut self) -> &mut Forest<'src>;

    /// Asks for all the instances of a node that are not lazy.
    fn visit(&self, node: u32) -> Option<()>;

    /// Asks for one instance.
    fn ask(&self, key: Key);

    /// Does a step of renewing an instance. After the last, it tells whether the value is the same.
    fn renew(&mut self, key: Key, step: Renewal) -> bool;
}

impl Engine {
    /// Whether the graph has all that an edit needs, and is not mostly garbage.
    pub(crate) fn can_update(&self) -> bool {
        let graph = self.graph.borrow();
        !graph.is_lost && graph.current.is_none() && !graph.is_mostly_garbage()
    }
}
