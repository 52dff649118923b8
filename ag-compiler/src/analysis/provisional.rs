//! Which diagnostics an early round of a fixed point could cause.
//!
//! With `S.n = S.next(S.n)`, the rounds ask for `next(0)`, `next(1)` and so on, but the final value
//! reads only one of them, and only that one may report. So such an instance is computed in silence
//! when a round asks for it, and runs again, aloud, if a final value reads it.

use super::graph::reachable;
use crate::model::{Action, AttributeId, Grammar, IdVec, Role};

/// What an attribute has to do with such diagnostics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reporting {
    /// Nothing.
    Plain,
    /// It exists only where it is read, a round may read it, and it reports or reads one that does.
    Deferred,
    /// It is evaluated whoever reads it, and reads a deferred attribute, which then counts.
    Confirms,
}

/// By attribute. `needs` has what each may ask for.
pub fn reporting(
    grammar: &Grammar,
    needs: &IdVec<AttributeId, Vec<AttributeId>>,
    fixed_point: &IdVec<AttributeId, Option<AttributeId>>,
) -> IdVec<AttributeId, Reporting> {
    let mut in_round = needs.table(false);
    for id in needs.ids().filter(|&id| fixed_point[id] == Some(id)) {
        let reached = reachable(needs, id);
        in_round.iter_mut().zip(reached).for_each(|(known, reached)| *known |= reached);
    }
    let is_optional = |id: AttributeId| {
        matches!(grammar.attributes[id].role, Role::Import(_) | Role::Gather(_))
            || grammar.declaration(id).is_some_and(|declaration| declaration.is_optional())
    };
    let mut deferred = needs.table(false);
    for (_, rule) in grammar.rules() {
        let equations = match rule.action {
            Action::Call(equation) => [Some(equation), None],
            Action::Merge(id) => [grammar.declarations[id].value, grammar.declarations[id].merge],
            _ => continue,
        };
        let id = rule.target.attribute;
        let reports = equations.into_iter().flatten().any(|id| grammar.equations[id].reports);
        deferred[id] |= reports && in_round[id] && is_optional(id);
    }
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for id in needs.ids().filter(|&id| in_round[id] && is_optional(id)) {
            if !deferred[id] && needs[id].iter().any(|&read| deferred[read]) {
                deferred[id] = true;
                changed = true;
            }
        }
    }
    let classify = |id: AttributeId| {
        if deferred[id] {
            Reporting::Deferred
        } else if in_round[id] && needs[id].iter().any(|&read| deferred[read]) {
            Reporting::Confirms
        } else {
            Reporting::Plain
        }
    };
    needs.ids().map(classify).collect()
}
