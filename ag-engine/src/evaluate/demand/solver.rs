//! Iterates a group of attributes to their fixed point.
//!
//! Each instance is first computed where it is read, depth first; a circular one that is asked for
//! again gives its value so far. Readers are noted, and only those of a value that then changes are
//! computed again. All values stay provisional until nothing changes, and settle together.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use super::memo::Job;
use super::{Engine, Entry, Evaluator, Key};

/// No version, instance or place in the order.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// It is computed again whenever something that it read changes.
    Circular,
    /// It is forgotten then, and computed when it is next read.
    Plain,
    /// A check that may contribute. The key has the collection as its attribute, and the site as its index.
    Survey,
}

struct Instance {
    key: Key,
    kind: Kind,
    version: u32,
    /// Its value agrees with all that it read. Only a plain instance can lack that for long.
    is_valid: bool,
    is_queued: bool,
    /// While a plain instance is computed: how many circular ones were open when it began. It may
    /// be entered again by way of another circular one.
    opened_at: u32,
    /// Instances are numbered as they are first finished, so most come after what they read.
    order: u32,
    changes: u32,
    readers: Vec<u32>,
}

#[derive(Default)]
struct State {
    instances: Vec<Instance>,
    /// The instance whose rule is running.
    current: Option<u32>,
    open_circular: u32,
    finished: u32,
    /// By round and order.
    queue: BinaryHeap<Reverse<(u64, u32, u32)>>,
    position: (u64, u32),
}

#[derive(Default)]
pub(super) struct Solver {
    is_active: Cell<bool>,
    state: RefCell<State>,
}

impl Engine {
    /// The version of an instance that has no final value yet.
    pub fn iterate<T>(
        &self,
        evaluator: &dyn Evaluator,
        (group, is_circular): (usize, bool),
        entry: &Entry<T>,
        key: Key,
    ) -> Option<u32> {
        let kind = if is_circular { Kind::Circular } else { Kind::Plain };
        self.solvers[group].read(evaluator, &entry.state, key, kind)
    }
}

impl Solver {
    pub fn is_active(&self) -> bool {
        self.is_active.get()
    }

    /// The instance whose rule is running.
    pub fn current(&self) -> Option<u32> {
        self.state.borrow().current
    }

    /// Something that an instance depends on has changed.
    pub fn disturb(&self, id: u32) {
        self.state.borrow_mut().disturb(vec![id]);
    }

    /// Surveys a site of a collection now, and again whenever something that it read changes.
    pub fn survey(&self, evaluator: &dyn Evaluator, key: Key) -> Option<()> {
        let id = self.state.borrow_mut().add(key, Kind::Survey);
        self.compute(evaluator, id)
    }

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
        let solve = || loop {
            let version = self.provisional(evaluator, number, key, kind)?;
            if self.state.borrow().queue.is_empty() {
                return Some(version);
            }
            while let Some(id) = self.next() {
                self.compute(evaluator, id)?;
            }
        };
        let version = solve();
        self.is_active.set(false);
        let mut instances = self.state.take().instances;
        instances.retain(|instance| instance.kind != Kind::Survey);
        for instance in &instances {
            let is_final = version.is_some() && instance.is_valid;
            evaluator
                .perform(instance.key, Job::Settle(if is_final { instance.version } else { NONE }));
        }
        for instance in instances.iter().filter(|instance| version.is_some() && instance.is_valid) {
            evaluator.engine().as_final(|| evaluator.perform(instance.key, Job::Report))?;
        }
        version
    }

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
            let start = evaluator.perform(key, Job::Start)?;
            self.state.borrow_mut().instances[id as usize].version = start;
            self.compute(evaluator, id)?;
        }
        while kind == Kind::Plain && !self.state.borrow().is_current(id) {
            self.compute(evaluator, id)?;
        }
        let State { instances, current, .. } = &mut *self.state.borrow_mut();
        let instance = &mut instances[id as usize];
        instance.readers.extend(current.filter(|reader| instance.readers.last() != Some(reader)));
        Some(instance.version)
    }

    fn next(&self) -> Option<u32> {
        let mut state = self.state.borrow_mut();
        let Reverse((round, order, id)) = state.queue.pop()?;
        state.position = (round, order);
        state.instances[id as usize].is_queued = false;
        Some(id)
    }

    fn compute(&self, evaluator: &dyn Evaluator, id: u32) -> Option<()> {
        let engine = evaluator.engine();
        let mut state = self.state.borrow_mut();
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
        let Some(version) = version else {
            return if kind == Kind::Survey { None } else { engine.pass(key) };
        };

        let mut state = self.state.borrow_mut();
        state.open_circular = depth;
        state.current = outer;
        state.place(id);
        let instance = &mut state.instances[id as usize];
        instance.version = version;
        instance.opened_at = NONE;
        if kind == Kind::Circular && version != known {
            let limit = engine.plan.limits.rounds;
            if instance.changes == limit {
                let problem = format!("does not settle: it has changed {limit} times");
                return engine.exceed(key, problem, "rounds");
            }
            instance.changes += 1;
            let readers = std::mem::take(&mut instance.readers);
            state.disturb(readers);
        }
        Some(())
    }
}

impl State {
    fn add(&mut self, key: Key, kind: Kind) -> u32 {
        self.instances.push(Instance {
            key,
            kind,
            version: NONE,
            is_valid: false,
            is_queued: false,
            opened_at: NONE,
            order: NONE,
            changes: 0,
            readers: Vec::new(),
        });
        self.instances.len() as u32 - 1
    }

    /// Whether a plain instance has a value that can be read.
    fn is_current(&self, id: u32) -> bool {
        let instance = &self.instances[id as usize];
        instance.is_valid && instance.opened_at == NONE
    }

    /// An instance's place in the order of each round.
    fn place(&mut self, id: u32) -> u32 {
        let order = &mut self.instances[id as usize].order;
        if *order == NONE {
            *order = self.finished;
            self.finished += 1;
        }
        *order
    }

    fn disturb(&mut self, mut pending: Vec<u32>) {
        while let Some(id) = pending.pop() {
            let instance = &mut self.instances[id as usize];
            if instance.kind == Kind::Plain {
                instance.is_valid = false;
                pending.append(&mut instance.readers);
            } else if !std::mem::replace(&mut instance.is_queued, true) {
                let order = self.place(id);
                let (round, now) = self.position;
                self.queue.push(Reverse((round + u64::from(order <= now), order, id)));
            }
        }
    }
}
