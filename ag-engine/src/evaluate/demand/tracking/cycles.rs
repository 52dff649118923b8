//! Fixed points.
//!
//! Most iterations meet no cycle, and their instances are vertices like any other. In one that does,
//! values support each other: `x = {1} ∪ y` and `y = x` would keep the 1 after it is taken out. So its
//! instances are joined by a vertex of their own, and are all forgotten if any is queued.

use foldhash::HashSet;

use super::graph::{COMPUTED, Graph, IN_CYCLE, Kind, RUNNING, grown};
use super::{Engine, Evaluator, Key};
use crate::evaluate::Entry;

/// What an iteration has done so far.
#[derive(Clone, Default)]
pub struct Iteration {
    members: Vec<u32>,
    /// Those of early rounds too, which may have led it to this fixed point.
    reads: Vec<u32>,
    has_cycle: bool,
}

impl Engine {
    /// As [`Engine::iterate`].
    pub fn track_iteration<T>(
        &self,
        evaluator: &dyn Evaluator,
        (group, is_circular): (usize, bool),
        entry: &Entry<T>,
        key: Key,
    ) -> Option<u32> {
        let is_outermost = !self.is_iterating(group);
        self.graph.borrow_mut().note_entry(group, key);
        let version = self.iterate(evaluator, (group, is_circular), entry, key);
        if is_outermost {
            self.graph.borrow_mut().end_iteration(group);
        }
        version
    }
}

impl Graph {
    fn note_entry(&mut self, group: usize, key: Key) {
        let vertex = self.vertex(Kind::Instance, key);
        let is_running = self.at(vertex).is(RUNNING);
        grown(&mut self.iterations, group, Iteration::default()).has_cycle |= is_running;
    }

    /// Notes that a rule has run in an iteration.
    pub(super) fn note_member(&mut self, group: usize, vertex: u32, first_read: usize) {
        let iteration = &mut self.iterations[group];
        iteration.members.push(vertex);
        iteration.reads.extend(&self.reads[first_read..]);
    }

    fn end_iteration(&mut self, group: usize) {
        let iteration = &mut self.iterations[group];
        if !iteration.has_cycle {
            iteration.members.clear();
            iteration.reads.clear();
            return;
        }
        let Iteration { mut members, reads, .. } = std::mem::take(iteration);
        let mut seen = HashSet::default();
        members.retain(|&member| seen.insert(member));
        let cycle = self.add_anonymous(Kind::Cycle);
        self.at(cycle).first_edge = self.next_edge();
        self.at(cycle).set(COMPUTED, true);
        let mut height = 0;
        for read in reads.into_iter().filter(|&read| seen.insert(read)) {
            height = height.max(self.at(read).height);
            self.connect(read, cycle);
        }
        self.at(cycle).height = height + 1;
        for member in members {
            self.connect(cycle, member);
            self.at(member).height = height + 2;
            self.at(member).set(IN_CYCLE, true);
            self.cycles.insert(member, cycle);
        }
    }

    /// Takes a cycle apart, and gives its instances in the order in which they were first computed.
    pub(super) fn dissolve(&mut self, cycle: u32) -> Vec<u32> {
        let mut members = Vec::from_iter(self.readers(cycle));
        members.reverse();
        for &member in &members {
            self.cycles.remove(&member);
            self.at(member).set(IN_CYCLE, false);
        }
        members
    }

    /// Queues the cycle that a vertex is in, and tells whether there is one.
    pub(super) fn requeue_in_cycle(&mut self, vertex: u32) -> bool {
        let is_in_cycle = self.at(vertex).is(IN_CYCLE);
        if is_in_cycle {
            self.enqueue(vertex);
        }
        is_in_cycle
    }
}
