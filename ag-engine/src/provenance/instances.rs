//! Takes the plumbing of lists and options out of a graph, and puts what is left in order.

use super::graph::{Graph, Vertex};
use super::order::post_order;
use super::presence::{Presence, presence};
use crate::Node;
use crate::schema::{Origin, Role};

/// One attribute, local or check of one node.
pub struct Instance<'a, 'src> {
    /// A token's attribute has the token, and a local has the node whose production declares it.
    pub node: Node<'a, 'src>,
    /// Its index in the schema.
    pub attribute: usize,
    /// Empty if no production defines it, as for a collection or what the root inherits.
    pub equation: &'static str,
    /// What supplied the equation, such as `copy`; empty if the user wrote it.
    pub generated: &'static str,
    /// The node whose production has the equation.
    pub owner: Option<Node<'a, 'src>>,
    /// The instances that the equation mentions or read through references, each once. What
    /// an evaluation on demand never computed is left out, unless the evaluation failed here.
    pub reads: Vec<usize>,
    /// Whether it is a `context` with parameters that only passes calls on, and has no value.
    pub is_passed_on: bool,
    /// For a `child`, the root of what it attached.
    pub child: Option<Node<'a, 'src>>,
    /// The record that keeps the value. For a local of a list's element it is not the node's.
    pub(crate) record: u32,
    /// The same for all the instances that generated copy rules join.
    pub(crate) source: usize,
}

/// Which checks become instances.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Checks {
    /// Those that added to a collection.
    Contributors,
    All,
}

/// `is_culprit` says of an attribute and a record whether its equation reported something.
pub(super) fn instances<'a, 'src>(
    mut graph: Graph<'a, 'src>,
    checks: Checks,
    is_culprit: impl Fn(usize, u32) -> bool,
) -> Vec<Instance<'a, 'src>> {
    let count = graph.vertices.len();
    let presence = presence(&graph);
    let is_skipped = |vertex: usize| presence[vertex] == Presence::Skipped;
    for (index, vertex) in graph.vertices.iter_mut().enumerate() {
        let has_run = !is_skipped(index) || is_culprit(vertex.attribute, vertex.record);
        vertex.reads.retain(|&read| has_run && !is_skipped(read));
    }
    let is_plumbing = |vertex: usize| match graph.role(vertex) {
        Role::Hidden { .. } => true,
        Role::Check => checks != Checks::All && !graph.vertices[vertex].contributes,
        _ => false,
    };
    let plumbing = Vec::from_iter((0..count).map(is_plumbing));
    let mut vertices = graph.vertices;

    let mut order = post_order(count, graph.met, |vertex| &vertices[vertex].reads);
    // The copy has the values that an original lacks.
    order.retain(|&vertex| !(is_skipped(vertex) && vertices[vertex].node.is_original()));
    let sources = sources(&vertices, &order);
    shorten(&mut vertices, &plumbing, &order);
    order.retain(|&vertex| !plumbing[vertex]);

    let mut indexes = vec![None; count];
    for (index, &vertex) in order.iter().enumerate() {
        indexes[vertex] = Some(index);
    }
    let mut last_reader = vec![None; count];
    let instance = |&reader: &usize| {
        let Vertex { node, record, attribute, rule, child, ref reads, .. } = vertices[reader];
        let mut pending = Vec::from_iter(reads.iter().rev());
        let mut reads = Vec::new();
        while let Some(&read) = pending.pop() {
            if last_reader[read].replace(reader) != Some(reader) {
                match indexes[read] {
                    Some(index) => reads.push(index),
                    None => pending.extend(vertices[read].reads.iter().rev()),
                }
            }
        }
        Instance {
            node,
            attribute,
            equation: rule.map_or("", |(rule, _)| rule.text),
            generated: rule.and_then(|(rule, _)| rule.origin.generator()).unwrap_or(""),
            owner: rule.map(|(_, owner)| owner),
            reads,
            is_passed_on: presence[reader] == Presence::PassedOn,
            child,
            record,
            source: sources[reader],
        }
    };
    order.iter().map(instance).collect()
}

/// For each vertex, the one where its run of generated copy rules starts.
fn sources(vertices: &[Vertex], order: &[usize]) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..vertices.len());
    for &vertex in order {
        if let Some(Origin::CopyAll | Origin::Context | Origin::Chain | Origin::Plumbing) =
            vertices[vertex].origin()
            && let [read] = vertices[vertex].reads[..]
        {
            sources[vertex] = sources[read];
        }
    }
    sources
}

/// Bypasses plumbing with one source or none, so that no element retraces its whole list.
fn shorten(vertices: &mut [Vertex], plumbing: &[bool], order: &[usize]) {
    for &vertex in order {
        let shortcut = |&read: &usize| match vertices[read].reads[..] {
            [] if plumbing[read] => None,
            [source] if plumbing[read] => Some(source),
            _ => Some(read),
        };
        vertices[vertex].reads = vertices[vertex].reads.iter().filter_map(shortcut).collect();
    }
}
