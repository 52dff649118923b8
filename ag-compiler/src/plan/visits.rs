//! How a scheduled evaluator holds its values: in what form, and where between two visits.

use std::collections::HashMap;

use super::columns::{Column, ColumnSet, Form};
use super::copies::Copies;
use super::liveness::Liveness;
use crate::analysis::{Demand, Schedule, Useful};
use crate::model::{AttributeId, Grammar, IdVec, ProductionId, Slot, SymbolId};

/// The plan of one scheduled evaluator.
pub struct VisitPlan<'a> {
    pub useful: &'a Useful,
    pub demand: &'a Demand,
    pub schedule: &'a Schedule,
    pub handles: Handles,
    /// The columns for values that outlive a visit.
    pub set: ColumnSet,
    /// By useful production.
    pub productions: HashMap<ProductionId, ProductionPlan>,
}

/// Which attributes' variables are `Handle`s. Both lists are by attribute.
pub struct Handles {
    pub wrapped: IdVec<AttributeId, bool>,
    /// The handle counts its references even when nothing is kept.
    pub counted: IdVec<AttributeId, bool>,
}

pub struct ProductionPlan {
    pub liveness: Liveness,
    /// Where each value waits that a later visit reads.
    pub columns: HashMap<Slot, Column>,
}

impl<'a> VisitPlan<'a> {
    pub fn new(
        grammar: &Grammar,
        copies: &Copies,
        useful: &'a Useful,
        demand: &'a Demand,
        schedule: &'a Schedule,
    ) -> Self {
        let handles = Handles {
            wrapped: grammar.attributes.ids().map(|id| copies.is_pooled(id)).collect(),
            counted: copies.counted(grammar, useful, demand, schedule),
        };
        let mut plan = VisitPlan {
            useful,
            demand,
            schedule,
            handles,
            set: ColumnSet::default(),
            productions: HashMap::new(),
        };
        for symbol in grammar.symbols.ids() {
            plan.add_symbol(grammar, copies, symbol);
        }
        plan
    }

    /// The productions of a symbol that a tree can have.
    pub fn productions_of(&self, grammar: &Grammar, symbol: SymbolId) -> Vec<ProductionId> {
        let all = grammar.symbols[symbol].productions.iter().copied();
        all.filter(|&id| self.useful.productions[id]).collect()
    }

    /// A node has one production, so those of a symbol share their columns: the first value of a type
    /// goes to the same one in each, and so does the second.
    fn add_symbol(&mut self, grammar: &Grammar, copies: &Copies, symbol: SymbolId) {
        let mut shared: HashMap<usize, Vec<Column>> = HashMap::new();
        for production in self.productions_of(grammar, symbol) {
            let liveness = Liveness::new(grammar, self.schedule, production);
            let mut columns: HashMap<Slot, Column> = HashMap::new();
            let visit_numbers = 0..self.schedule.plans[production].len();
            for slot in visit_numbers.flat_map(|visit_number| liveness.stores(visit_number)) {
                if columns.contains_key(&slot) {
                    continue;
                }
                let array = self.set.array(grammar, copies, slot.attribute, Form::Handle);
                let taken = columns.values().filter(|column| column.array == array).count();
                let known = shared.entry(array).or_default();
                if known.len() == taken {
                    known.push(self.set.add(array));
                }
                columns.insert(slot, known[taken]);
            }
            self.productions.insert(production, ProductionPlan { liveness, columns });
        }
    }
}
