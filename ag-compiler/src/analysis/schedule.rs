//! The order of the steps in each visit to each production.
//!
//! Say that visit 0 to an `L` gives `least`, and that visit 1 is given `min` and gives `sum`.
//!
//! ```text
//! L -> L1 NUM {
//!     L.least = L1.least.min(NUM.value);
//!     L1.min = L.min;
//!     L.sum = L1.sum + NUM.value - L.min;
//! }
//!
//! visit 0:  visit 0 to L1,  NUM.value,      L.least
//! visit 1:  L1.min,         visit 1 to L1,  L.sum
//! ```
//!
//! A step is a rule or a visit to a child. Each first gets its visit: `L1.min` cannot come before
//! `min` arrives, and `NUM.value` cannot come after `least` is due. Then the steps of each visit
//! are sorted topologically, from left to right where there is a choice.

use std::collections::HashMap;

use super::demand::Demand;
use super::graph;
use super::passing;
use super::useful::Useful;
use super::visits::{Visit, Visits};
use crate::model::{
    AttributeId, Direction, Grammar, IdVec, Production, ProductionId, Role, Slot, SymbolId,
};

/// One thing that a visit does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Evaluates the rule with this index.
    Rule(usize),
    /// Makes one of the visits to a child.
    Visit {
        /// The child's occurrence.
        at: usize,
        /// Which of its visits, from 0.
        number: usize,
    },
}

/// The static part of the evaluation.
pub struct Schedule {
    /// For each symbol, its visits. None if nothing in its subtrees is scheduled.
    pub visits: IdVec<SymbolId, Vec<Visit>>,
    /// For each useful production and each visit to its left side, the steps in order.
    pub plans: IdVec<ProductionId, Vec<Vec<Step>>>,
    /// For each attribute: whether a parent lends it to the visit, rather than giving it.
    pub lent: IdVec<AttributeId, bool>,
}

impl Schedule {
    pub(super) fn new(
        grammar: &Grammar,
        useful: &Useful,
        demand: &Demand,
        visits: Option<Visits>,
    ) -> Schedule {
        let mut visits = visits.unwrap_or_else(|| grammar.symbols.table(vec![]));
        let productions =
            || grammar.productions.iter_enumerated().filter(|(id, _)| useful.productions[*id]);
        // A node with no attributes is still visited for the sake of what is in it.
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (_, production) in productions().rev() {
                let has_work = || {
                    production.locals.iter().any(|&id| demand.scheduled[id])
                        || production.children().any(|(_, child)| !visits[child.symbol].is_empty())
                };
                if visits[production.lhs()].is_empty() && has_work() {
                    visits[production.lhs()] = vec![Visit::default()];
                    changed = true;
                }
            }
        }
        let mut schedule = Schedule {
            visits,
            plans: grammar.productions.table(vec![]),
            lent: passing::lent(grammar, demand),
        };
        for (id, _) in productions() {
            schedule.plans[id] = Planner::new(grammar, demand, &schedule, id).plan();
        }
        schedule
    }

    /// The slots that a step needs, each with whether it takes the value rather than borrowing it.
    pub fn reads(
        &self,
        grammar: &Grammar,
        production: ProductionId,
        step: Step,
    ) -> Vec<(Slot, bool)> {
        let production = &grammar.productions[production];
        match step {
            Step::Rule(index) => {
                let rule = &production.rules[index];
                let takes = |read| {
                    grammar.consumes(rule, read) && !passing::is_loan(grammar, &self.lent, rule)
                };
                rule.reads
                    .iter()
                    .enumerate()
                    .filter_map(|(read, source)| Some((source.slot()?, takes(read))))
                    .collect()
            }
            Step::Visit { at, number } => {
                let given = &self.visits[production.occurrences[at].symbol][number].inherited;
                given
                    .iter()
                    .map(|&attribute| (Slot { at, attribute }, !self.lent[attribute]))
                    .collect()
            }
        }
    }

    /// The slots that a step defines.
    pub fn defines(&self, grammar: &Grammar, production: ProductionId, step: Step) -> Vec<Slot> {
        let production = &grammar.productions[production];
        match step {
            Step::Rule(index) => vec![production.rules[index].target],
            Step::Visit { at, number } => self.visits[production.occurrences[at].symbol][number]
                .synthesized
                .iter()
                .map(|&attribute| Slot { at, attribute })
                .collect(),
        }
    }
}

/// Where a step belongs in its production. Steps run in this order where they can.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Position {
    /// With the symbol at this occurrence on the right.
    Child(usize),
    Local,
    LeftSide,
}

impl Position {
    fn of(grammar: &Grammar, production: &Production, step: Step) -> Position {
        let target = match step {
            Step::Visit { at, .. } => return Position::Child(at),
            Step::Rule(index) => production.rules[index].target,
        };
        let attribute = &grammar.attributes[target.attribute];
        if let Role::Token(_, at) = attribute.role {
            Position::Child(at)
        } else if matches!(attribute.direction, Direction::Local(_)) {
            Position::Local
        } else if target.at == 0 {
            Position::LeftSide
        } else {
            Position::Child(target.at)
        }
    }
}

