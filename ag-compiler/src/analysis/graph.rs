//! The dependency graph of each production.

use super::Useful;
use crate::bits::Bits;
use crate::model::{AttributeId, Direction, Grammar, IdVec, ProductionId, Slot};

/// A value that flows from one vertex to another.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// What is read.
    pub from: usize,
    /// What it helps to define.
    pub to: usize,
    /// The index of the rule that reads it. For a computed child, the one that makes its tree.
    pub rule: usize,
}

/// The graph of one production. Its vertices are each occurrence's attributes, then the locals.
pub struct Graph {
    /// The production.
    pub production: ProductionId,
    /// What each vertex is.
    pub slots: Vec<Slot>,
    /// The first vertex of each occurrence, and last of the locals.
    pub bases: Vec<usize>,
    /// The edges.
    pub edges: Vec<Edge>,
}

/// The graphs of the useful productions.
pub struct Dependencies {
    /// In the order of the productions.
    pub graphs: Vec<Graph>,
    /// Which attributes have edges.
    pub(super) included: IdVec<AttributeId, bool>,
}

/// Pairs of one symbol's attributes, by their positions: what each one flows to.
pub type Relation = Vec<Bits>;

pub fn empty_relation(size: usize) -> Relation {
    vec![Bits::new(size); size]
}

impl Dependencies {
    /// The graphs, without any edge at an attribute that `include` refuses.
    pub fn new(
        grammar: &Grammar,
        useful: &Useful,
        include: impl Fn(AttributeId) -> bool,
    ) -> Dependencies {
        let included: IdVec<AttributeId, bool> = grammar.attributes.ids().map(include).collect();
        let ids = grammar.productions.ids().filter(|&id| useful.productions[id]);
        Dependencies {
            graphs: ids.map(|id| Graph::new(grammar, id, &included)).collect(),
            included,
        }
    }
}

impl Graph {
    fn new(grammar: &Grammar, id: ProductionId, included: &IdVec<AttributeId, bool>) -> Graph {
        let production = &grammar.productions[id];
        let mut graph = Graph { production: id, slots: vec![], bases: vec![], edges: vec![] };
        let lists = production
            .occurrences
            .iter()
            .map(|o| &grammar.symbols[o.symbol].attributes)
            .enumerate();
        for (at, attributes) in lists.chain([(0, &production.locals)]) {
            graph.bases.push(graph.slots.len());
            graph.slots.extend(attributes.iter().map(|&attribute| Slot { at, attribute }));
        }
        for (index, rule) in production.rules.iter().enumerate() {
            let mut pairs: Vec<(Slot, Slot)> =
                rule.slots().map(|read| (read, rule.target)).collect();
            for (at, child) in production
                .children()
                .filter(|(_, child)| child.computed == Some(rule.target.attribute))
            {
                pairs.extend(
                    grammar
                        .attributes_of(child.symbol, Direction::Synthesized)
                        .map(|attribute| (rule.target, Slot { at, attribute })),
                );
            }
            for (from, to) in pairs
                .into_iter()
                .filter(|(from, to)| included[from.attribute] && included[to.attribute])
            {
                graph.edges.push(Edge {
                    from: graph.vertex(from),
                    to: graph.vertex(to),
                    rule: index,
                });
            }
        }
        graph
    }

    /// The vertex of one of this production's slots.
    pub fn vertex(&self, slot: Slot) -> usize {
        let search = |from: usize, to: usize| {
            self.slots[from..to].iter().position(|known| *known == slot).map(|offset| from + offset)
        };
        let locals = self.bases[self.bases.len() - 1];
        let found = search(self.bases[slot.at], self.bases[slot.at + 1])
            .or_else(|| search(locals, self.slots.len()));
        found.expect("a rule names only its own production's slots")
    }

    /// The successors of each vertex, with `relation` added at each occurrence that has one.
    pub(super) fn with<'a>(
        &self,
        relation: impl Fn(usize) -> Option<&'a Relation>,
    ) -> Vec<Vec<usize>> {
        let mut next = vec![vec![]; self.slots.len()];
        self.edges.iter().for_each(|edge| next[edge.from].push(edge.to));
        for at in 0..self.bases.len() - 1 {
            for (from, targets) in relation(at).into_iter().flatten().enumerate() {
                next[self.bases[at] + from].extend(targets.iter().map(|to| self.bases[at] + to));
            }
        }
        next
    }

    /// The paths among one occurrence's attributes.
    pub(super) fn project(&self, reach: &[Bits], at: usize) -> Relation {
        let base = self.bases[at];
        let end = self.bases[at + 1];
        let mut relation = empty_relation(end - base);
        for from in base..end {
            let reached = reach[from].iter().skip_while(|&to| to < base);
            for to in reached.take_while(|&to| to < end) {
                relation[from - base].insert(to - base);
            }
        }
        relation
    }
}

/// The vertices, each before its successors; `None` if there is a cycle.
pub fn sorted(next: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut waiting = vec![0; next.len()];
    next.iter().flatten().for_each(|&to| waiting[to] += 1);
    let mut order: Vec<usize> = (0..next.len()).filter(|&vertex| waiting[vertex] == 0).collect();
    let mut done = 0;
    while done < order.len() {
        for &to in &next[order[done]] {
            waiting[to] -= 1;
            if waiting[to] == 0 {
                order.push(to);
            }
        }
        done += 1;
    }
    (order.len() == next.len()).then_some(order)
}

/// What each vertex reaches; `None` if there is a cycle.
pub fn closure(next: &[Vec<usize>]) -> Option<Vec<Bits>> {
    let mut reach = empty_relation(next.len());
    for from in sorted(next)?.into_iter().rev() {
        let mut all = std::mem::take(&mut reach[from]);
        for &to in &next[from] {
            if all.insert(to) {
                all.union(&reach[to]);
            }
        }
        reach[from] = all;
    }
    Some(reach)
}

/// A shortest path of at least one edge, with both its ends.
pub fn path(next: &[Vec<usize>], from: usize, to: usize) -> Option<Vec<usize>> {
    let mut came_from = vec![None; next.len()];
    let mut queue = std::collections::VecDeque::from([from]);
    while came_from[to].is_none() {
        let vertex = queue.pop_front()?;
        for &successor in &next[vertex] {
            if came_from[successor].is_none() {
                came_from[successor] = Some(vertex);
                queue.push_back(successor);
            }
        }
    }
    let mut found = vec![to, came_from[to]?];
    while found[found.len() - 1] != from {
        found.push(came_from[found[found.len() - 1]]?);
    }
    found.reverse();
    Some(found)
}

/// A shortest cycle, with its first vertex at both ends.
pub fn cycle(next: &[Vec<usize>]) -> Vec<usize> {
    (0..next.len())
        .filter_map(|vertex| path(next, vertex, vertex))
        .min_by_key(Vec::len)
        .unwrap_or_default()
}

/// The attributes that are one or more edges away from `from`.
pub(super) fn reachable(
    next: &IdVec<AttributeId, Vec<AttributeId>>,
    from: AttributeId,
) -> IdVec<AttributeId, bool> {
    let mut seen = next.table(false);
    let mut pending = next[from].clone();
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut seen[id], true) {
            pending.extend(&next[id]);
        }
    }
    seen
}
