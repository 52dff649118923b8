//! Follows each value through the visits to one production: where it may move, and what must wait
//! in a column for a later visit.
//!
//! A copy rule makes no value. Its target is another name for what it reads.
//!
//! ```text
//! L -> L1 NUM
//! visit 0:  step 0  visit 0 to L1, which gives L1.least
//!           step 1  NUM.value
//!           step 2  L.least = L1.least.min(NUM.value)
//! visit 1:  step 0  L1.min = L.min
//!           step 1  visit 1 to L1, which is given L1.min and gives L1.sum
//!           step 2  L.sum = L1.sum + NUM.value - L.min
//! ```
//!
//! `L1.least` is last read in the visit that defines it, so it is only a variable, and that read
//! may move it. `NUM.value` is live between the visits: visit 0 stores it and visit 1 loads it.
//! `L1.min` is `L.min`, which step 2 still needs, so the visit to `L1` may not move it.

use std::collections::HashMap;

use crate::analysis::{Schedule, Step};
use crate::model::{Grammar, ProductionId, Slot};

/// Where each value of one production is defined and last read.
pub struct Liveness {
    /// For the target of each copy rule, the slot that holds its value.
    copies: HashMap<Slot, Slot>,
    /// For each visit and each step, the values that it reads. One more step gives the results.
    reads: Vec<Vec<Vec<(Slot, bool)>>>,
    /// The visit in which each value appears.
    defined_in: HashMap<Slot, usize>,
    /// The last visit and step that read each value.
    last_read: HashMap<Slot, (usize, usize)>,
}

impl Liveness {
    pub fn new(grammar: &Grammar, schedule: &Schedule, id: ProductionId) -> Liveness {
        let production = &grammar.productions[id];
        let mut this = Liveness {
            copies: HashMap::new(),
            reads: Vec::new(),
            defined_in: HashMap::new(),
            last_read: HashMap::new(),
        };
        let visits = &schedule.visits[production.lhs()];
        for (visit_number, (visit, plan)) in visits.iter().zip(&schedule.plans[id]).enumerate() {
            for &attribute in &visit.inherited {
                this.defined_in.insert(Slot { at: 0, attribute }, visit_number);
            }
            let mut steps = vec![];
            for &step in plan {
                let mut reads = schedule.reads(grammar, id, step);
                if let Step::Rule(rule) = step
                    && grammar.is_copy(&production.rules[rule])
                    && let [(read, takes)] = &mut reads[..]
                {
                    this.copies.insert(production.rules[rule].target, this.value(*read));
                    *takes = false;
                } else {
                    for slot in schedule.defines(grammar, id, step) {
                        this.defined_in.insert(slot, visit_number);
                    }
                }
                steps.push(reads);
            }
            let results = visit.synthesized.iter().map(|&attribute| Slot { at: 0, attribute });
            steps.push(results.map(|slot| (slot, true)).collect());
            for (step, reads) in steps.iter_mut().enumerate() {
                for (slot, _) in reads {
                    *slot = this.value(*slot);
                    this.last_read.insert(*slot, (visit_number, step));
                }
            }
            this.reads.push(steps);
        }
        this
    }

    /// The slot that holds the value of `slot`: itself, unless it is a copy.
    pub fn value(&self, slot: Slot) -> Slot {
        self.copies.get(&slot).copied().unwrap_or(slot)
    }

    /// The values that a step reads, each with whether it takes the value.
    pub fn reads(&self, visit_number: usize, step: usize) -> &[(Slot, bool)] {
        &self.reads[visit_number][step]
    }

    /// Whether a read that takes its value is the last to need it.
    pub fn moves(&self, visit_number: usize, step: usize, read: usize) -> bool {
        let reads = self.reads(visit_number, step);
        let value = reads[read].0;
        let needs_it = |(other, &(slot, takes)): (usize, &(Slot, bool))| {
            slot == value && (other > read || !takes)
        };
        self.last_read[&value] == (visit_number, step) && !reads.iter().enumerate().any(needs_it)
    }

    /// The values that nothing reads after this step, and that it does not take.
    pub fn dying(&self, visit_number: usize, step: usize, defined: &[Slot]) -> Vec<Slot> {
        let reads = self.reads(visit_number, step);
        let is_moved = |value: &Slot| {
            (0..reads.len())
                .any(|read| reads[read] == (*value, true) && self.moves(visit_number, step, read))
        };
        let read = reads.iter().map(|&(slot, _)| slot);
        let finished =
            read.filter(|slot| self.last_read[slot] == (visit_number, step) && !is_moved(slot));
        let is_unread =
            |slot: &Slot| self.value(*slot) == *slot && !self.last_read.contains_key(slot);
        sorted(finished.chain(defined.iter().copied().filter(is_unread)).collect())
    }

    /// The values from earlier visits that this one reads.
    pub fn loads(&self, visit_number: usize) -> Vec<Slot> {
        let read = self.reads[visit_number].iter().flatten().map(|&(slot, _)| slot);
        sorted(read.filter(|slot| self.defined_in[slot] < visit_number).collect())
    }

    /// The values that this visit has, and a later one reads.
    pub fn stores(&self, visit_number: usize) -> Vec<Slot> {
        let new = self
            .defined_in
            .iter()
            .filter(|(_, visit)| **visit == visit_number)
            .map(|(&slot, _)| slot);
        let needed_later =
            |slot: &Slot| self.last_read.get(slot).is_some_and(|&(last, _)| last > visit_number);
        sorted(new.chain(self.loads(visit_number)).filter(needed_later).collect())
    }
}

fn sorted(mut slots: Vec<Slot>) -> Vec<Slot> {
    slots.sort_unstable();
    slots.dedup();
    slots
}
