//! When each rule of a production has its turn, among the visits to the children.
//!
//! ```text
//! S → while ( B ) S1    begin = newlabel()     1   a local above an inherited equation goes with it
//!                       B.true = newlabel()    2   just before B, which is visited 3rd
//!                       S.code = ...           6   at the end
//!                       S1.next = begin        4   just before S1, which is visited 5th
//! ```

use crate::Definition;
use crate::definition::{Placement, Production, Target};

/// One thing that the walk does at a node.
#[derive(Clone, Copy)]
pub enum Turn {
    /// Runs the rule with this index, unless it has run early.
    Rule(usize),
    /// Visits this occurrence.
    Child(usize),
}

/// Everything that the walk does at a node of this production, in order.
pub fn agenda(definition: &Definition, production: &Production) -> Vec<Turn> {
    let end = production.occurrences.len();
    // Each turn, with the occurrence that it comes before.
    let mut turns = Vec::new();
    // The first child that an inherited equation below the present rule is for.
    let mut first_heir_below = end;
    for (index, rule) in production.rules.iter().enumerate().rev() {
        let mut before = end;
        match rule.placement {
            Placement::Before(at) => before = at,
            Placement::End => {
                rule.statement.targets(&mut |target| match target {
                    Target::Slot(slot) if slot.at > 0 => before = before.min(slot.at),
                    Target::Variable(variable) if !definition[variable].is_shared => {
                        before = before.min(first_heir_below);
                    }
                    _ => {}
                });
                first_heir_below = first_heir_below.min(before);
            }
        }
        turns.push((before, Turn::Rule(index)));
    }
    turns.reverse();
    let children =
        (1..end).filter(|&at| !definition[production.occurrences[at].symbol].is_terminal());
    turns.extend(children.map(|at| (at, Turn::Child(at))));
    // The sort is stable, so rules keep their written order and stay ahead of their child.
    turns.sort_by_key(|(before, _)| *before);
    turns.into_iter().map(|(_, turn)| turn).collect()
}
