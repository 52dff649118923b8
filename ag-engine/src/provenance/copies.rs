//! Finds the originals of computed children and their copies.

use std::collections::HashMap;

use crate::tree::built::Lineage;
use crate::{Node, Span, View};

/// What copies have in common, besides their symbol.
#[derive(PartialEq, Eq, Hash)]
enum Trait {
    /// A token keeps its place in the input when it is copied.
    Place(Span),
    Lineage(Lineage),
}

/// For each node that is or has a copy, the index of the first of them all.
pub(crate) fn first_copies(view: &View, nodes: &[Node]) -> Vec<Option<usize>> {
    let mut firsts = vec![None; nodes.len()];
    if !nodes.iter().any(Node::is_computed) {
        return firsts;
    }
    let mut families = HashMap::<_, Vec<usize>>::new();
    for (index, node) in nodes.iter().enumerate() {
        let shared = match node.is_token() {
            true => Some(Trait::Place(node.span())),
            false => view.values().lineage(node.__id()).map(Trait::Lineage),
        };
        if let Some(shared) = shared {
            families.entry((node.__symbol(), shared)).or_default().push(index);
        }
    }
    // Nodes that were only built alike are no copies.
    let is_copied = |&index: &usize| {
        let node = nodes[index];
        !node.is_computed() || node.is_original() && !node.is_token()
    };
    for family in families.values().filter(|own| own.len() > 1 && own.iter().any(is_copied)) {
        for &index in family {
            firsts[index] = Some(family[0]);
        }
    }
    firsts
}
