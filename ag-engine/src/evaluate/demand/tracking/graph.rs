//! Who read what.
//!
//! Edges are only ever appended, and each vertex has a linked list of those to its readers. When a
//! rule runs again it does not look for its old edges: they are outdated by lying before its new ones.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::{HashMap, HashSet};

use super::collections::Collections;
use super::cycles::Iteration;
use crate::evaluate::Key;
use crate::evaluate::findings::Found;
use crate::tree::labels::{FIRST_COMPUTED, dense_index};

pub(super) const NONE: u32 = u32::MAX;
/// The vertices and edges that a graph may gain, besides as many as it had at first.
const SLACK: usize = 1 << 14;

// The flags of a vertex.
/// Its rule has run, and it has not been forgotten since.
pub(super) const COMPUTED: u16 = 1;
pub(super) const QUEUED: u16 = 1 << 1;
pub(super) const RUNNING: u16 = 1 << 2;
/// It is in the list of the node at which its rule runs.
pub(super) const HOSTED: u16 = 1 << 3;
/// It exists even if nothing reads it.
pub(super) const MANDATORY: u16 = 1 << 4;
pub(super) const IN_CYCLE: u16 = 1 << 5;
/// It reads a context from an ancestor, past the nodes between.
pub(super) const JUMPS: u16 = 1 << 6;
/// It is a site whose check has failed.
pub(super) const FAILED: u16 = 1 << 7;
pub(super) const REPORTS: u16 = 1 << 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Instance,
    /// A check, as it runs to find out what it adds to one collection.
    Site,
    /// It has no rule, and stands for something that rules read, such as the text of a node.
    Source,
    /// It has read all that the instances of a fixed point did, and they have read it.
    Cycle,
}

pub(super) struct Vertex {
    pub key: Key,
    pub kind: Kind,
    flags: u16,
    pub height: u32,
    /// The edges to it as a reader count from this one on.
    pub first_edge: u32,
    /// The newest edge to one of its readers.
    last_edge: u32,
    next_hosted: u32,
}

impl Vertex {
    pub fn is(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    pub fn set(&mut self, flag: u16, is_on: bool) {
        self.flags = if is_on { self.flags | flag } else { self.flags & !flag };
    }
}

#[derive(Clone, Copy)]
struct Edge {
    reader: u32,
    /// The edge before it from the same vertex.
    earlier: u32,
}

/// What a rule can see of a node, beyond its tokens and children.
#[derive(Clone, Copy)]
pub enum Aspect {
    /// All the text under it.
    Text,
    /// Its span, line and column.
    Position,
    /// The name of its file.
    File,
}

impl Aspect {
    /// Which of a node's sources stands for it. A file is part of a position.
    fn index(self) -> usize {
        match self {
            Aspect::Text => 0,
            Aspect::Position | Aspect::File => 1,
        }
    }
}

/// The vertices of one node.
#[derive(Clone, Copy)]
struct Host {
    /// The first of those whose rules run at it.
    first: u32,
    /// Those of its text and its position.
    sources: [u32; 2],
}

const NO_HOST: Host = Host { first: NONE, sources: [NONE; 2] };

#[derive(Default)]
pub struct Graph {
    pub(super) vertices: Vec<Vertex>,
    edges: Vec<Edge>,
    /// By attribute, and by the index in its memo.
    numbers: Vec<Vec<u32>>,
    /// Those of the parsed nodes, and those of the computed ones.
    hosts: [Vec<Host>; 2],
    /// Heights and vertices, the lowest first.
    pub(super) queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// The vertex whose rule is running.
    pub(super) current: Option<u32>,
    /// What the running rules have read so far, the outermost's first.
    pub(super) reads: Vec<u32>,
    /// By group of attributes.
    pub(super) iterations: Vec<Iteration>,
    /// By instance in a cycle: the vertex of that.
    pub(super) cycles: HashMap<u32, u32>,
    pub(super) collections: Collections,
    pub(super) findings: HashMap<u32, Vec<Found>>,
    /// It is read by each rule that must run again after any edit.
    pub(super) anything: Option<u32>,
    /// Whether what is asked for from outside a rule is mandatory.
    pub(super) is_sweeping: bool,
    pub(super) is_updating: bool,
    pub(super) has_jumps: bool,
    /// How many edits it has had.
    pub(super) edits: u32,
    pub(super) first_size: usize,
    /// How many rules have run and heights have risen, in this update.
    pub(super) work: usize,
    pub(in crate::evaluate) is_lost: bool,
}

/// The element at an index, which is added if need be.
pub(super) fn grown<T: Clone>(all: &mut Vec<T>, index: usize, filler: T) -> &mut T {
    if index >= all.len() {
        all.resize(index + 1, filler);
    }
    &mut all[index]
}

/// A link in a list, unless that ends here.
fn link(number: u32) -> Option<u32> {
    (number != NONE).then_some(number)
}

impl Graph {
    pub(super) fn size(&self) -> usize {
        self.vertices.len() + self.edges.len()
    }

