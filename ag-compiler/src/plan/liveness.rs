//! Follows each value through the visits to one production: where it may move, and what must wait
//! in a column for a later visit.
//!
//! A copy rule makes no value. Its target is another name for what it reads.

use std::collections::HashMap;

use crate::analysis::{Schedule, Step};
use crate::model::{Grammar, ProductionId, Slot};

pub struct Liveness {
    copies: HashMap<Slot, Slot>,
    /// For each visit and each step, the values that it reads. One more step gives the results.
    reads: Vec<Vec<Vec<(Slot, bool)>>>,
    /// The visit in which each value appears.
    born: HashMap<Slot, usize>,
    /// The last visit and step that read each value.
    last: HashMap<Slot, (usize, usize)>,
}

impl Liveness {
    pub fn new(grammar: &Grammar, schedule: &Schedule, id: ProductionId) -> Liveness {
        let production = &grammar.productions[id];
        let (copies, reads, born, last) = Default::default();
        let mut this = Liveness { copies, reads, born, last };
        for (phase, (visit, plan)) in
            schedule.visits[production.lhs()].iter().zip(&schedule.plans[id]).enumerate()
        {
            this.born.extend(
                visit.inherited.iter().map(|&attribute| (Slot { at: 0, attribute }, phase)),
            );
            let mut steps = vec![];
            for &step in plan {
                let mut reads = schedule.reads(grammar, id, step);
                match (step, &mut reads[..]) {
                    (Step::Rule(rule), [(read, takes)])
                        if grammar.is_copy(&production.rules[rule]) =>
                    {
                        this.copies.insert(production.rules[rule].target, this.value(*read));
                        *takes = false;
                    }
                    _ => this.born.extend(
                        schedule.defines(grammar, id, step).into_iter().map(|slot| (slot, phase)),
                    ),
                }
                steps.push(reads);
            }
            steps.push(
                visit
                    .synthesized
                    .iter()
                    .map(|&attribute| (Slot { at: 0, attribute }, true))
                    .collect(),
            );
            for (step, reads) in steps.iter_mut().enumerate() {
                for (slot, _) in reads {
                    *slot = this.value(*slot);
                    this.last.insert(*slot, (phase, step));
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
    pub fn reads(&self, phase: usize, step: usize) -> &[(Slot, bool)] {
        &self.reads[phase][step]
    }

    /// Whether a read that takes its value is the last to need it.
    pub fn moves(&self, phase: usize, step: usize, read: usize) -> bool {
        let reads = self.reads(phase, step);
        let value = reads[read].0;
        let needs_it = |(other, &(slot, takes)): (usize, &(Slot, bool))| {
            slot == value && (other > read || !takes)
        };
        self.last[&value] == (phase, step) && !reads.iter().enumerate().any(needs_it)
    }

    /// The values that nothing reads after this step, and that it does not take.
    pub fn dying(&self, phase: usize, step: usize, defined: &[Slot]) -> Vec<Slot> {
        let reads = self.reads(phase, step);
        let is_moved = |value: &Slot| {
            (0..reads.len())
                .any(|read| reads[read] == (*value, true) && self.moves(phase, step, read))
        };
        let read = reads.iter().map(|&(slot, _)| slot);
        let finished = read.filter(|slot| self.last[slot] == (phase, step) && !is_moved(slot));
        let is_unread = |slot: &Slot| self.value(*slot) == *slot && !self.last.contains_key(slot);
        sorted(finished.chain(defined.iter().copied().filter(is_unread)).collect())
    }

    /// The values from earlier visits that this one reads.
    pub fn loads(&self, phase: usize) -> Vec<Slot> {
        let read = self.reads[phase].iter().flatten().map(|&(slot, _)| slot);
        sorted(read.filter(|slot| self.born[slot] < phase).collect())
    }

    /// The values that this visit has, and a later one reads.
    pub fn stores(&self, phase: usize) -> Vec<Slot> {
        let new = self.born.iter().filter(|(_, born)| **born == phase).map(|(&slot, _)| slot);
        let needed_later = |slot: &Slot| self.last.get(slot).is_some_and(|&(last, _)| last > phase);
        sorted(new.chain(self.loads(phase)).filter(needed_later).collect())
    }
}

fn sorted(mut slots: Vec<Slot>) -> Vec<Slot> {
    slots.sort_unstable();
    slots.dedup();
    slots
}
