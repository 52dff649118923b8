//! How a person names an attribute instance: `val`, `E.val`, or `table.in` for what enters along a chain.

use std::collections::HashSet;

use crate::Node;
use crate::escape::name_list;
use crate::provenance::Provenance;
use crate::schema::{Attribute, Role, Schema};

/// The name without a symbol.
pub fn label(schema: &Schema, attribute: &Attribute) -> String {
    let is_other_end = |&other: &usize| {
        let other = &schema.attributes[other];
        other.name == attribute.name && other.role == Role::Synthesized
    };
    let enters = attribute.role == Role::Inherited
        && schema.symbols[attribute.symbol].attributes.iter().any(is_other_end);
    format!("{}{}", attribute.name, if enters { ".in" } else { "" })
}

/// The name that singles out an instance among those of its node's ancestors and descendants.
pub fn full_name(provenance: &Provenance, index: usize) -> String {
    let node = provenance.instances[index].node;
    match provenance.attribute(index) {
        attribute if attribute.role == Role::Inherited => {
            format!("{}.{}", node.symbol(), label(node.schema(), attribute))
        }
        _ => provenance.name(index),
    }
}

/// The instance of a node that has this name.
pub fn find<'a, 'src>(
    provenance: &Provenance<'a, 'src>,
    node: Node<'a, 'src>,
    name: &str,
) -> Option<usize> {
    let bare = name.strip_prefix(node.symbol()).and_then(|rest| rest.strip_prefix('.'));
    provenance.of(node).iter().copied().find(|&index| {
        let label = label(node.schema(), provenance.attribute(index));
        label == name || Some(&*label) == bare
    })
}

/// The names that some nodes offer, each once, for a message.
pub fn choices<'a, 'src: 'a>(
    provenance: &Provenance<'a, 'src>,
    nodes: impl IntoIterator<Item = Node<'a, 'src>>,
) -> String {
    let mut seen = HashSet::new();
    let instances = nodes.into_iter().flat_map(|node| provenance.of(node));
    let instances = instances.filter(|&&index| provenance.attribute(index).role != Role::Check);
    let distinct = instances.filter(|&&index| seen.insert(provenance.instances[index].attribute));
    name_list(distinct.map(|&index| full_name(provenance, index)))
}
