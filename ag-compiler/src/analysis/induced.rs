//! One merged relation for each symbol, grown until no production adds to it.
//!
//! Taken from below only, this is Knuth's test of 1968, which proves a grammar *strongly*
//! non-circular. Taken from above as well, it gives the induced dependencies of Kastens.

use std::collections::VecDeque;

use super::graph::{self, Dependencies, Graph, Relation};
use crate::model::{Grammar, IdVec, ProductionId, SymbolId};

/// A cycle in one production's graph, once the relations are added.
pub struct Loop {
    pub production: ProductionId,
    /// The vertices by name, joined by arrows.
    pub text: String,
}

impl Loop {
    pub fn new(grammar: &Grammar, graph: &Graph, next: &[Vec<usize>]) -> Loop {
        let mut names: Vec<String> = graph::cycle(next)
            .into_iter()
            .map(|v| grammar.show_vertex(graph.production, graph.slots[v]))
            .collect();
        names.dedup();
        Loop { production: graph.production, text: names.join(" → ") }
    }
}

#[derive(Clone)]
pub struct Induced<'a> {
    grammar: &'a Grammar,
    graphs: &'a [Graph],
    /// For each symbol, the graphs in which it occurs.
    users: std::rc::Rc<IdVec<SymbolId, Vec<usize>>>,
    from_above: bool,
    pub relations: IdVec<SymbolId, Relation>,
}

impl<'a> Induced<'a> {
    pub fn new(
        grammar: &'a Grammar,
        dependencies: &'a Dependencies,
        from_above: bool,
    ) -> Result<Self, Loop> {
        let mut users = grammar.symbols.table(vec![]);
        for (index, graph) in dependencies.graphs.iter().enumerate() {
            grammar.productions[graph.production]
                .occurrences
                .iter()
                .for_each(|o| users[o.symbol].push(index));
        }
        let relations = grammar
            .symbols
            .iter()
            .map(|symbol| graph::empty_relation(symbol.attributes.len()))
            .collect();
        let mut induced = Induced {
            grammar,
            graphs: &dependencies.graphs,
            users: users.into(),
            from_above,
            relations,
        };
        induced.settle((0..dependencies.graphs.len()).rev().collect())?;
        Ok(induced)
    }

    /// Adds to one symbol's relation, and to the others whatever follows.
    pub fn impose(&mut self, symbol: SymbolId, relation: &Relation) -> Result<(), Loop> {
        match self.add(symbol, relation) {
            true => self.settle(self.users[symbol].iter().copied().collect()),
            false => Ok(()),
        }
    }

    fn add(&mut self, symbol: SymbolId, relation: &Relation) -> bool {
        self.relations[symbol]
            .iter_mut()
            .zip(relation)
            .fold(false, |grew, (ours, theirs)| ours.union(theirs) | grew)
    }

    fn settle(&mut self, mut queue: VecDeque<usize>) -> Result<(), Loop> {
        let mut queued = vec![false; self.graphs.len()];
        queue.retain(|&index| !std::mem::replace(&mut queued[index], true));
        while let Some(index) = queue.pop_front() {
            queued[index] = false;
            let graph = &self.graphs[index];
            let occurrences = &self.grammar.productions[graph.production].occurrences;
            let next = graph.with(|at| {
                (at > 0 || self.from_above).then(|| &self.relations[occurrences[at].symbol])
            });
            let reach =
                graph::closure(&next).ok_or_else(|| Loop::new(self.grammar, graph, &next))?;
            for (at, occurrence) in
                occurrences.iter().enumerate().take(if self.from_above { usize::MAX } else { 1 })
            {
                if self.add(occurrence.symbol, &graph.project(&reach, at)) {
                    queue.extend(
                        self.users[occurrence.symbol]
                            .iter()
                            .filter(|&&user| !std::mem::replace(&mut queued[user], true)),
                    );
                }
            }
        }
        Ok(())
    }
}
