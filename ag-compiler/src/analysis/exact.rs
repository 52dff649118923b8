//! Knuth's exact test of 1971: every pattern of dependencies that some subtree has.
//!
//! Each pattern remembers the subtree that first showed it, which is how a cycle gets a witness.
//!
//! ```text
//! S -> A      { A.i1 = A.s2;  A.i2 = A.s1; }
//! A -> "a"    { A.s1 = A.i1;  A.s2 = 0; }
//! A -> "b"    { A.s1 = 0;     A.s2 = A.i2; }
//! ```
//!
//! The first round finds two patterns for `A`: `{i1 → s1}` and `{i2 → s2}`. The second puts each in
//! turn below `S -> A`, and neither closes a cycle, so no tree has one. The strong test merges the
//! two, and so finds `i1 → s1 → i2 → s2 → i1`.

use std::ops::ControlFlow;

use super::graph::{self, Dependencies, Graph, Relation};
use super::useful::needs_an_element;
use crate::model::{Grammar, IdVec, ProductionId, Site, Slot, SymbolId};

/// How many vertices the exact test may visit before it gives up. It is exponential at worst.
pub const WORK_BUDGET: usize = 1_500_000;
/// How many cycles are reported, and how many links of each.
const MAX_WITNESSES: usize = 8;
const MAX_LINKS: usize = 200;

/// A node of a tree. Subtrees may be used more than once.
#[derive(Clone, Debug)]
pub struct Derivation {
    /// Its production.
    pub production: ProductionId,
    /// For each occurrence that has a subtree, an index into [`Witness::nodes`].
    pub children: Vec<Option<usize>>,
}

/// One edge of a cycle.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// The production that has the edge.
    pub production: ProductionId,
    /// The index of the rule that makes it.
    pub rule: usize,
    /// What is read.
    pub from: Slot,
    /// What that helps to define.
    pub to: Slot,
}

/// A subtree in which some attribute depends on itself.
#[derive(Clone, Debug)]
pub struct Witness {
    /// Children come before parents, and the last node is the top of the subtree.
    pub nodes: Vec<Derivation>,
    /// The cycle, in the direction in which values flow.
    pub links: Vec<Link>,
}

/// One round of the search, by the indexes of its nodes.
#[derive(Clone, Copy)]
struct Round {
    /// The first node that the last round found. `None` in the first round.
    first_new: Option<usize>,
    /// How many nodes there were when this one began.
    limit: usize,
}

struct Search<'a> {
    grammar: &'a Grammar,
    graphs: &'a [Graph],
    nodes: Vec<Derivation>,
    /// For each node: its graph, and the paths that it makes among its left side's attributes.
    patterns: Vec<(usize, Relation)>,
    /// For each symbol, its nodes.
    found: IdVec<SymbolId, Vec<usize>>,
    witnesses: Vec<Witness>,
    work: usize,
}

/// The cycles, at most one for each production; `None` if the budget ran out before any was found.
pub fn cycles(grammar: &Grammar, dependencies: &Dependencies) -> Option<Vec<Witness>> {
    let found = grammar.symbols.table(vec![]);
    let mut search = Search {
        grammar,
        graphs: &dependencies.graphs,
        nodes: vec![],
        patterns: vec![],
        found,
        witnesses: vec![],
        work: 0,
    };
    // Each round makes trees one level higher, so the first cycle is found in a low one.
    let mut round = Round { first_new: None, limit: 0 };
    while round.first_new != Some(round.limit) {
        for index in 0..search.graphs.len() {
            if search.combine(index, round).is_break() {
                return if search.witnesses.is_empty() { None } else { Some(search.witnesses) };
            }
        }
        round = Round { first_new: Some(round.limit), limit: search.nodes.len() };
    }
    Some(search.witnesses)
}

