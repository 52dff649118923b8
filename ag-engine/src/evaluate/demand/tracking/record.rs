//! What the generated evaluator calls, to have its reads noted.
//!
//! A rule's own node needs no edge: when the tokens or the children of a node change, all the rules
//! that run at it are queued.

use super::graph::{COMPUTED, Graph, IN_CYCLE, JUMPS, Kind, MANDATORY, RUNNING};
use super::{Aspect, Engine, Evaluator, Key};
use crate::evaluate::demand::Providers;
use crate::evaluate::demand::survey::Mode;
use crate::tree::forest::Forest;
use crate::tree::record::Nodes;

impl Graph {
    /// Notes that the running rule has read a vertex.
    #[inline]
    pub(super) fn note_read(&mut self, vertex: u32) {
        match self.current {
            Some(_) => self.reads.push(vertex),
            None if self.is_sweeping => self.at(vertex).set(MANDATORY, true),
            None => {}
        }
    }

    fn read_anything(&mut self) {
        let anything = self.anything.unwrap_or_else(|| self.add_anonymous(Kind::Source));
        self.anything = Some(anything);
        self.note_read(anything);
    }

    /// Gives a vertex the edges from what was read since `first_read`.
    #[inline]
    fn connect_reads(&mut self, vertex: u32, first_read: usize) {
        self.at(vertex).first_edge = self.next_edge();
        let mut height = 0;
        for index in first_read..self.reads.len() {
            let read = self.reads[index];
            height = height.max(self.at(read).height);
            if index == first_read || read != self.reads[index - 1] {
                self.connect(read, vertex);
            }
        }
        let own = self.at(vertex);
        own.height = height + 1;
        own.set(IN_CYCLE, false);
    }
}

impl Engine {
    /// Runs the first evaluation of a tree, in which `sweep` asks for all that is mandatory.
    pub fn track_all(&self, evaluator: &dyn Evaluator, sweep: &dyn Fn() -> Option<()>) {
        self.graph.borrow_mut().is_sweeping = true;
        self.guard_all(evaluator, sweep);
        let mut graph = self.graph.borrow_mut();
        graph.is_sweeping = false;
        graph.first_size = graph.size();
    }

    /// Notes that an instance is read.
    #[inline]
    pub fn read(&self, key: Key) {
        let mut graph = self.graph.borrow_mut();
        let vertex = graph.vertex(Kind::Instance, key);
        graph.note_read(vertex);
    }

    /// Notes that an aspect of a node is read.
    pub fn see(&self, tree: &Forest, node: u32, aspect: Aspect) {
        // Only the root and the list of files can come to start in another file. If a file is
        // renamed its nodes are new, and so are the references to them.
        let schema = tree.records().schema;
        let symbol = &schema.symbols[schema.productions[usize::from(tree.tag(node))].lhs];
        if matches!(aspect, Aspect::File) && node != tree.root && !symbol.kind.is_group() {
            return;
        }
        let mut graph = self.graph.borrow_mut();
        if graph.current.is_some() {
            let source = graph.source(node, aspect);
            graph.reads.push(source);
            // Nothing says when the text at its place changes.
            if tree.strays(node) {
                graph.read_anything();
            }
        }
    }

    /// The node that a reference names. An outdated value may name one that is gone. The rule then
    /// fails, and runs again once that value is renewed.
    #[inline]
    pub fn follow(&self, tree: &Forest, reference: u32) -> Option<u32> {
        let mut graph = self.graph.borrow_mut();
        // Outdated and renewed references may form a circle, which a rule's loop would never leave.
        if graph.is_updating && graph.has_read_too_much() {
            graph.is_lost = true;
            return None;
        }
        let node = tree.referent(reference);
        if node.is_none() {
            graph.read_anything();
        }
        node
    }

    /// Notes that the running rule is for a node that may be in a computed child, and so lasts only
    /// as long as that does.
    #[inline]
    pub fn inside(&self, tree: &Forest, node: u32) {
        if let Some((local, parent)) = tree.creator(node) {
            self.read(Key {
                attribute: local as u32,
                node: parent,
                index: tree.rank(parent) as u32,
            });
        }
    }

    /// Notes that the running rule takes a context from one of these providers.
    #[inline]
    pub fn jump(&self, providers: &Providers) {
        let mut graph = self.graph.borrow_mut();
        graph.has_jumps = true;
        providers.forget_unless_of(graph.edits);
        if let Some(vertex) = graph.current {
            graph.at(vertex).set(JUMPS, true);
        }
    }

    /// Runs the rule of an instance, which belongs to the production of the node `host`. `group` is
    /// the one with which it is iterated.
    #[inline]
    pub fn track<T>(
        &self,
        key: Key,
        host: u32,
        group: Option<usize>,
        rule: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let vertex = self.graph.borrow_mut().vertex(Kind::Instance, key);
        self.track_vertex(vertex, host, group, rule)
    }

    /// Runs a check. For a collection's sake, that is part of running a site.
    #[inline]
    pub fn track_check(&self, key: Key, rule: impl FnOnce() -> Option<()>) -> Option<()> {
        if self.mode.get() != Mode::Reporting {
            return rule();
        }
        self.read(key);
        self.track(key, key.node, None, rule)
    }

    #[inline]
    pub(super) fn track_vertex<T>(
        &self,
        vertex: u32,
        host: u32,
        group: Option<usize>,
        rule: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let run = self.begin_run(vertex);
        let value = rule();
        self.end_run(run, host, group);
        value
    }

    fn begin_run(&self, vertex: u32) -> Run {
        let mut graph = self.graph.borrow_mut();
        graph.at(vertex).set(RUNNING, true);
        let outer = graph.current.replace(vertex);
        Run { vertex, outer, first_read: graph.reads.len(), first_found: self.findings.count() }
    }

    fn end_run(&self, run: Run, host: u32, group: Option<usize>) {
        let Run { vertex, outer, first_read, first_found } = run;
        let graph = &mut *self.graph.borrow_mut();
        // A panic has unwound through a rule that has no guard.
        graph.is_lost |= graph.current != Some(vertex);
        graph.current = outer;
        graph.work += 1;
        match group {
            // It runs once more with the final values, which it has read already.
            Some(group) if !self.is_iterating(group) => {}
            Some(group) => {
                graph.note_member(group, vertex, first_read);
                graph.connect_reads(vertex, first_read);
            }
            None => graph.connect_reads(vertex, first_read),
        }
        graph.reads.truncate(first_read);
        graph.at(vertex).set(RUNNING, false);
        graph.at(vertex).set(COMPUTED, true);
        graph.add_to_host(vertex, host);
        graph.keep_findings(vertex, self.findings.split_off(first_found));
    }
}

/// A rule that is running.
struct Run {
    vertex: u32,
    outer: Option<u32>,
    first_read: usize,
    first_found: usize,
}
