//! Parse trees.

pub(crate) mod link;
pub mod record;

use std::sync::Arc;

use record::Records;

/// A parse tree, of any grammar. It is cheap to clone.
#[derive(Clone)]
pub struct Tree<'src> {
    #[doc(hidden)]
    pub __records: Arc<Records<'src>>,
}
