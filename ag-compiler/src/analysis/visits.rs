//! Splits each symbol's attributes into visits that suit every production.
//!
//! ```text
//! S -> L        { L.min = L.least;  S.sum = L.sum; }
//! L -> NUM      { L.least = NUM.value;  L.sum = NUM.value - L.min; }
//! ```
//!
//! The induced dependencies of `L` are `least → min → sum`. From the end, the partition takes the
//! synthesized attributes that no inherited one needs (`sum`), then the inherited ones that no
//! remaining synthesized one needs (`min`), and so on until none is left. Read forwards, in pairs:
//!
//! | visit | is given | gives |
//! |---|---|---|
//! | 0 | | `least` |
//! | 1 | `min` | `sum` |
//!
//! This order is itself a set of edges, so each production is then checked for cycles once more.

use super::graph::{self, Dependencies, Relation};
use super::induced::{Induced, Loop, Paths};
use crate::model::{AttributeId, Direction, Grammar, IdVec, SymbolId};

/// One call on a node: what it is given, and what it gives back.
#[derive(Clone, Debug, Default)]
pub struct Visit {
    /// What the parent computes first.
    pub inherited: Vec<AttributeId>,
    /// What the parent can read afterwards.
    pub synthesized: Vec<AttributeId>,
}

/// The visits of each symbol.
pub type Visits = IdVec<SymbolId, Vec<Visit>>;

/// Why Kastens's method fails.
pub enum Unordered {
    /// The productions ask for opposite orders.
    Opposed(Loop),
    /// The order that it chose closes a cycle.
    Chosen(Loop),
}

/// Where an attribute goes if several visits would do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Placement {
    Early,
    Late,
}

/// Kastens's method, which orders every symbol at once, each attribute as late as it can be.
pub fn ordered(grammar: &Grammar, dependencies: &Dependencies) -> Result<Visits, Unordered> {
    let induced =
        Induced::new(grammar, dependencies, Paths::BelowAndAbove).map_err(Unordered::Opposed)?;

    let mut visits = Visits::new();
    let mut orders = IdVec::<SymbolId, Relation>::new();
    for symbol in grammar.symbols.ids() {
        let (own, order) =
            partition(grammar, dependencies, symbol, &induced.relations[symbol], Placement::Late);
        visits.push(own);
        orders.push(order);
    }
    for graph in &dependencies.graphs {
        let next = graph
            .with(|at| Some(&orders[grammar.productions[graph.production].occurrences[at].symbol]));
        if graph::sorted(&next).is_none() {
            return Err(Unordered::Chosen(Loop::new(grammar, graph, &next)));
        }
    }
    Ok(visits)
}

/// Orders one symbol at a time, so that each choice can heed those before it. This mends nearly
/// all failures that come only from Kastens's own choice.
pub fn one_by_one(grammar: &Grammar, dependencies: &Dependencies) -> Option<Visits> {
    let mut induced = Induced::new(grammar, dependencies, Paths::BelowAndAbove).ok()?;
    let order_next = |symbol| {
        [Placement::Late, Placement::Early].into_iter().find_map(|placement| {
            let (visits, order) =
                partition(grammar, dependencies, symbol, &induced.relations[symbol], placement);
            let mut tried = induced.clone();
            tried.impose(symbol, &order).ok()?;
            induced = tried;
            Some(visits)
        })
    };
    grammar.symbols.ids().map(order_next).collect()
}

pub fn find(grammar: &Grammar, dependencies: &Dependencies) -> Option<Visits> {
    ordered(grammar, dependencies).ok().or_else(|| one_by_one(grammar, dependencies))
}

/// Peels off synthesized and inherited attributes in turn: from the end to place them late, else
/// from the start. Gives the visits, and the order that they impose.
fn partition(
    grammar: &Grammar,
    dependencies: &Dependencies,
    symbol: SymbolId,
    relation: &Relation,
    placement: Placement,
) -> (Vec<Visit>, Relation) {
    let late = placement == Placement::Late;
    let attributes = &grammar.symbols[symbol].attributes;
    let is_synthesized = |position: usize| {
        grammar.attributes[attributes[position]].direction == Direction::Synthesized
    };
    let mut rest: Vec<usize> = (0..attributes.len())
        .filter(|&position| dependencies.included[attributes[position]])
        .collect();
    let mut layers: Vec<Vec<usize>> = vec![];
    while !rest.is_empty() {
        let synthesized = layers.len().is_multiple_of(2) == late;
        let must_wait = |a: usize, b: usize| {
            if late { relation[a].contains(b) } else { relation[b].contains(a) }
        };
        // The relation is transitive, so only attributes of the other direction can hold one back.
        let free = |a: &usize| {
            is_synthesized(*a) == synthesized
                && !rest.iter().any(|&b| is_synthesized(b) != synthesized && must_wait(*a, b))
        };
        let (layer, others) = rest.iter().partition(|a| free(a));
        rest = others;
        layers.push(layer);
    }
    layers.resize(layers.len().next_multiple_of(2), vec![]);
    if late {
        layers.reverse();
    }
    let mut order = graph::empty_relation(attributes.len());
    for pair in layers.windows(2) {
        for &from in &pair[0] {
            for &to in &pair[1] {
                order[from].insert(to);
            }
        }
    }
    let ids = |layer: &[usize]| layer.iter().map(|&position| attributes[position]).collect();
    let visit =
        |pair: &[Vec<usize>]| Visit { inherited: ids(&pair[0]), synthesized: ids(&pair[1]) };
    let visits = layers.chunks(2).map(visit).collect();
    (visits, order)
}
