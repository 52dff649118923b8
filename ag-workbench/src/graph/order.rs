//! The order in which a tree's instances are evaluated, or the cycle that leaves none.
//!
//! It is a topological sort by depth-first search: a vertex comes once all that it reads have come.
//! A read of a vertex that is still open closes a cycle, which is allowed only if it passes through
//! a `circular` attribute.

use attrgram_compiler::analysis::{Schedule, Step};

use super::build::Targets;
use super::model::{Graph, Side};
use super::shape::Shape;

/// An order of all the vertices of a graph.
pub struct Order {
    /// Whether it is the static schedule's.
    pub is_scheduled: bool,
    /// Those that can be evaluated, each after all that it reads, and then the others. On a cycle
    /// through a `circular` attribute, one read is of a later vertex: its value of the round before.
    pub sequence: Vec<usize>,
    /// How many can be evaluated. The others are on a cycle, or wait for one.
    pub evaluated: usize,
    /// For each vertex, its place in the sequence, from 1.
    pub numbers: Vec<usize>,
    /// One cycle, if there is any: each vertex is read by the next, and the last by the first.
    pub cycle: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    New,
    Open,
    Evaluated,
    Blocked,
}

impl Order {
    /// Keeps to `planned`, but puts what a vertex still lacks just before it.
    pub fn new(graph: &Graph, planned: Vec<usize>, is_scheduled: bool) -> Order {
        let count = graph.vertices.len();
        let mut states = vec![State::New; count];
        let mut sequence = vec![];
        let mut blocked = vec![];
        let mut cycle = vec![];
        let mut path: Vec<(usize, usize)> = vec![];
        // For each open vertex, how many on the path before it are circular.
        let mut circular_before = vec![0; count];
        for start in planned.into_iter().chain(0..count) {
            if states[start] == State::New {
                path.push((start, 0));
            }
            while let Some((vertex, done)) = path.pop() {
                states[vertex] = State::Open;
                let reads = &graph.vertices[vertex].reads;
                let circular =
                    circular_before[vertex] + usize::from(graph.vertices[vertex].is_circular);
                let is_iterated =
                    |read: usize| states[read] == State::Open && circular_before[read] < circular;
                if let Some(&read) = reads.get(done) {
                    path.push((vertex, done + 1));
                    if states[read] == State::New {
                        circular_before[read] = circular;
                        path.push((read, 0));
                    } else if states[read] == State::Open && !is_iterated(read) && cycle.is_empty()
                    {
                        let readers = path.iter().rev().map(|&(reader, _)| reader);
                        cycle.extend(readers.take_while(|&reader| reader != read).chain([read]));
                    }
                } else if reads
                    .iter()
                    .all(|&read| states[read] == State::Evaluated || is_iterated(read))
                {
                    states[vertex] = State::Evaluated;
                    sequence.push(vertex);
                } else {
                    states[vertex] = State::Blocked;
                    blocked.push(vertex);
                }
            }
        }
        Order::of_parts(is_scheduled, [sequence, blocked, cycle])
    }

    /// From the vertices that can be evaluated, the others, and the cycle.
    pub fn of_parts(is_scheduled: bool, [mut sequence, blocked, cycle]: [Vec<usize>; 3]) -> Order {
        let evaluated = sequence.len();
        sequence.extend(blocked);
        let mut numbers = vec![0; sequence.len()];
        sequence.iter().zip(1..).for_each(|(&vertex, number)| numbers[vertex] = number);
        Order { is_scheduled, sequence, evaluated, numbers, cycle }
    }

    /// A vertex's place in the sequence, if it can be evaluated.
    pub fn number(&self, vertex: usize) -> Option<usize> {
        Some(self.numbers[vertex]).filter(|&number| number <= self.evaluated)
    }

    /// Whether a read is the one that closes a cycle through a `circular` attribute.
    pub fn is_from_last_round(&self, reader: usize, read: usize) -> bool {
        (self.numbers[reader]..=self.evaluated).contains(&self.numbers[read])
    }
}

/// The vertices that the schedule defines, in its order.
pub fn follow(schedule: &Schedule, shape: &Shape, targets: &Targets) -> Vec<usize> {
    let plans = |application: usize| &schedule.plans[shape.applications[application].production];
    // Application 0 is the root's.
    let mut visits: Vec<_> = plans(0).iter().rev().map(|steps| (0, steps.iter())).collect();
    let mut order = vec![];
    while let Some((application, steps)) = visits.last_mut() {
        match steps.next() {
            Some(&Step::Rule(rule)) => order.extend(targets[*application][rule]),
            Some(&Step::Visit { at, number }) => {
                let holder = &shape.holders[shape.applications[*application].holders[at]];
                let visit = |child| Some((child, plans(child).get(number)?.iter()));
                visits.extend(holder.expansion.and_then(visit));
            }
            None => _ = visits.pop(),
        }
    }
    order
}

/// The vertices as a walk from the left meets them: the inherited ones on the way down, and the
/// others on the way up. That is the order in which the actions of a definition run.
pub fn walk(graph: &Graph) -> Vec<usize> {
    let at = |node: usize, is_entering: bool| {
        let vertices = graph.nodes[node].vertices.iter().copied();
        vertices.filter(move |&id| (graph.vertices[id].side == Side::Inherited) == is_entering)
    };
    let mut order = vec![];
    let mut open = vec![];
    for (id, node) in graph.nodes.iter().enumerate() {
        while let Some(left) = open.pop_if(|top| Some(*top) != node.parent) {
            order.extend(at(left, false));
        }
        order.extend(at(id, true));
        open.push(id);
    }
    order.extend(open.into_iter().rev().flat_map(|left| at(left, false)));
    order
}
