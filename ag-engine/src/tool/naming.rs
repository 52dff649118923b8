//! How a person names an attribute instance: `val`, `E.val`, or `table.in` for what enters along a chain.

use std::collections::{BTreeSet, HashSet};

use crate::Node;
use crate::escape::quoted;
use crate::provenance::Provenance;
use crate::schema::{Attribute, Role, Schema};

/// The name without a symbol.
fn label(schema: &Schema, attribute: &Attribute) -> String {
    let is_other_end = |&other: &usize| {
        let other = &schema.attributes[other];
        other.name == attribute.name && other.role == Role::Synthesized
    };
    let enters = attribute.role == Role::Inherited
        && schema.symbols[attribute.symbol].attributes.iter().any(is_other_end);
    format!("{}{}", attribute.name, if enters { ".in" } else { "" })
}

/// Says so if no tree of the grammar could have an instance of this name.
pub(super) fn check(schema: &Schema, name: &str) -> Result<(), String> {
    let has_value = |a: &&Attribute| !matches!(a.role, Role::Hidden { .. } | Role::Check);
    let labels = schema.attributes.iter().filter(has_value).map(|a| label(schema, a));
    let labels = BTreeSet::from_iter(labels);
    if labels.contains(name) || name.split_once('.').is_some_and(|(_, bare)| labels.contains(bare))
    {
        return Ok(());
    }
    let spec = schema.name;
    let name = quoted(name);
    let choices = list(labels);
    Err(format!("`{spec}` has no attribute {name}\nits attributes are: {choices}"))
}

/// The name that singles out an instance among those of its node's ancestors and descendants.
pub(super) fn full_name(provenance: &Provenance, index: usize) -> String {
    let node = provenance.instances[index].node;
    match provenance.attribute(index) {
        attribute if attribute.role == Role::Inherited => {
            format!("{}.{}", node.symbol(), label(node.schema(), attribute))
        }
        _ => provenance.name(index),
    }
}

/// The instance of a node that has this name.
pub(super) fn find<'a, 'src>(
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
pub(super) fn choices<'a, 'src: 'a>(
    provenance: &Provenance<'a, 'src>,
    nodes: impl IntoIterator<Item = Node<'a, 'src>>,
) -> String {
    let mut seen = HashSet::new();
    let instances = nodes.into_iter().flat_map(|node| provenance.of(node));
    let instances = instances.filter(|&&index| provenance.attribute(index).role != Role::Check);
    let distinct = instances.filter(|&&index| seen.insert(provenance.instances[index].attribute));
    list(distinct.map(|&index| full_name(provenance, index)).collect())
}

fn list(names: BTreeSet<String>) -> String {
    if names.is_empty() { "(none)".to_owned() } else { Vec::from_iter(names).join(", ") }
}
