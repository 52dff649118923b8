//! What the generated `syntax()` methods read of a node. It is all here, and not generic, so that
//! they have little to compile.

use super::Node;

/// The index of the production that made a nonterminal.
pub fn production(node: &Node<'_, '_>) -> usize {
    node.production_index()
}

/// The child at an occurrence; `None` for a computed one that is not there.
pub fn child<'a, 'src>(node: &Node<'a, 'src>, at: usize) -> Option<Node<'a, 'src>> {
    node.occurrence(at)
}

/// The hidden node of the option at an occurrence, unless it is empty.
pub fn option<'a, 'src>(node: &Node<'a, 'src>, at: usize) -> Option<Node<'a, 'src>> {
    node.occurrence(at).filter(|group| !group.source().is_empty(group.__id()))
}

/// The hidden node of each element of the list at an occurrence, in order.
pub fn list<'a, 'src>(node: &Node<'a, 'src>, at: usize) -> Vec<Node<'a, 'src>> {
    let backwards = std::iter::successors(option(node, at), |element| option(element, 1));
    let mut elements: Vec<_> = backwards.collect();
    elements.reverse();
    elements
}
