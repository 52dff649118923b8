//! Decides whether an equation for a symbol in a list runs once, or for each element.

use std::collections::HashSet;

use super::productions::{Stated, Stating};
use super::{Leaf, Resolver};
use crate::model::{DeclarationId, Flow, Site, SymbolId};
use crate::notation::syntax::Statement;

impl Resolver<'_> {
    /// Finds the symbols that each chain passes through, as far as that shows before any
    /// equation is read: those it is declared or set on, and those that must hand it down.
    pub(super) fn trace_chains(&mut self, productions: &[Stated]) {
        for (id, declaration) in self.grammar.declarations.iter_enumerated() {
            let Flow::Chain { reverse } = declaration.flow else { continue };
            let symbols_of = |stated: &Stated| {
                let mut symbols: Vec<(SymbolId, bool)> = (stated.leaves.iter().enumerate())
                    .map(|(at, leaf)| (self.symbol_of(leaf), sets(stated, at, &declaration.name)))
                    .collect();
                if reverse {
                    symbols[1..].reverse();
                }
                symbols
            };
            let productions: Vec<_> = productions.iter().map(symbols_of).collect();
            let set = productions.iter().flatten().filter(|(_, is_set)| *is_set);
            let mut carriers: HashSet<SymbolId> =
                set.map(|&(symbol, _)| symbol).chain(declaration.on.iter().copied()).collect();
            let mut changed = true;
            while std::mem::take(&mut changed) {
                for symbols in productions.iter().rev() {
                    let first = symbols[1..].iter().find(|(symbol, _)| carriers.contains(symbol));
                    if first.is_some_and(|(_, is_set)| !is_set) {
                        changed |= carriers.insert(symbols[0].0);
                    }
                }
            }
            self.chained.extend(carriers.into_iter().map(|symbol| (symbol, id)));
        }
    }

    /// The groups for each of whose elements an equation runs. A chain that is set on the first
    /// symbol that it meets in a group is set once, for the whole group.
    pub(super) fn scope_of(&self, leaves: &[Leaf], leaf: usize, id: DeclarationId) -> Vec<Site> {
        let groups = leaves[leaf].groups();
        let Flow::Chain { reverse } = self.grammar.declarations[id].flow else {
            return groups.to_vec();
        };
        let earlier = if reverse { &leaves[leaf + 1..] } else { &leaves[..leaf] };
        let met = earlier.iter().filter(|leaf| self.chained.contains(&(self.symbol_of(leaf), id)));
        groups[..met.map(|leaf| leaf.common(groups)).max().unwrap_or(0)].to_vec()
    }
}

/// Whether a production has an equation for this attribute of a leaf.
fn sets(stated: &Stated, leaf: usize, name: &str) -> bool {
    stated.statements.iter().any(|Stating { alternative, names, .. }| {
        // A name that the left side shares means the left side.
        let is_named = leaf == 0 || names[leaf].text != names[0].text;
        let mut targets = alternative.body.iter().flat_map(Statement::targets);
        is_named
            && targets.any(|(occurrence, attribute)| {
                attribute.text == name && occurrence.text == names[leaf].text
            })
    })
}
