//! Parse trees.

pub(crate) mod built;
pub(crate) mod forest;
pub(crate) mod link;
mod node;
#[doc(hidden)]
pub mod record;
mod reference;
mod texts;
mod twin;
mod walk;
pub(crate) mod writer;

use std::fmt;
use std::sync::Arc;

pub use built::Built;
pub use node::Node;
use record::Records;
pub use reference::{NodeType, Ref, Reference};
pub use texts::{Texts, TokenText};
pub use walk::{Event, Walk};

/// A parse tree, of any grammar. It is cheap to clone.
#[derive(Clone)]
pub struct Tree<'src> {
    #[doc(hidden)]
    pub __records: Arc<Records<'src>>,
    /// Where an evaluation can keep the text of the tokens that it computes.
    texts: Option<&'src Texts>,
}

impl<'src> Tree<'src> {
    pub(crate) fn new(records: Records<'src>) -> Self {
        Tree { __records: Arc::new(records), texts: None }
    }

    /// The node of the start symbol.
    pub fn root(&self) -> Node<'_, 'src> {
        let records = &*self.__records;
        Node::__new(records, records.schema.start, records.root)
    }

    /// The whole input.
    pub fn text(&self) -> &'src str {
        self.__records.text
    }

    /// The number of nodes, tokens included. It walks the tree to count them.
    pub fn size(&self) -> usize {
        self.root().descendants().count()
    }

    /// Enters and leaves every node, depth first, without recursion.
    pub fn walk(&self) -> Walk<'_, 'src> {
        self.root().walk()
    }
}

/// Draws the tree, one node to a line.
impl fmt::Display for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::views::text::write_plain(self.root(), f)
    }
}

impl fmt::Debug for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
