//! The state of an iteration: its instances, who read each, and which are to be computed again.
//! `solver.rs` runs it, and has an example.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::key::Key;
use crate::values::Trial;

/// No version, instance or place in the order.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// It is computed again whenever something that it read changes.
    Circular,
    /// It is forgotten then, and computed when it is next read.
    Plain,
    /// A check that may contribute. The key has the collection as its attribute, and the site as its index.
    Survey,
}

pub(super) struct Instance {
    pub key: Key,
    pub kind: Kind,
    /// Its latest value, as an index among the provisional values in its memo.
    pub version: u32,
    /// Its value agrees with all that it read. Only a plain instance can lack that for long.
    pub is_valid: bool,
    pub is_queued: bool,
    /// Its rule has failed, or it has read one that is spoiled.
    pub is_spoiled: bool,
    /// While a plain instance is computed: how many circular ones were open when it began. It may
    /// be entered again by way of another circular one.
    pub opened_at: u32,
    /// Instances are numbered as they are first finished, so most come after what they read.
    pub order: u32,
    pub changes: u32,
    /// The latest of those that have read it, as an index into `State::reads`.
    last_read: u32,
}

#[derive(Default)]
pub(super) struct State {
    pub instances: Vec<Instance>,
    /// Each has a reader, and the read of the same instance before it.
    reads: Vec<(u32, u32)>,
    /// The instance whose rule is running.
    pub current: Option<u32>,
    /// How many circular instances are being computed.
    pub open_circular: u32,
    /// How many instances have their `order`.
    pub finished: u32,
    /// By round and order.
    pub queue: BinaryHeap<Reverse<(u64, u32, u32)>>,
    /// The round and order of the instance that was last taken from the queue.
    pub position: (u64, u32),
}

/// The iteration of one group of attributes.
#[derive(Default)]
pub(super) struct Solver {
    pub is_active: Cell<bool>,
    pub state: RefCell<State>,
    /// How many iterations have ended.
    pub iterations: Cell<u32>,
    /// What each has done, if the evaluation keeps every value.
    pub history: RefCell<Vec<Trial>>,
}

impl Solver {
    pub fn is_active(&self) -> bool {
        self.is_active.get()
    }

    /// The instance whose rule is running.
    pub fn current(&self) -> Option<u32> {
        self.state.borrow().current
    }

    /// Notes that the rule of an instance has run, at this position of the queue.
    pub fn record(&self, key: Key, position: (u64, u32), before: u32, after: u32) {
        // Nothing is ever queued at the position that the first pass has.
        let round = if position == (0, 0) { 0 } else { position.0 as u32 + 1 };
        self.history.borrow_mut().push(Trial {
            attribute: key.attribute,
            node: key.node,
            call: key.index,
            iteration: self.iterations.get(),
            round,
            before: (before != NONE).then_some(before),
            after,
        });
    }

    /// Something that an instance depends on has changed.
    pub fn invalidate(&self, id: u32) {
        self.state.borrow_mut().invalidate(vec![id]);
    }
}

impl State {
    pub fn add(&mut self, key: Key, kind: Kind) -> u32 {
        self.instances.push(Instance {
            key,
            kind,
            version: NONE,
            is_valid: false,
            is_queued: false,
            is_spoiled: false,
            opened_at: NONE,
            order: NONE,
            changes: 0,
            last_read: NONE,
        });
        self.instances.len() as u32 - 1
    }

    /// Makes it as new, but keeps its memory, since most iterations are short and there are many.
    pub fn reset(&mut self, mut instances: Vec<Instance>) {
        let mut reads = std::mem::take(&mut self.reads);
        instances.clear();
        reads.clear();
        *self = State { instances, reads, ..State::default() };
    }

    /// Notes that the running rule has read an instance.
    pub fn note_read(&mut self, id: u32) {
        let Some(reader) = self.current else { return };
        let last = &mut self.instances[id as usize].last_read;
        if self.reads.get(*last as usize).is_none_or(|&(own, _)| own != reader) {
            self.reads.push((reader, *last));
            *last = self.reads.len() as u32 - 1;
        }
    }

    /// Moves the readers of an instance to the end of a list, in the order of their reads.
    pub fn take_readers(&mut self, id: u32, list: &mut Vec<u32>) {
        let first = list.len();
        let mut read = std::mem::replace(&mut self.instances[id as usize].last_read, NONE);
        while let Some(&(reader, earlier)) = self.reads.get(read as usize) {
            list.push(reader);
            read = earlier;
        }
        list[first..].reverse();
    }

    /// Whether a plain instance has a value that can be read.
    pub fn is_current(&self, id: u32) -> bool {
        let instance = &self.instances[id as usize];
        instance.is_valid && instance.opened_at == NONE
    }

    /// An instance's place in the order of each round.
    pub fn assign_order(&mut self, id: u32) -> u32 {
        let order = &mut self.instances[id as usize].order;
        if *order == NONE {
            *order = self.finished;
            self.finished += 1;
        }
        *order
    }

    /// Spoils an instance, and all that have read it.
    pub fn spoil(&mut self, id: u32) {
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            self.instances[id as usize].is_spoiled = true;
            self.take_readers(id, &mut pending);
        }
    }

    /// Queues these instances. A plain one is forgotten instead, and its readers take its place.
    pub fn invalidate(&mut self, mut pending: Vec<u32>) {
        while let Some(id) = pending.pop() {
            let instance = &mut self.instances[id as usize];
            if instance.kind == Kind::Plain {
                instance.is_valid = false;
                self.take_readers(id, &mut pending);
            } else if !instance.is_queued {
                instance.is_queued = true;
                let order = self.assign_order(id);
                let (round, now) = self.position;
                // If this round has gone past it, it waits for the next.
                let round = if order <= now { round + 1 } else { round };
                self.queue.push(Reverse((round, order, id)));
            }
        }
    }
}