impl Search<'_> {
    /// Tries each choice of known subtrees that has one from the last round. Breaks when the
    /// budget is spent, or there are enough witnesses.
    fn combine(&mut self, index: usize, round: Round) -> ControlFlow<()> {
        let production = self.graphs[index].production;
        let options = |at| {
            let site = Site { production, at };
            if at == 0 || self.grammar.symbol_at(site).is_token() {
                return vec![None];
            }
            let fits = |&&node: &&usize| {
                node < round.limit
                    && !(needs_an_element(self.grammar, site) && self.is_empty_group(node))
            };
            self.found[self.grammar.occurrence(site).symbol]
                .iter()
                .filter(fits)
                .copied()
                .map(Some)
                .collect()
        };
        let options: Vec<Vec<Option<usize>>> =
            (0..self.grammar.productions[production].occurrences.len()).map(options).collect();
        let is_new = |node: &Option<usize>| round.first_new.is_none() || *node >= round.first_new;
        if options.iter().any(Vec::is_empty) || !options.iter().flatten().any(is_new) {
            return ControlFlow::Continue(());
        }
        // Counts through the choices, with a digit for each occurrence.
        let mut picks = vec![0; options.len()];
        loop {
            let children: Vec<Option<usize>> =
                picks.iter().zip(&options).map(|(&pick, choices)| choices[pick]).collect();
            self.work += children.len();
            if children.iter().any(is_new) {
                self.work += self.graphs[index].slots.len();
                self.examine(index, Derivation { production, children });
            }
            if self.work > WORK_BUDGET || self.witnesses.len() == MAX_WITNESSES {
                return ControlFlow::Break(());
            }
            let Some(at) = (0..picks.len()).find(|&at| picks[at] + 1 < options[at].len()) else {
                return ControlFlow::Continue(());
            };
            picks[at] += 1;
            picks[..at].fill(0);
        }
    }

    fn is_empty_group(&self, node: usize) -> bool {
        self.nodes[node].children.len() == 1
            && self.grammar.group_of(self.nodes[node].production).is_some()
    }

    fn successors(&self, index: usize, node: &Derivation) -> Vec<Vec<usize>> {
        self.graphs[index].with(|at| node.children[at].map(|child| &self.patterns[child].1))
    }

    /// Records the cycle that a new node has, or else its pattern, if that is new.
    fn examine(&mut self, index: usize, node: Derivation) {
        let next = self.successors(index, &node);
        let Some(reach) = graph::closure(&next) else {
            if !self.witnesses.iter().any(|known| {
                known.nodes.last().is_some_and(|top| top.production == node.production)
            }) {
                let links = self.links(index, &node, graph::cycle(&next));
                self.witnesses.push(Witness { nodes: [&self.nodes[..], &[node]].concat(), links });
            }
            return;
        };
        let pattern = self.graphs[index].project(&reach, 0);
        let symbol = self.grammar.productions[node.production].lhs();
        self.work += self.found[symbol].len();
        // A pattern with fewer paths than a known one can close no new cycle.
        let covers = |&known: &usize| {
            !self.is_empty_group(known)
                && pattern.iter().zip(&self.patterns[known].1).all(|(new, old)| new.is_subset(old))
        };
        if !self.found[symbol].iter().any(covers) {
            self.found[symbol].push(self.nodes.len());
            self.nodes.push(node);
            self.patterns.push((index, pattern));
        }
    }

    /// Spells out a path, going down into a subtree wherever the path takes one of its patterns.
    fn links(&self, index: usize, top: &Derivation, path: Vec<usize>) -> Vec<Link> {
        let steps = |index: usize, node, path: Vec<usize>| {
            path.windows(2).rev().map(|pair| (index, node, pair[0], pair[1])).collect::<Vec<_>>()
        };
        let mut links = vec![];
        let mut pending = steps(index, top, path);
        while links.len() < MAX_LINKS
            && let Some((index, node, from, to)) = pending.pop()
        {
            let graph = &self.graphs[index];
            let at = graph.slots[from].at;
            if let Some(edge) = graph.edges.iter().find(|edge| (edge.from, edge.to) == (from, to)) {
                links.push(Link {
                    production: graph.production,
                    rule: edge.rule,
                    from: graph.slots[from],
                    to: graph.slots[to],
                });
            } else if let Some(child) = node.children[at] {
                let below = self.patterns[child].0;
                let base = graph.bases[at];
                let path = graph::path(
                    &self.successors(below, &self.nodes[child]),
                    from - base,
                    to - base,
                );
                pending.extend(steps(below, &self.nodes[child], path.unwrap_or_default()));
            }
        }
        links
    }
}