    pub(super) fn is_mostly_garbage(&self) -> bool {
        self.size() > 2 * self.first_size + SLACK
    }

    /// Whether this update has cost more than a new evaluation would.
    pub(super) fn is_overworked(&self) -> bool {
        self.work > self.first_size + SLACK
    }

    /// Whether the running rules alone have read more than a new evaluation would.
    #[inline]
    pub(super) fn has_read_too_much(&self) -> bool {
        self.reads.len() > self.first_size + SLACK
    }

    #[inline]
    pub(super) fn at(&mut self, vertex: u32) -> &mut Vertex {
        &mut self.vertices[vertex as usize]
    }

    pub(super) fn next_edge(&self) -> u32 {
        self.edges.len() as u32
    }

    pub(super) fn add(&mut self, kind: Kind, key: Key) -> u32 {
        let [first_edge, last_edge, next_hosted] = [NONE; 3];
        self.vertices.push(Vertex {
            key,
            kind,
            flags: 0,
            height: 0,
            first_edge,
            last_edge,
            next_hosted,
        });
        self.vertices.len() as u32 - 1
    }

    /// A vertex that is no instance.
    pub(super) fn add_anonymous(&mut self, kind: Kind) -> u32 {
        self.add(kind, Key { attribute: NONE, node: NONE, index: NONE })
    }

    /// The vertex with a key, which is made if there is none.
    #[inline]
    pub(super) fn vertex(&mut self, kind: Kind, key: Key) -> u32 {
        let column = self.numbers.get(key.attribute as usize);
        match column.and_then(|column| column.get(key.index as usize)) {
            Some(&vertex) if vertex != NONE => vertex,
            _ => {
                let vertex = self.add(kind, key);
                let column = grown(&mut self.numbers, key.attribute as usize, Vec::new());
                *grown(column, key.index as usize, NONE) = vertex;
                vertex
            }
        }
    }

    /// The vertex for an aspect of a node.
    pub(super) fn source(&mut self, node: u32, aspect: Aspect) -> u32 {
        let which = aspect.index();
        if self.host(node).sources[which] == NONE {
            self.host(node).sources[which] = self.add_anonymous(Kind::Source);
        }
        self.host(node).sources[which]
    }

    fn host(&mut self, node: u32) -> &mut Host {
        let hosts = &mut self.hosts[usize::from(node >= FIRST_COMPUTED)];
        grown(hosts, dense_index(node % FIRST_COMPUTED), NO_HOST)
    }

    /// Notes that a vertex's rule runs at a node.
    #[inline]
    pub(super) fn add_to_host(&mut self, vertex: u32, node: u32) {
        if node != NONE && !self.at(vertex).is(HOSTED) {
            self.at(vertex).next_hosted = std::mem::replace(&mut self.host(node).first, vertex);
            self.at(vertex).set(HOSTED, true);
        }
    }

    /// The vertices whose rules run at a node.
    pub(super) fn hosted(&mut self, node: u32) -> Vec<u32> {
        let first = link(self.host(node).first);
        let next = |&vertex: &u32| link(self.vertices[vertex as usize].next_hosted);
        std::iter::successors(first, next).collect()
    }

