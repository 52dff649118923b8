//! Tells whether one sort of terminal can directly follow another in an input.
//!
//! It asks of each symbol only whether it can end with the first sort or begin with the second, so it
//! takes linear time, where FIRST and FOLLOW sets would not.

use crate::Definition;
use crate::definition::{Occurrence, SymbolId};

pub fn can_touch(
    definition: &Definition,
    is_first: &dyn Fn(SymbolId) -> bool,
    is_second: &dyn Fn(SymbolId) -> bool,
) -> bool {
    let nullable = nullable(definition);
    let ends = spread(definition, is_first, &nullable, true);
    let begins = spread(definition, is_second, &nullable, false);
    definition.productions.iter().any(|production| {
        let mut is_after_first = false;
        production.occurrences[1..].iter().any(|Occurrence { symbol, .. }| {
            let touches = is_after_first && begins[symbol.0];
            is_after_first = ends[symbol.0] || (is_after_first && nullable[symbol.0]);
            touches
        })
    })
}

/// For each symbol, whether it can derive nothing.
fn nullable(definition: &Definition) -> Vec<bool> {
    let productions = &definition.productions;
    let mut users = vec![vec![]; definition.symbols.len()];
    for (index, production) in productions.iter().enumerate() {
        production.occurrences[1..].iter().for_each(|it| users[it.symbol.0].push(index));
    }
    let mut unknown: Vec<usize> = productions.iter().map(|it| it.occurrences.len() - 1).collect();
    let mut empty: Vec<usize> =
        (0..productions.len()).filter(|&index| unknown[index] == 0).collect();
    let mut nullable = vec![false; definition.symbols.len()];
    while let Some(index) = empty.pop() {
        let left = productions[index].occurrences[0].symbol.0;
        nullable[left] = true;
        for user in std::mem::take(&mut users[left]) {
            unknown[user] -= 1;
            empty.extend((unknown[user] == 0).then_some(user));
        }
    }
    nullable
}

/// For each symbol, whether it can have a chosen terminal at its start, or at its end.
fn spread(
    definition: &Definition,
    is_chosen: &dyn Fn(SymbolId) -> bool,
    nullable: &[bool],
    at_end: bool,
) -> Vec<bool> {
    let mut parents = vec![vec![]; definition.symbols.len()];
    for production in &definition.productions {
        let mut right: Vec<usize> =
            production.occurrences[1..].iter().map(|it| it.symbol.0).collect();
        if at_end {
            right.reverse();
        }
        let exposed = right.iter().take_while(|&&symbol| nullable[symbol]).count() + 1;
        right
            .iter()
            .take(exposed)
            .for_each(|&symbol| parents[symbol].push(production.occurrences[0].symbol.0));
    }
    let is_seed =
        |&symbol: &usize| definition.symbols[symbol].is_terminal() && is_chosen(SymbolId(symbol));
    let mut pending: Vec<usize> = (0..definition.symbols.len()).filter(is_seed).collect();
    let mut reached = vec![false; definition.symbols.len()];
    while let Some(symbol) = pending.pop() {
        reached[symbol] = true;
        pending.append(&mut parents[symbol]);
    }
    reached
}
