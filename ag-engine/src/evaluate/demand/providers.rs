//! Finds the equation behind a `context` with parameters.
//!
//! Remembering each call at each node that only passes it on would cost uses × depth.

use std::cell::{Cell, RefCell};

use foldhash::HashMap;

use crate::tree::record::{Nodes, OWNER, PARENT, SITE};

/// A walk leaves a short cut at one in this many of its nodes.
const STRIDE: usize = 8;

#[derive(Default)]
pub struct Providers {
    short_cuts: RefCell<HashMap<u32, u32>>,
    /// How many edits the tree had had when they were found.
    edits: Cell<u32>,
}

impl Providers {
    /// Drops the short cuts, if the tree has been edited since.
    pub(super) fn forget_unless_of(&self, edits: u32) {
        if self.edits.replace(edits) != edits {
            self.short_cuts.take();
        }
    }

    /// The nearest node, from this one upward, whose site does not just pass the context on.
    pub fn find<'src>(
        &self,
        tree: &impl Nodes<'src>,
        mut node: u32,
        passes: fn(u32) -> bool,
    ) -> u32 {
        let schema = tree.records().schema;
        let mut known = self.short_cuts.borrow_mut();
        let in_group = |node| {
            schema.symbols[schema.productions[usize::from(tree.tag(node))].lhs].kind.is_group()
        };
        let mut marks = vec![];
        let mut steps = 0;
        while passes(tree.word(node, SITE)) {
            if let Some(&provider) = known.get(&node) {
                node = provider;
                break;
            }
            steps += 1;
            if steps % STRIDE == 0 {
                marks.push(node);
            }
            node = tree.word(node, PARENT);
            while in_group(node) {
                node = tree.word(node, OWNER);
            }
        }
        known.extend(marks.into_iter().map(|mark| (mark, node)));
        node
    }
}
