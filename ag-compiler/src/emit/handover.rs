//! The values that on-demand evaluation hands to their only reader, so that an accumulator is not
//! cloned at each step. All others stay in their memo, since it cannot know which read is the last.

use std::collections::HashMap;

use proc_macro2::TokenStream;

use super::store::{Column, Shelves, path};
use crate::model::{AttributeId, Grammar, Role, Slot};

/// The columns in which such values wait for their reader.
#[derive(Default)]
pub struct Handovers {
    pub shelves: Shelves,
    columns: HashMap<AttributeId, Column>,
}

/// The most reads of one instance of an attribute.
#[derive(Clone, Copy, Default)]
struct Reads {
    /// In its node's own production.
    own: usize,
    /// In the parent's production, or as a result.
    above: usize,
    /// Something borrows it, or may read it any number of times.
    shared: bool,
}

impl Handovers {
    pub fn new(grammar: &Grammar) -> Handovers {
        let mut this = Handovers::default();
        for (id, reads) in count_reads(grammar).into_iter().enumerate() {
            let attribute = &grammar.attributes[id];
            // An import has no value of its own.
            let is_import = matches!(attribute.role, Role::Import(_));
            if reads.own + reads.above == 1 && !reads.shared && !is_import {
                let array = this.shelves.array(grammar, &attribute.ty);
                this.columns.insert(id, this.shelves.add(array));
            }
        }
        this
    }

    pub fn column(&self, attribute: AttributeId) -> Option<TokenStream> {
        self.columns.get(&attribute).copied().map(path)
    }
}

fn count_reads(grammar: &Grammar) -> Vec<Reads> {
    let mut all = vec![Reads::default(); grammar.attributes.len()];
    grammar.outputs().into_iter().for_each(|id| all[id].above = 1);
    let remote = grammar.equations.iter().flat_map(|equation| &equation.remote);
    remote.flat_map(|name| grammar.named(name)).for_each(|id| all[id].shared = true);
    for production in &grammar.productions {
        let mut counts = HashMap::<Slot, usize>::new();
        for rule in &production.rules {
            let imports = matches!(grammar.attributes[rule.target.attribute].role, Role::Import(_));
            for (index, source) in rule.reads.iter().enumerate() {
                let Some(slot) = source.slot() else { continue };
                let (reads, count) = (&mut all[slot.attribute], counts.entry(slot).or_default());
                *count += 1;
                reads.shared |= imports || !grammar.consumes(rule, index);
                let most = if slot.at == 0 { &mut reads.own } else { &mut reads.above };
                *most = (*most).max(*count);
            }
        }
    }
    all
}
