//! The checks that add to a collection, each with its node, and the order in which they do.

use std::cmp::Ordering;

use super::Evaluator;
use super::plan::Collection;
use super::sweep::walk;
use crate::tree::forest::Forest;
use crate::tree::record::{Nodes, PARENT, SITE};

/// A check, and the node at which it runs.
pub(super) type Site = (usize, u32);

/// The instances of the checks that add to a collection, in source order.
pub(super) fn sites(evaluator: &dyn Evaluator, collection: &Collection) -> Option<Vec<Site>> {
    let Collection { checks, children, .. } = collection;
    let tree = evaluator.forest();
    let schema = evaluator.records().schema;
    let engine = evaluator.engine();
    // Where edits are followed, a child that fails is noted as a site, and the walk goes on.
    let is_tracked = engine.plan.is_tracked;
    let is_site = |id: &usize| checks.contains(id) || (is_tracked && children.contains(id));
    let carry_on = || if is_tracked { engine.carry_on(evaluator) } else { None };
    let own = |locals: &[usize]| locals.iter().copied().filter(is_site).collect();
    let by_production: Vec<Vec<usize>> = schema.productions.iter().map(|p| own(p.locals)).collect();
    let mut sites = vec![];
    let visit = |node| {
        for &check in &by_production[usize::from(tree.tag(node))] {
            sites.push((position(tree, node), check, node));
        }
        Some(())
    };
    walk(evaluator, &|local| children.contains(&local), &carry_on, visit)?;
    sites.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| pre_order(tree, a.2, b.2)));
    Some(sites.into_iter().map(|(_, check, node)| (check, node)).collect())
}

/// Where a node's first own token is, or else where it starts. A list's node is its last element.
fn position<'src>(tree: &impl Nodes<'src>, node: u32) -> usize {
    let schema = tree.records().schema;
    let id = usize::from(tree.tag(node));
    let production = &schema.productions[id];
    let first = 1 + schema.symbols[production.lhs].kind.before_members();
    let token = (first..=production.children.len())
        .filter(|&at| schema.symbols[production.children[at - 1].symbol].kind.is_token())
        .find_map(|at| tree.token(node, id, at));
    let start = || if first == 1 { node } else { tree.child(node, id, first).unwrap_or(node) };
    token.map_or_else(|| tree.span(start()), |token| token.span).start
}

/// The order of a survey: by position, then a node before those below it and after it.
pub(super) fn source_order(tree: &Forest, (a_check, a): Site, (b_check, b): Site) -> Ordering {
    let by_check = || {
        let locals = tree.records().schema.productions[usize::from(tree.tag(a))].locals;
        let index = |check| locals.iter().position(|&local| local == check);
        index(a_check).cmp(&index(b_check))
    };
    position(tree, a)
        .cmp(&position(tree, b))
        .then_with(|| pre_order(tree, a, b))
        .then_with(by_check)
}

/// Computed children come after parsed ones.
fn pre_order(tree: &Forest, a: u32, b: u32) -> Ordering {
    let (a_anchor, b_anchor) = (tree.anchor(a), tree.anchor(b));
    let path = |mut node: u32, anchor: u32| {
        let mut sites = Vec::new();
        while node != anchor {
            sites.push(tree.word(node, SITE));
            node = tree.word(node, PARENT);
        }
        sites.into_iter().rev()
    };
    let order = tree.reference(a_anchor).cmp(&tree.reference(b_anchor));
    let (mut earlier, later, later_node) = match order {
        Ordering::Equal => return path(a, a_anchor).cmp(path(b, b_anchor)),
        Ordering::Less => (a_anchor, b_anchor, b),
        Ordering::Greater => (b_anchor, a_anchor, a),
    };
    while tree.reference(earlier) < tree.reference(later) {
        earlier = tree.word(earlier, PARENT);
    }
    // A node ends after those below it.
    if earlier == later_node { order.reverse() } else { order }
}
