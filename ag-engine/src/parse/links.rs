//! Points a new record's children to it, so that a parsed tree needs no walk for its links.
//!
//! Lists and options of one shape share their rules, so which of them a record belongs to is known
//! only from above. Their records wait until the production that holds them is reduced.

use crate::schema::{Kind, Operand, Schema, Symbol};
use crate::tree::record::{EMPTY, HEADER, OWNER, PARENT, SITE};

/// A child that is a record.
#[derive(Clone)]
pub(super) struct Edge {
    /// Where its parent's record keeps it.
    pub offset: usize,
    site: u32,
    group: Option<Box<Group>>,
}

/// A list or an option.
#[derive(Clone)]
struct Group {
    /// The header of its empty record.
    empty: u32,
    /// That of an element's.
    element: u32,
    /// In a list, the edge from an element to those before it.
    earlier: Option<Edge>,
    members: Box<[Edge]>,
}

/// The edges of each production, and none for a group's. `None` if the grammar needs no links, or
/// has originals, whose flag goes down through whole subtrees.
pub(super) fn edges_by_production(schema: &Schema) -> Option<Box<[Box<[Edge]>]>> {
    let mut children = schema.productions.iter().flat_map(|production| production.children);
    if !schema.linked || children.any(|child| child.is_original) {
        return None;
    }
    let is_group = |id: usize| schema.symbols[schema.productions[id].lhs].kind.is_group();
    let own = |id| if is_group(id) { Box::default() } else { edges(schema, id).into() };
    Some((0..schema.productions.len()).map(own).collect())
}

fn edges(schema: &Schema, id: usize) -> Vec<Edge> {
    let production = &schema.productions[id];
    let mut edges = Vec::new();
    for (child, at) in production.children.iter().zip(1..) {
        let Operand::Node(offset) = child.operand else { continue };
        let symbol = &schema.symbols[child.symbol];
        let is_new_group = symbol.kind.is_group() && child.symbol != production.lhs;
        let group = is_new_group.then(|| Box::new(group(schema, symbol)));
        edges.push(Edge { offset, site: production.first_site + at, group });
    }
    edges
}

fn group(schema: &Schema, symbol: &Symbol) -> Group {
    let (empty, element) = (symbol.productions[0], symbol.productions[1]);
    let mut members = edges(schema, element);
    let earlier = matches!(symbol.kind, Kind::List { .. }).then(|| members.remove(0));
    Group { empty: empty as u32 | EMPTY, element: element as u32, earlier, members: members.into() }
}

impl Edge {
    /// Links a child, and all in it if it is a group.
    #[inline(always)]
    pub fn link(&self, words: &mut [u32], parent: usize, child: usize) {
        words[child + SITE] = self.site;
        words[child + PARENT] = parent as u32;
        if let Some(group) = &self.group {
            link_group(words, child, parent, group);
        }
    }
}

#[inline(always)]
pub(super) fn link_children(words: &mut [u32], record: usize, mut edges: &[Edge]) {
    while let [edge, rest @ ..] = edges {
        edge.link(words, record, words[record + edge.offset] as usize);
        edges = rest;
    }
}

/// It recurses only as deeply as groups nest in the spec.
fn link_group(words: &mut [u32], mut record: usize, owner: usize, group: &Group) {
    loop {
        words[record + OWNER] = owner as u32;
        if words[record + HEADER] & EMPTY != 0 {
            words[record + HEADER] = group.empty;
            return;
        }
        words[record + HEADER] = group.element;
        link_children(words, record, &group.members);
        let Some(earlier) = &group.earlier else { return };
        let child = words[record + earlier.offset] as usize;
        earlier.link(words, record, child);
        record = child;
    }
}