    /// Queues them all. Each finds its host again when it runs, which may be another.
    pub(super) fn enqueue_hosted(&mut self, node: u32) {
        for vertex in self.hosted(node) {
            self.at(vertex).set(HOSTED, false);
            self.enqueue(vertex);
        }
        self.host(node).first = NONE;
    }

    /// Queues whoever read an aspect of a node.
    pub(super) fn enqueue_viewers(&mut self, node: u32, aspect: Aspect) {
        match self.host(node).sources[aspect.index()] {
            NONE => {}
            source => self.enqueue_readers(source, NONE),
        }
    }

    /// Notes that `reader` has read `read`.
    #[inline]
    pub(super) fn connect(&mut self, read: u32, reader: u32) {
        let edge = self.next_edge();
        let earlier = std::mem::replace(&mut self.at(read).last_edge, edge);
        self.edges.push(Edge { reader, earlier });
    }

    /// Whether an edge is from the last run of its reader.
    fn is_current(&self, edge: u32) -> bool {
        edge >= self.vertices[self.edges[edge as usize].reader as usize].first_edge
    }

    pub(super) fn readers(&self, vertex: u32) -> impl Iterator<Item = u32> {
        let last = link(self.vertices[vertex as usize].last_edge);
        let earlier = |&edge: &u32| link(self.edges[edge as usize].earlier);
        let edges = std::iter::successors(last, earlier).filter(|&edge| self.is_current(edge));
        edges.map(|edge| self.edges[edge as usize].reader)
    }

    /// It drops the outdated edges that it passes, so that none is passed twice.
    pub(super) fn has_readers(&mut self, vertex: u32) -> bool {
        let mut edge = self.at(vertex).last_edge;
        while edge != NONE && !self.is_current(edge) {
            edge = self.edges[edge as usize].earlier;
        }
        self.at(vertex).last_edge = edge;
        edge != NONE
    }

    /// Queues those that read a vertex before the edge `since` was made, and drops their edges.
    /// With `NONE`, that is all who read it.
    pub(super) fn enqueue_readers(&mut self, vertex: u32, since: u32) {
        let mut edge = self.at(vertex).last_edge;
        let mut oldest_kept = None;
        while edge != NONE {
            let Edge { reader, earlier } = self.edges[edge as usize];
            if edge >= since {
                oldest_kept = Some(edge);
            } else if self.is_current(edge) {
                self.enqueue(reader);
            }
            edge = earlier;
        }
        match oldest_kept {
            Some(edge) => self.edges[edge as usize].earlier = NONE,
            None => self.at(vertex).last_edge = NONE,
        }
    }

    /// Has a vertex run again. What it read counts no more.
    pub(super) fn enqueue(&mut self, vertex: u32) {
        let vertex = if self.at(vertex).is(IN_CYCLE) { self.cycles[&vertex] } else { vertex };
        let own = self.at(vertex);
        if own.is(COMPUTED) && !own.is(QUEUED) {
            own.set(QUEUED, true);
            own.first_edge = NONE;
            let height = own.height;
            self.queue.push(Reverse((height, vertex)));
        }
    }

    /// Lifts all that depends on a vertex above it. `None` if the vertex depends on itself.
    pub(super) fn raise_readers(&mut self, origin: u32) -> Option<()> {
        // In the order of their old heights, so that each rises once.
        let mut pending = BinaryHeap::from([Reverse((0, origin))]);
        let mut waiting = HashSet::default();
        while let Some(Reverse((_, vertex))) = pending.pop() {
            waiting.remove(&vertex);
            let height = self.at(vertex).height;
            let cycle = self.cycle_of(vertex);
            for reader in Vec::from_iter(self.readers(vertex)) {
                let old = self.at(reader).height;
                if old > height || (cycle.is_some() && cycle == self.cycle_of(reader)) {
                    continue;
                }
                self.work += 1;
                if reader == origin || self.is_overworked() {
                    return None;
                }
                self.at(reader).height = height + 1;
                if waiting.insert(reader) {
                    pending.push(Reverse((old, reader)));
                }
            }
        }
        Some(())
    }

    fn cycle_of(&self, vertex: u32) -> Option<u32> {
        self.vertices[vertex as usize].is(IN_CYCLE).then(|| self.cycles[&vertex])
    }
}
