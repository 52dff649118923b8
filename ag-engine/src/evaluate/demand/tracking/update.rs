//! Brings the instances up to date with a tree that has been edited.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::graph::{Graph, JUMPS, Kind, MANDATORY, NONE, QUEUED};
use super::{Aspect, Renewal, Tracked};
use crate::evaluate::Stack;
use crate::tree::edit::Changes;
use crate::tree::record::Nodes;

/// After this many changed values of one attribute in a row, only every second, fourth and so on is
/// compared. A table that grows along a chain would otherwise take quadratic time.
const PATIENCE: u32 = 32;

/// `None` if the graph is lost on the way. The evaluator is then of no more use.
pub(crate) fn update(evaluator: &mut dyn Tracked, changes: &Changes) -> Option<()> {
    let engine = evaluator.engine();
    evaluator.forest().is_steady().then_some(())?;
    engine.stack.set(Stack::here());
    // Whatever was reported outside the instances came from a caller's questions.
    engine.findings.take();
    engine.take_equation_count();
    engine.graph.borrow_mut().begin_update(changes);
    let mut computed = evaluator.forest().next_computed();
    let mut update = Update { evaluator, streaks: HashMap::default() };
    update.drain()?;
    changes.added.iter().try_for_each(|&node| update.visit(node))?;
    // Rules may make computed children, whose new instances may queue more rules.
    loop {
        update.drain()?;
        while computed < update.evaluator.forest().next_computed() {
            let node = computed;
            computed = update.evaluator.forest().expand_all(node);
            update.evaluator.engine().check_growth(update.evaluator.forest(), node)?;
            update.visit(node)?;
        }
        let mut graph = update.evaluator.engine().graph.borrow_mut();
        if graph.queue.is_empty() {
            graph.announce_failures();
        }
        if graph.queue.is_empty() {
            graph.is_updating = false;
            return (!graph.is_lost && update.evaluator.forest().is_steady()).then_some(());
        }
    }
}

impl Graph {
    /// Queues the rules that look at what has changed.
    fn begin_update(&mut self, changes: &Changes) {
        self.edits += 1;
        self.work = 0;
        self.is_updating = true;
        self.move_findings(changes);
        if let Some(anything) = self.anything {
            self.enqueue_readers(anything, NONE);
        }
        for &node in &changes.replaced_lists {
            self.hosted(node).into_iter().for_each(|vertex| self.enqueue_readers(vertex, NONE));
            self.enqueue_viewers(node, Aspect::Text);
            self.enqueue_viewers(node, Aspect::Position);
        }
        changes.rewritten.iter().for_each(|&node| self.enqueue_viewers(node, Aspect::Text));
        changes.shifted.iter().for_each(|&node| self.enqueue_viewers(node, Aspect::Position));
        if self.has_jumps {
            for &node in &changes.transplanted {
                for vertex in self.hosted(node) {
                    if self.at(vertex).is(JUMPS) {
                        self.enqueue(vertex);
                    }
                }
            }
        }
        changes.removed.iter().for_each(|&node| self.remove_node(node));
        changes.touched.iter().for_each(|&node| self.enqueue_hosted(node));
    }

    fn remove_node(&mut self, node: u32) {
        self.enqueue_viewers(node, Aspect::Text);
        self.enqueue_viewers(node, Aspect::Position);
        self.enqueue_hosted(node);
    }

    fn dequeue(&mut self) -> Option<(u32, Kind)> {
        let Reverse((_, vertex)) = self.queue.pop()?;
        self.at(vertex).set(QUEUED, false);
        Some((vertex, self.at(vertex).kind))
    }
}

struct Update<'a, 'src> {
    evaluator: &'a mut dyn Tracked<'src>,
    /// By attribute: how many of its instances have changed in a row.
    streaks: HashMap<u32, u32>,
}

impl Update<'_, '_> {
    fn with_graph<R>(&self, work: impl FnOnce(&mut Graph) -> R) -> R {
        work(&mut self.evaluator.engine().graph.borrow_mut())
    }

    /// Makes those instances of a new node that nothing has asked for yet.
    fn visit(&mut self, node: u32) -> Option<()> {
        let tree = self.evaluator.forest();
        if tree.is_original(node) || tree.is_removed(node) {
            return Some(());
        }
        self.evaluator.engine().survey_node(self.evaluator, node)?;
        self.with_graph(|graph| graph.is_sweeping = true);
        self.evaluator.visit(node)?;
        self.with_graph(|graph| {
            graph.is_sweeping = false;
            (!graph.is_overworked()).then_some(())
        })
    }

    fn drain(&mut self) -> Option<()> {
        while let Some((vertex, kind)) = self.with_graph(Graph::dequeue) {
            match kind {
                Kind::Site => self.evaluator.engine().renew_site(self.evaluator, vertex)?,
                Kind::Cycle => {
                    let members = self.with_graph(|graph| graph.dissolve(vertex));
                    self.renew(&members)?;
                }
                // Another rule has asked for it since it was queued, and has met a cycle.
                _ if self.with_graph(|graph| graph.requeue_in_cycle(vertex)) => {}
                _ => self.renew(&[vertex])?,
            }
            if self.with_graph(|graph| graph.is_lost || graph.is_overworked()) {
                return None;
            }
        }
        Some(())
    }

    /// Computes instances again, if they are still wanted, and queues the readers of those that change.
    fn renew(&mut self, vertices: &[u32]) -> Option<()> {
        let since = self.with_graph(|graph| graph.next_edge());
        // All the old values are set aside first, since those of a cycle would support each other.
        let mut instances = Vec::with_capacity(vertices.len());
        for &vertex in vertices {
            let (key, height) = self.with_graph(|graph| {
                graph.forget(vertex);
                (graph.at(vertex).key, graph.at(vertex).height)
            });
            if let Some(child) = self.evaluator.computed(key.attribute as usize, key.node) {
                let removed = self.evaluator.forest().remove_child(child);
                self.with_graph(|graph| {
                    removed.into_iter().for_each(|node| graph.remove_node(node))
                });
            }
            self.evaluator.renew(key, Renewal::Start);
            instances.push((vertex, key, height));
        }
        for &(vertex, key, _) in &instances {
            let is_wanted = self
                .with_graph(|graph| graph.at(vertex).is(MANDATORY) || graph.has_readers(vertex));
            if is_wanted && !self.evaluator.forest().is_removed(key.node) {
                self.evaluator.ask(key);
            }
        }
        for &(vertex, key, old_height) in instances.iter().rev() {
            let streak = self.streaks.entry(key.attribute).or_default();
            let is_compared = *streak < PATIENCE || streak.is_power_of_two();
            let step = if is_compared { Renewal::Compare } else { Renewal::Discard };
            let is_same = self.evaluator.renew(key, step);
            // A removed instance says nothing of how the others fare.
            if !self.evaluator.forest().is_removed(key.node) {
                *streak = if is_same { 0 } else { *streak + 1 };
            }
            self.with_graph(|graph| {
                if !is_same {
                    graph.enqueue_readers(vertex, since);
                }
                if graph.at(vertex).height > old_height {
                    graph.raise_readers(vertex)
                } else {
                    Some(())
                }
            })?;
        }
        Some(())
    }
}