/// The dependency graph of one production's steps.
struct Planner<'a> {
    /// The visits to the left side.
    own: &'a [Visit],
    /// In the order that we prefer: left to right, and what is the left side's last.
    steps: Vec<Step>,
    reads: Vec<Vec<(Slot, bool)>>,
    /// The step that defines each slot.
    definers: HashMap<Slot, usize>,
    /// For each step, those that wait for it.
    next: Vec<Vec<usize>>,
}

impl<'a> Planner<'a> {
    fn new(grammar: &Grammar, demand: &Demand, schedule: &'a Schedule, id: ProductionId) -> Self {
        let production = &grammar.productions[id];
        let rules = (0..production.rules.len())
            .filter(|&index| demand.scheduled[production.rules[index].target.attribute]);
        let mut steps: Vec<Step> = rules.map(Step::Rule).collect();
        for (at, child) in production.children() {
            steps.extend(
                (0..schedule.visits[child.symbol].len()).map(|number| Step::Visit { at, number }),
            );
        }
        steps.sort_by_key(|&step| Position::of(grammar, production, step));
        let reads: Vec<_> = steps.iter().map(|&step| schedule.reads(grammar, id, step)).collect();
        let defined = |(index, &step)| {
            schedule.defines(grammar, id, step).into_iter().map(move |slot| (slot, index))
        };
        let definers: HashMap<Slot, usize> = steps.iter().enumerate().flat_map(defined).collect();
        let mut next = vec![vec![]; steps.len()];
        for (index, step) in steps.iter().enumerate() {
            for (slot, _) in &reads[index] {
                if let Some(&definer) = definers.get(slot) {
                    next[definer].push(index);
                }
            }
            // A child's visits are next to each other in `steps`, and must keep their order.
            if matches!(step, Step::Visit { number: 1.., .. }) {
                next[index - 1].push(index);
            }
        }
        Planner { own: &schedule.visits[production.lhs()], steps, reads, definers, next }
    }

    fn plan(&self) -> Vec<Vec<Step>> {
        let visit_numbers = self.visit_numbers();
        let mut waiting = vec![0; self.steps.len()];
        for &step in self.next.iter().flatten() {
            waiting[step] += 1;
        }
        let mut plan_visit = |visit_number: usize| {
            let mut pending: Vec<usize> =
                (0..self.steps.len()).filter(|&step| visit_numbers[step] == visit_number).collect();
            let mut order = vec![];
            // Taking a value before its borrowers have run would cost a clone.
            let too_early = |step: usize, pending: &[usize]| {
                let mut taken = self.reads[step].iter().filter(|(_, takes)| *takes);
                taken.any(|&(slot, _)| {
                    pending
                        .iter()
                        .any(|&other| other != step && self.reads[other].contains(&(slot, false)))
                })
            };
            loop {
                let mut ready =
                    (0..pending.len()).filter(|&position| waiting[pending[position]] == 0);
                let preferred =
                    ready.clone().find(|&position| !too_early(pending[position], &pending));
                let Some(position) = preferred.or(ready.next()) else {
                    return order;
                };
                let step = pending.remove(position);
                for &later in &self.next[step] {
                    waiting[later] -= 1;
                }
                order.push(self.steps[step]);
            }
        };
        (0..self.own.len()).map(&mut plan_visit).collect()
    }

    /// The visit of each step: as late as its readers allow, or as soon as it can if it has none.
    /// Either way few values must be kept from one visit to another.
    fn visit_numbers(&self) -> Vec<usize> {
        let order = graph::sorted(&self.next).expect("the visits were chosen to leave no cycle");
        // Forwards: the first visit in which all that a step reads is there.
        let mut numbers = vec![0; self.steps.len()];
        let arrival = |(slot, _): &(Slot, bool)| {
            self.own
                .iter()
                .position(|visit| slot.at == 0 && visit.inherited.contains(&slot.attribute))
        };
        for &step in &order {
            let arrivals = self.reads[step].iter().filter_map(arrival);
            numbers[step] = arrivals.fold(numbers[step], usize::max);
            for &later in &self.next[step] {
                numbers[later] = numbers[later].max(numbers[step]);
            }
        }
        // A result is due in the visit that gives it.
        let mut deadlines = vec![None; self.steps.len()];
        for (number, visit) in self.own.iter().enumerate() {
            for &attribute in &visit.synthesized {
                if let Some(&step) = self.definers.get(&Slot { at: 0, attribute }) {
                    deadlines[step] = Some(number);
                }
            }
        }
        // Backwards: put each step off until something needs it.
        for &step in order.iter().rev() {
            let readers = self.next[step].iter().map(|&later| numbers[later]);
            if let Some(latest) = readers.chain(deadlines[step]).min() {
                numbers[step] = latest;
            }
        }
        numbers
    }
}
