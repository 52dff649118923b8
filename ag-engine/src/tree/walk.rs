//! Depth-first traversal with a stack of its own, so that depth is no limit.

use std::iter::FusedIterator;

use super::Node;

/// One step of a [`Walk`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a, 'src> {
    /// The walk has reached this node, and its children come next.
    Enter(Node<'a, 'src>),
    /// The walk is done with this node and all those below it.
    Leave(Node<'a, 'src>),
}

/// An iterator that enters and leaves each node of a subtree, tokens included.
///
/// ```
/// use attrgram::{Event, Tree};
///
/// fn height(tree: &Tree) -> usize {
///     let mut depth = 0;
///     let mut deepest = 0;
///     for event in tree.walk() {
///         match event {
///             Event::Enter(_) => depth += 1,
///             Event::Leave(_) => depth -= 1,
///         }
///         deepest = deepest.max(depth);
///     }
///     deepest
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use = "a walk does nothing until it is iterated"]
pub struct Walk<'a, 'src> {
    /// The next event is on top.
    pending: Vec<Event<'a, 'src>>,
}

impl<'a, 'src> Node<'a, 'src> {
    /// This node and all those below it, in pre-order.
    pub fn descendants(&self) -> impl Iterator<Item = Node<'a, 'src>> + Clone + use<'a, 'src> {
        self.walk().filter_map(|event| match event {
            Event::Enter(node) => Some(node),
            Event::Leave(_) => None,
        })
    }

    /// Enters and leaves this node and all those below it, depth first, without recursion.
    pub fn walk(&self) -> Walk<'a, 'src> {
        Walk { pending: vec![Event::Enter(*self)] }
    }
}

impl<'a, 'src> Iterator for Walk<'a, 'src> {
    type Item = Event<'a, 'src>;

    fn next(&mut self) -> Option<Self::Item> {
        let event = self.pending.pop()?;
        if let Event::Enter(node) = event {
            self.pending.push(Event::Leave(node));
            node.children_backwards(&mut |child| self.pending.push(Event::Enter(child)));
        }
        Some(event)
    }
}

impl FusedIterator for Walk<'_, '_> {}
