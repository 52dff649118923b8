//! Iterates a group of attributes to their fixed point, with a worklist.
//!
//! Each instance is first computed where it is read, depth first; a circular one that is asked for
//! again gives its value so far. Readers are noted, and only those of a value that then changes are
//! computed again. Take two circular sets that start empty, `x = {1} ∪ y` and `y = {2} ∪ x`, and
//! read `x`:
//!
//! ```text
//! rule   reads        gives     worklist
//! x      y, which is new, so:
//!   y    x = {}       {2}
//! x      y = {2}      {1, 2}    y           x has changed, and y had read it
//! y      x = {1, 2}   {1, 2}    x           y has changed, and x had read it
//! x      y = {1, 2}   {1, 2}                no change
//! ```
//!
//! All values stay provisional until the worklist is empty, and become final together. Each rule then
//! runs once more, so that only final values cause diagnostics.
//!
//! The solver knows no types. It names a value by its *version*, an index into the attribute's memo,
//! and has generated code do each [`Job`].

use std::cell::Cell;
use std::cmp::Reverse;

use super::memo::{FAILED, Job};
use super::survey::Progress;
use super::worklist::{Instance, Kind, NONE, Solver};
use super::{Engine, Entry, Evaluator, Key};
use crate::values::Trial;

impl Engine {
    /// The version of an instance that has no final value yet.
    pub fn iterate<T>(
        &self,
        evaluator: &dyn Evaluator,
        (group, is_circular): (usize, bool),
        entry: &Entry<T>,
        key: Key,
    ) -> Option<u32> {
        if entry.state.get() == FAILED {
            return None;
        }
        let kind = if is_circular { Kind::Circular } else { Kind::Plain };
        self.solvers[group].read(evaluator, &entry.state, key, kind)
    }

    /// For each group of attributes, the rules that its iterations have run.
    pub fn histories(&self) -> Vec<Vec<Trial>> {
        self.solvers.iter().map(|solver| solver.history.borrow().clone()).collect()
    }
}

impl Solver {
    /// Surveys a site of a collection now, and again whenever something that it read changes.
    pub fn survey(&self, evaluator: &dyn Evaluator, key: Key) -> Option<()> {
        let id = self.state.borrow_mut().add(key, Kind::Survey);
        self.compute(evaluator, id)
    }

    /// The version of an instance. The outermost read of a group iterates it to the end.
    fn read(
        &self,
        evaluator: &dyn Evaluator,
        number: &Cell<u32>,
        key: Key,
        kind: Kind,
    ) -> Option<u32> {
        if self.is_active.replace(true) {
            return self.provisional(evaluator, number, key, kind);
        }
        let engine = evaluator.engine();
        let solve = || loop {
            let version = self.provisional(evaluator, number, key, kind);
            if version.is_none() {
                engine.carry_on(evaluator)?;
            }
            if self.state.borrow().queue.is_empty() {
                return Some(version);
            }
            while let Some(id) = self.next() {
                if self.compute(evaluator, id).is_none() {
                    engine.carry_on(evaluator)?;
                }
            }
        };
        let solved = solve();
        self.is_active.set(false);
        self.iterations.update(|count| count.wrapping_add(1));
        self.settle(evaluator, solved.is_some())?;
        solved?
    }

