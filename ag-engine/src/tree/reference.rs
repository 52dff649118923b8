//! References to nodes, as attribute values.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use super::reference_debug::note_printed;

/// A reference to a node of one symbol. A grammar names it `node::X`.
///
/// In an equation, a bare occurrence is such a value. It means something only with the tree that it
/// came from. References sort as their nodes end: children come before their parents.
///
/// A view shows one as `Decl@3:5`, with its node's line and column, or as `Decl@a.txt:3:5` if its
/// file has a name. Elsewhere there is no tree to ask, and `Debug` gives a number that only tells
/// nodes apart, as in `Decl#123`.
pub struct Ref<M> {
    id: u32,
    symbol: PhantomData<fn() -> M>,
}

/// The types in a grammar's `node` module.
pub trait NodeType {
    /// The symbol's name.
    const NAME: &'static str;
}

impl<M: NodeType> NodeType for Ref<M> {
    const NAME: &'static str = M::NAME;
}

impl<M> Ref<M> {
    #[doc(hidden)]
    #[inline]
    pub fn __new(id: u32) -> Self {
        Ref { id, symbol: PhantomData }
    }

    #[doc(hidden)]
    #[inline]
    pub fn __id(self) -> u32 {
        self.id
    }
}

// Derives would ask each of these of `M` too.
impl<M> Clone for Ref<M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M> Copy for Ref<M> {}

impl<M> PartialEq for Ref<M> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<M> Eq for Ref<M> {}

impl<M> PartialOrd for Ref<M> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<M> Ord for Ref<M> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.id.cmp(&other.id)
    }
}

impl<M> Hash for Ref<M> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl<M: NodeType> fmt::Debug for Ref<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match note_printed((M::NAME, self.id)) {
            Some(place) => write!(f, "{}@{place}", M::NAME),
            None => write!(f, "{}#{}", M::NAME, self.id),
        }
    }
}

/// Lets a generated trait add a method to the references of one symbol.
pub trait Reference<M> {
    /// The id of the node.
    fn __node(&self) -> u32;
}

impl<M> Reference<M> for Ref<M> {
    #[inline]
    fn __node(&self) -> u32 {
        self.id
    }
}
