//! The values that on-demand evaluation moves to their only reader.
//!
//! In `L.items = { let mut all = L1.items; all.push(x); all }`, nothing else reads `L1.items`, so the
//! list is not cloned at each step. All other values stay in their memo, since the evaluator cannot
//! know which read is the last.

use std::collections::HashMap;

use super::columns::{Column, ColumnSet, Form};
use super::copies::Copies;
use super::laziness::Thunk;
use crate::analysis::{Demand, Reporting, Sharing};
use crate::model::{Action, AttributeId, EquationId, Grammar, IdVec, Role, Slot, Ty};

/// The columns in which such values wait for their reader.
#[derive(Default)]
pub struct SingleReads {
    pub set: ColumnSet,
    pub columns: HashMap<AttributeId, Column>,
}

/// The most reads of one instance of an attribute.
#[derive(Clone, Copy, Default)]
struct Reads {
    /// In its node's own production.
    own: usize,
    /// In the parent's production, or as a result.
    above: usize,
    /// Something borrows it, or may read it any number of times.
    shared: bool,
}

impl SingleReads {
    pub fn new(
        grammar: &Grammar,
        copies: &Copies,
        demand: &Demand,
        reads_lazily: &IdVec<EquationId, bool>,
    ) -> SingleReads {
        let mut set = ColumnSet::with_prefix("handed_");
        let mut columns = HashMap::new();
        for (id, reads) in count_reads(grammar, demand, reads_lazily).iter_enumerated() {
            let attribute = &grammar.attributes[id];
            let is_plain = match attribute.role {
                Role::Import(_) | Role::Child(_) => false,
                Role::Gather(_) => true,
                _ => demand.reasons[id].is_some(),
            };
            if reads.own + reads.above == 1
                && !reads.shared
                && is_plain
                && demand.sharing[id] == Sharing::Never
                && !is_scalar(grammar, &attribute.ty)
                && !may_rerun(grammar, demand, id)
            {
                let array = set.array(grammar, copies, id, Form::Computed);
                columns.insert(id, set.add(array));
            }
        }
        SingleReads { set, columns }
    }
}

/// Such a value is free to copy, and its memo is smaller if it stays there.
fn is_scalar(grammar: &Grammar, ty: &Ty) -> bool {
    const SCALARS: [&str; 14] = [
        "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32",
        "u64", "usize",
    ];
    matches!(*ty, Ty::Declared(id) if SCALARS.contains(&grammar.type_text(id).as_str()))
}

/// Whether an instance may be computed more than once, or asked for after the evaluation.
fn may_rerun(grammar: &Grammar, demand: &Demand, id: AttributeId) -> bool {
    demand.fixed_point[id].is_some()
        || grammar.is_optional(id)
        || demand.reporting[id] == Reporting::Deferred
}

fn count_reads(
    grammar: &Grammar,
    demand: &Demand,
    reads_lazily: &IdVec<EquationId, bool>,
) -> IdVec<AttributeId, Reads> {
    let mut all = grammar.attributes.table(Reads::default());
    grammar.outputs().into_iter().for_each(|id| all[id].above = 1);
    let remote = grammar.equations.iter().flat_map(|equation| &equation.remote);
    remote.flat_map(|name| grammar.named(name)).for_each(|id| all[id].shared = true);
    for production in &grammar.productions {
        let mut counts = HashMap::<Slot, usize>::new();
        for rule in &production.rules {
            let target = rule.target.attribute;
            let repeats = matches!(grammar.attributes[target].role, Role::Import(_))
                || may_rerun(grammar, demand, target)
                || grammar.equation(rule).is_some_and(|equation| !equation.contributes.is_empty());
            for (index, source) in rule.reads.iter().enumerate() {
                let Some(slot) = source.slot() else { continue };
                let reads = &mut all[slot.attribute];
                let count = counts.entry(slot).or_default();
                *count += 1;
                let takes = match rule.action {
                    Action::Call(id) if reads_lazily[id] => {
                        matches!(Thunk::of(&grammar.equations[id], index), None | Some(Thunk::Once))
                    }
                    _ => grammar.consumes(rule, index),
                };
                reads.shared |= repeats || !takes;
                let most = if slot.at == 0 { &mut reads.own } else { &mut reads.above };
                *most = (*most).max(*count);
            }
        }
    }
    all
}
