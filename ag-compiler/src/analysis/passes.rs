//! The schedule as a compiler's writer sees it: passes over the tree, in order.
//!
//! A visit starts in the first pass that is later than the node's visit before it, and no earlier than
//! any visit whose results it is given. It ends with the last visit that it makes. What
//! is evaluated on demand comes last.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Analysis, Step};
use crate::model::{AttributeId, DeclarationId, Flow, Grammar, IdVec, Role, SymbolId};

/// Attributes that are computed together.
pub struct Pass {
    /// Whether they are evaluated on demand.
    pub on_demand: bool,
    /// Each comes after those that it waits for, unless they need each other.
    pub attributes: Vec<Computed>,
}

/// A declaration's part in a pass.
pub struct Computed {
    /// The declaration.
    pub declaration: DeclarationId,
    /// The nonterminals on which this pass computes it.
    pub symbols: BTreeSet<SymbolId>,
    /// The other declarations that its equations read.
    pub waits_for: BTreeSet<DeclarationId>,
}

/// A symbol, and a moment: its visit `n` starts at `2 * n` and ends at `2 * n + 1`.
type Moment = (SymbolId, usize);

/// The passes of a checked grammar.
pub fn passes(grammar: &Grammar, analysis: &Analysis) -> Vec<Pass> {
    let numbers = number_visits(grammar, analysis);
    let reads = reads(grammar);
    let last = numbers.values().max().map_or(0, |last| last + 1);
    let mut members = vec![vec![]; last + 1];
    for (&(symbol, moment), &pass) in &numbers {
        let visit = &analysis.schedule.visits[symbol][moment / 2];
        members[pass].extend(if moment % 2 == 0 { &visit.inherited } else { &visit.synthesized });
    }
    members[last]
        .extend(grammar.attributes.ids().filter(|&id| analysis.demand.reasons[id].is_some()));
    let pass = |(number, attributes): (usize, Vec<AttributeId>)| {
        let mut computed = HashMap::new();
        for id in attributes {
            let Some(declaration) = declared(grammar, id) else { continue };
            let entry = computed.entry(declaration).or_insert(Computed {
                declaration,
                symbols: Default::default(),
                waits_for: Default::default(),
            });
            entry.symbols.insert(grammar.attributes[id].symbol);
            entry
                .waits_for
                .extend(awaited(grammar, &reads, id).filter(|&other| other != declaration));
        }
        Pass { on_demand: number == last, attributes: in_order(computed) }
    };
    members.into_iter().enumerate().map(pass).filter(|pass| !pass.attributes.is_empty()).collect()
}

fn declared(grammar: &Grammar, id: AttributeId) -> Option<DeclarationId> {
    let Role::Declared(declaration) = grammar.attributes[id].role else { return None };
    (grammar.declarations[declaration].flow != Flow::Local && !grammar.is_hidden(id))
        .then_some(declaration)
}

/// For each attribute, those that its rules read, or for a collection the checks that add to it.
fn reads(grammar: &Grammar) -> IdVec<AttributeId, Vec<AttributeId>> {
    let mut reads = grammar.attributes.table(vec![]);
    for (_, rule) in grammar.rules() {
        let target = rule.target.attribute;
        reads[target].extend(rule.slots().map(|slot| slot.attribute));
        let Some(equation) = grammar.equation(rule) else { continue };
        reads[target].extend(equation.remote.iter().flat_map(|name| grammar.named(name)));
        equation
            .contributes
            .iter()
            .flat_map(|name| grammar.named(name))
            .for_each(|id| reads[id].push(target));
    }
    reads
}

/// The declarations that an attribute reads, also by way of locals and lists.
fn awaited(
    grammar: &Grammar,
    reads: &IdVec<AttributeId, Vec<AttributeId>>,
    id: AttributeId,
) -> impl Iterator<Item = DeclarationId> {
    let mut seen = HashSet::new();
    let mut pending = reads[id].clone();
    while let Some(read) = pending.pop() {
        if seen.insert(read) && declared(grammar, read).is_none() {
            pending.extend(&reads[read]);
        }
    }
    seen.into_iter().filter_map(|read| declared(grammar, read))
}

fn in_order(mut computed: HashMap<DeclarationId, Computed>) -> Vec<Computed> {
    let mut ordered = vec![];
    let mut open = Vec::<Computed>::new();
    loop {
        let candidates = match open.last() {
            Some(top) => top.waits_for.iter().copied().find(|id| computed.contains_key(id)),
            None => computed.keys().copied().min(),
        };
        match candidates.and_then(|id| computed.remove(&id)) {
            Some(next) => open.push(next),
            None if open.is_empty() => return ordered,
            None => ordered.extend(open.pop()),
        }
    }
}

fn number_visits(
    grammar: &Grammar,
    Analysis { schedule, .. }: &Analysis,
) -> HashMap<Moment, usize> {
    let mut needs: HashMap<Moment, HashSet<Moment>> = HashMap::new();
    for (id, production) in grammar.productions.iter_enumerated() {
        // The visits to children on which each slot rests.
        let mut sources: HashMap<_, HashSet<Moment>> = HashMap::new();
        for (turn, plan) in schedule.plans[id].iter().enumerate() {
            let start = (production.lhs(), 2 * turn);
            let end = (production.lhs(), 2 * turn + 1);
            needs
                .entry(start)
                .or_default()
                .extend(start.1.checked_sub(1).map(|earlier| (start.0, earlier)));
            needs.entry(end).or_default().insert(start);
            for &step in plan {
                let read = schedule.reads(grammar, id, step).into_iter();
                let mut before: HashSet<Moment> =
                    read.filter_map(|(slot, _)| sources.get(&slot)).flatten().copied().collect();
                if let Step::Visit { at, number } = step {
                    let symbol = production.occurrences[at].symbol;
                    let child = (symbol, 2 * number + 1);
                    needs
                        .entry((symbol, 2 * number))
                        .or_default()
                        .extend(before.drain().chain([start]));
                    needs.entry(end).or_default().insert(child);
                    before.insert(child);
                }
                sources.extend(
                    schedule
                        .defines(grammar, id, step)
                        .into_iter()
                        .map(|slot| (slot, before.clone())),
                );
            }
        }
    }
    // Where a first visit makes a second one further down, the two cannot be told apart as passes.
    let reaches = |from: Moment, to: Moment| {
        let mut seen = HashSet::new();
        let mut pending = vec![from];
        while let Some(visit) = pending.pop() {
            pending
                .extend(needs.get(&visit).into_iter().flatten().filter(|&&next| seen.insert(next)));
        }
        seen.contains(&to)
    };
    let is_new_pass = |&(symbol, moment): &Moment| {
        moment > 0 && moment % 2 == 0 && !reaches((symbol, moment - 1), (symbol, moment))
    };
    let starts: HashSet<Moment> = needs.keys().copied().filter(is_new_pass).collect();
    let mut numbers: HashMap<_, _> = needs.keys().map(|&visit| (visit, 0)).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (&visit, needed) in &needs {
            let after = |&other: &Moment| {
                numbers[&other]
                    + usize::from(starts.contains(&visit) && other == (visit.0, visit.1 - 1))
            };
            let number = needed.iter().map(after).max().unwrap_or(0);
            changed |= numbers.insert(visit, number) != Some(number);
        }
    }
    numbers
}