    /// Ends an iteration. If it is solved, the values become final, and their rules report.
    fn settle(&self, evaluator: &dyn Evaluator, is_solved: bool) -> Option<()> {
        let engine = evaluator.engine();
        let all = std::mem::take(&mut self.state.borrow_mut().instances);
        self.state.borrow_mut().reset(Vec::new());
        let surveys = || all.iter().filter(|instance| instance.kind == Kind::Survey);
        let instances = || all.iter().filter(|instance| instance.kind != Kind::Survey);
        // Any instance may lack an item that a failed site would have added.
        let lacks_items = surveys().any(|survey| survey.is_spoiled);
        let is_whole = is_solved && !lacks_items;
        if engine.is_tolerant && !is_whole {
            for survey in surveys() {
                engine.surveys[survey.key.attribute as usize].progress.set(Progress::Failed);
            }
        }
        let is_sound = |instance: &Instance| is_whole && !instance.is_spoiled;
        let is_final = |instance: &Instance| is_sound(instance) && instance.is_valid;
        for instance in instances() {
            let job = match is_final(instance) {
                true => Job::Settle(instance.version),
                false if engine.is_tolerant && !is_sound(instance) => Job::Spoil,
                false => Job::Settle(NONE),
            };
            evaluator.perform(instance.key, job);
        }
        for instance in instances().filter(|instance| is_final(instance)) {
            if engine.as_final(|| evaluator.perform(instance.key, Job::Report)).is_none() {
                engine.carry_on(evaluator)?;
            }
        }
        self.state.borrow_mut().reset(all);
        is_whole.then_some(())
    }

    /// The version so far, which is computed first if there is none. Notes who read it.
    fn provisional(
        &self,
        evaluator: &dyn Evaluator,
        number: &Cell<u32>,
        key: Key,
        kind: Kind,
    ) -> Option<u32> {
        let is_new = number.get() == 0;
        if is_new {
            number.set(self.state.borrow_mut().add(key, kind) + 1);
        }
        let id = number.get() - 1;
        if is_new && kind == Kind::Circular {
            let Some(start) = evaluator.perform(key, Job::Start) else {
                self.state.borrow_mut().spoil(id);
                return None;
            };
            self.state.borrow_mut().instances[id as usize].version = start;
            self.compute(evaluator, id)?;
        }
        while kind == Kind::Plain && !self.state.borrow().is_current(id) {
            self.compute(evaluator, id)?;
        }
        let mut state = self.state.borrow_mut();
        if state.instances[id as usize].is_spoiled {
            return None;
        }
        state.note_read(id);
        Some(state.instances[id as usize].version)
    }

    fn next(&self) -> Option<u32> {
        let mut state = self.state.borrow_mut();
        let Reverse((round, order, id)) = state.queue.pop()?;
        state.position = (round, order);
        state.instances[id as usize].is_queued = false;
        Some(id)
    }

    /// Runs the rule of an instance, and queues its readers if a circular value has changed.
    fn compute(&self, evaluator: &dyn Evaluator, id: u32) -> Option<()> {
        let engine = evaluator.engine();
        let mut state = self.state.borrow_mut();
        if state.instances[id as usize].is_spoiled {
            return None;
        }
        let depth = state.open_circular;
        let outer = state.current.replace(id);
        let instance = &mut state.instances[id as usize];
        let key = instance.key;
        let kind = instance.kind;
        let known = instance.version;
        if std::mem::replace(&mut instance.opened_at, depth) == depth {
            return engine.cycle(key);
        }
        instance.is_valid = true;
        state.open_circular += u32::from(kind == Kind::Circular);
        drop(state);

        let version = engine.with_provisional(true, || match kind {
            Kind::Survey => engine.survey_site(evaluator, key).map(|()| known),
            _ => engine.run(key, || evaluator.perform(key, Job::Compute(known))),
        });
        let mut state = self.state.borrow_mut();
        state.open_circular = depth;
        state.current = outer;
        let Some(version) = version else {
            state.spoil(id);
            return if kind == Kind::Survey { None } else { engine.propagate_failure(key) };
        };
        state.assign_order(id);
        if engine.keep && kind != Kind::Survey {
            self.record(key, state.position, known, version);
        }
        let instance = &mut state.instances[id as usize];
        instance.version = version;
        instance.opened_at = NONE;
        if kind == Kind::Circular && version != known {
            let limit = engine.plan.limits.rounds;
            if instance.changes == limit {
                let problem = format!("does not settle: it has changed {limit} times");
                state.spoil(id);
                return engine.exceed(key, problem, "rounds");
            }
            instance.changes += 1;
            let mut readers = Vec::new();
            state.take_readers(id, &mut readers);
            state.invalidate(readers);
        }
        Some(())
    }
}
