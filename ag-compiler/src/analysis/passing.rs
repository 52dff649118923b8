//! Which inherited values are lent to a visit, so that passing them down costs no clone.

use super::demand::Demand;
use crate::model::{AttributeId, Direction, Flow, Grammar, IdVec, Role, Rule};

/// Whether a rule is a copy to an attribute that is lent.
pub fn is_loan(grammar: &Grammar, lent: &IdVec<AttributeId, bool>, rule: &Rule) -> bool {
    grammar.is_copy(rule) && lent[rule.target.attribute]
}

/// A value that goes to many children is lent. One that some rule takes whole is given, because it
/// is likely to be an accumulator, which must move to stay linear.
pub fn lent(grammar: &Grammar, demand: &Demand) -> IdVec<AttributeId, bool> {
    let spreads = |id: AttributeId| {
        matches!(grammar.attributes[id].role, Role::Import(_))
            || grammar.declaration(id).is_some_and(|d| d.flow == Flow::Context)
    };
    let mut lent: IdVec<AttributeId, bool> = grammar
        .attributes
        .iter()
        .map(|attribute| attribute.direction == Direction::Inherited)
        .collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (_, rule) in grammar.rules().filter(|(_, rule)| demand.scheduled[rule.target.attribute])
        {
            for (read, source) in rule.reads.iter().enumerate() {
                let Some(slot) = source.slot().filter(|slot| {
                    slot.at == 0 && lent[slot.attribute] && !spreads(slot.attribute)
                }) else {
                    continue;
                };
                if grammar.consumes(rule, read) && !is_loan(grammar, &lent, rule) {
                    lent[slot.attribute] = false;
                    changed = true;
                }
            }
        }
    }
    lent
}
