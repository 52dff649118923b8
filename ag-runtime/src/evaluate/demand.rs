//! What on-demand evaluation needs beside its memos: an order to ask in, and the story of a cycle.

use std::cell::RefCell;

use super::Findings;
use crate::Severity;
use crate::diagnostics::locate;
use crate::schema::Role;
use crate::tree::record::{Nodes, Records};

/// The most instances of a cycle that are named.
const MAX_NAMED: usize = 12;

/// The instances that are being computed, each as an attribute and a node.
#[derive(Default)]
pub struct Trail(RefCell<Vec<(u32, u32)>>);

impl Trail {
    #[inline]
    pub fn enter(&self, attribute: u32, node: u32) {
        self.0.borrow_mut().push((attribute, node));
    }

    #[inline]
    pub fn leave(&self) {
        self.0.borrow_mut().pop();
    }

    /// Reports that an instance on the trail was asked for again.
    #[cold]
    pub fn cycle(&self, tree: &Records, findings: &Findings, attribute: u32, node: u32) {
        let (trail, schema) = (self.0.borrow(), tree.schema);
        let first = trail.iter().rposition(|&known| known == (attribute, node)).unwrap_or(0);
        let is_shown = |(attribute, _): &&(u32, u32)| {
            !matches!(schema.attributes[*attribute as usize].role, Role::Hidden { .. })
        };
        let cycle: Vec<_> = trail[first..].iter().filter(is_shown).collect();
        let name = |&&(attribute, node): &&(u32, u32)| {
            let attribute = &schema.attributes[attribute as usize];
            let place =
                &locate(tree.text, vec![(Severity::Error, tree.span(node), String::new())])[0];
            let symbol = schema.symbols[attribute.symbol].name;
            format!("{symbol}.{} at {}:{}", attribute.name, place.line, place.column)
        };
        let mut names: Vec<String> = cycle.iter().take(MAX_NAMED).map(name).collect();
        if cycle.len() > MAX_NAMED {
            names.push(format!("{} more", cycle.len() - MAX_NAMED));
        }
        let message = format!(
            "a value depends on itself: {}, which needs the first",
            names.join(", which needs ")
        );
        findings.fail(tree.span(node), message.into());
    }
}

/// Asks for every instance in the tree, children before their parents, until one fails.
pub fn sweep(tree: &Records, ask: &mut dyn FnMut(usize, u32) -> Option<()>) -> Option<()> {
    let schema = tree.schema;
    let mut pending = vec![(schema.start, tree.root, false)];
    while let Some((symbol, node, children_done)) = pending.pop() {
        let id = tree.production(symbol, node);
        let production = &schema.productions[id];
        if !children_done {
            pending.push((symbol, node, true));
            for (index, child) in production.children.iter().enumerate().rev() {
                pending.extend(tree.child(node, id, index + 1).map(|id| (child.symbol, id, false)));
            }
            continue;
        }
        for &attribute in production.locals.iter().chain(schema.symbols[symbol].attributes) {
            if !matches!(schema.attributes[attribute].role, Role::Hidden { .. }) {
                ask(attribute, node)?;
            }
        }
    }
    Some(())
}
