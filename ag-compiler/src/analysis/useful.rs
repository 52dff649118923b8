//! The productions that can be part of a tree, with a small tree for each symbol.

use crate::model::{Grammar, IdVec, ProductionId, Repeat, Site, SymbolId};

/// Which parts of a grammar some tree uses.
pub struct Useful {
    /// For each production: whether it is in any tree of the start symbol.
    pub productions: IdVec<ProductionId, bool>,
    /// For each symbol: the production of its smallest tree, if it has a tree.
    pub smallest: IdVec<SymbolId, Option<ProductionId>>,
    /// For each symbol: the site through which it is first reached from the start symbol.
    pub reached: IdVec<SymbolId, Option<Site>>,
}

impl Useful {
    pub(super) fn new(grammar: &Grammar) -> Useful {
        let mut useful = Useful {
            productions: grammar.productions.table(false),
            smallest: grammar.symbols.table(None),
            reached: grammar.symbols.table(None),
        };
        let mut sizes: IdVec<ProductionId, Option<u64>> = grammar.productions.table(None);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (id, production) in grammar.productions.iter_enumerated().rev() {
                let size = |at| match grammar.symbol_at(Site { production: id, at }).is_token() {
                    true => Some(4),
                    false => sizes[useful.filler(grammar, Site { production: id, at })?],
                };
                let Some(size) = production
                    .parsed()
                    .try_fold(1u64, |sum, (at, _)| Some(sum.saturating_add(size(at)?)))
                else {
                    continue;
                };
                if sizes[id].is_none_or(|known| size < known) {
                    sizes[id] = Some(size);
                    changed = true;
                    let best = &mut useful.smallest[production.lhs()];
                    if best.is_none_or(|best| Some(size) < sizes[best]) {
                        *best = Some(id);
                    }
                }
            }
        }
        let mut queue = std::collections::VecDeque::from([grammar.start]);
        while let Some(symbol) = queue.pop_front() {
            for &production in
                grammar.symbols[symbol].productions.iter().filter(|&&id| sizes[id].is_some())
            {
                useful.productions[production] = true;
                for (at, child) in grammar.productions[production].children() {
                    if child.symbol != grammar.start && useful.reached[child.symbol].is_none() {
                        useful.reached[child.symbol] = Some(Site { production, at });
                        queue.push_back(child.symbol);
                    }
                }
            }
        }
        useful
    }

    /// The production of the smallest tree that may stand at a site.
    pub fn filler(&self, grammar: &Grammar, site: Site) -> Option<ProductionId> {
        match needs_an_element(grammar, site) {
            true => Some(grammar.symbol_at(site).productions[1]),
            false => self.smallest[grammar.occurrence(site).symbol],
        }
    }

    /// Whether a tree of the start symbol can hold this symbol.
    pub fn has(&self, grammar: &Grammar, symbol: SymbolId) -> bool {
        grammar.symbols[symbol].productions.iter().any(|&production| self.productions[production])
    }
}

/// Whether the site is a whole `+` list, which cannot be empty though its first part is.
pub fn needs_an_element(grammar: &Grammar, site: Site) -> bool {
    let whole = grammar.occurrence(site).symbol != grammar.productions[site.production].lhs();
    whole && grammar.symbol_at(site).group().is_some_and(|group| group.repeat == Repeat::Some)
}
