//! One merged relation for each symbol, grown until no production adds to it.
//!
//! Taken from below only, this is Knuth's test of 1968, which proves a grammar *strongly*
//! non-circular. Taken from above as well, it gives the induced dependencies of Kastens.
//!
//! ```text
//! S -> A      { A.i = A.s; }
//! A -> B      { B.i = A.i;  A.s = B.s; }
//! B -> "b"    { B.s = B.i; }
//! ```
//!
//! The last production gives `B` the pair `i → s`. With that added, the second has the path
//! `A.i → B.i → B.s → A.s`, so `A` gets `i → s` too. With that added, the first has the cycle
//! `A.i → A.s → A.i`. A worklist holds the productions in which a symbol's relation has grown.
//!
//! A relation merges the paths of all of a symbol's subtrees, so no one tree need have the cycle
//! that is found. `exact` decides that.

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

/// Which productions add to a symbol's relation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paths {
    /// Its own, which give the paths through its subtrees.
    Below,
    /// Also those that have it on the right, which give the paths through the rest of a tree.
    BelowAndAbove,
}

/// The relations, at their fixed point.
#[derive(Clone)]
pub struct Induced<'a> {
    grammar: &'a Grammar,
    graphs: &'a [Graph],
    /// For each symbol, the graphs in which it occurs.
    users: std::rc::Rc<IdVec<SymbolId, Vec<usize>>>,
    paths: Paths,
    pub relations: IdVec<SymbolId, Relation>,
}

impl<'a> Induced<'a> {
    pub fn new(
        grammar: &'a Grammar,
        dependencies: &'a Dependencies,
        paths: Paths,
    ) -> Result<Self, Loop> {
        let mut users = grammar.symbols.table(vec![]);
        for (index, graph) in dependencies.graphs.iter().enumerate() {
            for occurrence in &grammar.productions[graph.production].occurrences {
                users[occurrence.symbol].push(index);
            }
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
            paths,
            relations,
        };
        induced.propagate((0..dependencies.graphs.len()).rev().collect())?;
        Ok(induced)
    }

    /// Adds to one symbol's relation, and to the others whatever follows.
    pub fn impose(&mut self, symbol: SymbolId, relation: &Relation) -> Result<(), Loop> {
        if self.add(symbol, relation) {
            self.propagate(self.users[symbol].iter().copied().collect())?;
        }
        Ok(())
    }

    /// Adds to one symbol's relation, and tells whether it grew.
    fn add(&mut self, symbol: SymbolId, relation: &Relation) -> bool {
        let mut grew = false;
        for (ours, theirs) in self.relations[symbol].iter_mut().zip(relation) {
            grew |= ours.union(theirs);
        }
        grew
    }

    /// Goes through a worklist of graphs until no relation grows.
    fn propagate(&mut self, mut queue: VecDeque<usize>) -> Result<(), Loop> {
        let from_above = self.paths == Paths::BelowAndAbove;
        let mut queued = vec![false; self.graphs.len()];
        queue.retain(|&index| !std::mem::replace(&mut queued[index], true));
        while let Some(index) = queue.pop_front() {
            queued[index] = false;
            let graph = &self.graphs[index];
            let occurrences = &self.grammar.productions[graph.production].occurrences;
            let next = graph
                .with(|at| (at > 0 || from_above).then(|| &self.relations[occurrences[at].symbol]));
            let Some(closure) = graph::closure(&next) else {
                return Err(Loop::new(self.grammar, graph, &next));
            };
            let updated = if from_above { &occurrences[..] } else { &occurrences[..1] };
            for (at, occurrence) in updated.iter().enumerate() {
                if !self.add(occurrence.symbol, &graph.project(&closure, at)) {
                    continue;
                }
                for &user in &self.users[occurrence.symbol] {
                    if !queued[user] {
                        queued[user] = true;
                        queue.push_back(user);
                    }
                }
            }
        }
        Ok(())
    }
}
