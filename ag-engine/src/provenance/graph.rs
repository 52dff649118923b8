//! Builds the dependency graph of a tree as the evaluator sees it, and then takes the plumbing out.

use std::collections::HashMap;

use crate::Node;
use crate::schema::{Role, Rule, Schema};
use crate::values::Values;

/// One attribute or local of one node.
pub struct Instance<'a, 'src> {
    /// A token's attribute has the token, and a local has the node whose production declares it.
    pub node: Node<'a, 'src>,
    /// Its index in the schema.
    pub attribute: usize,
    /// Empty if no production defines it, as for what the root inherits.
    pub equation: &'static str,
    /// What supplied the equation, such as `copy`; empty if the user wrote it.
    pub generated: &'static str,
    /// The node whose production has the equation.
    pub owner: Option<Node<'a, 'src>>,
    /// The instances that the equation mentions or read through references, each once. What
    /// an evaluation on demand never computed is left out.
    pub reads: Vec<usize>,
    /// The record that keeps the value. For a local of a list's element it is not the node's.
    pub(super) record: u32,
}

/// An instance, a check, or a value on its way through a list or an option.
struct Vertex<'a, 'src> {
    node: Node<'a, 'src>,
    record: u32,
    attribute: usize,
    /// With the node whose production has it.
    rule: Option<(&'static Rule, Node<'a, 'src>)>,
    reads: Vec<usize>,
    /// Whether it is a check that added to a collection.
    contributes: bool,
}

/// A nonterminal or a group, whose vertices are in a row: its attributes, and then its locals.
#[derive(Clone, Copy)]
struct Holder<'a, 'src> {
    node: Node<'a, 'src>,
    /// The node itself; for a group, the nonterminal that it is part of.
    shown: Node<'a, 'src>,
    first: usize,
}

pub(super) struct Graph<'a, 'src> {
    schema: &'static Schema,
    values: &'a dyn Values<'src>,
    /// By attribute: its place in its holder's row.
    places: Vec<usize>,
    vertices: Vec<Vertex<'a, 'src>>,
    /// Every vertex, as a walk from left to right meets it: down if inherited, and else up.
    met: Vec<usize>,
}

impl<'a, 'src> Graph<'a, 'src> {
    pub fn new(root: Node<'a, 'src>, values: &'a dyn Values<'src>) -> Self {
        let schema = root.schema();
        let mut graph =
            Graph { schema, values, places: places(schema), vertices: Vec::new(), met: Vec::new() };
        let mut pending = vec![(graph.add(root, root), true)];
        while let Some((holder, is_entering)) = pending.pop() {
            graph.meet(holder, is_entering);
            if is_entering {
                pending.push((holder, false));
                let occurrences = graph.connect(holder);
                pending.extend(occurrences[1..].iter().rev().flatten().map(|&child| (child, true)));
            }
        }
        if schema.linked {
            graph.connect_remote();
        }
        graph
    }

    /// Adds the reads through references, and those from collections to their contributors.
    fn connect_remote(&mut self) {
        let keys = Vec::from_iter(self.vertices.iter().map(|v| (v.attribute, v.record)));
        let by_key: HashMap<_, _> = keys.iter().copied().zip(0..).collect();
        for (reader, &(attribute, record)) in keys.iter().enumerate() {
            for key in self.values.remote_reads(attribute, record) {
                let Some(&read) = by_key.get(&key) else { continue };
                self.vertices[read].contributes = self.role(read) == Role::Check;
                self.vertices[reader].reads.push(read);
            }
        }
    }

    fn role(&self, vertex: usize) -> Role {
        self.schema.attributes[self.vertices[vertex].attribute].role
    }

    /// Whether an evaluation on demand passed it by.
    fn is_skipped(&self, vertex: usize) -> bool {
        let Vertex { node, attribute, record, contributes, .. } = self.vertices[vertex];
        if !self.schema.linked || contributes || self.is_plumbing(vertex) {
            return false;
        }
        if self.role(vertex) == Role::Child {
            return node.is_original();
        }
        let mut has_value = false;
        self.values.values(attribute, record, &mut |_, _| has_value = true);
        !has_value
    }

    fn row(&self, node: Node) -> impl Iterator<Item = usize> + use<> {
        let attributes = self.schema.symbols[node.__symbol()].attributes;
        attributes.iter().chain(node.record_production().locals).copied()
    }

    fn add(&mut self, node: Node<'a, 'src>, parent: Node<'a, 'src>) -> Holder<'a, 'src> {
        let shown = if node.kind().is_group() { parent } else { node };
        let first = self.vertices.len();
        let record = node.__id();
        for attribute in self.row(node) {
            let node = match self.schema.attributes[attribute].role {
                Role::Token(at) => node.occurrence(at).unwrap_or(shown),
                _ => shown,
            };
            self.vertices.push(Vertex {
                node,
                record,
                attribute,
                rule: None,
                reads: Vec::new(),
                contributes: false,
            });
        }
        Holder { node, shown, first }
    }

    fn meet(&mut self, holder: Holder, is_entering: bool) {
        for (place, attribute) in self.row(holder.node).enumerate() {
            if (self.schema.attributes[attribute].role == Role::Inherited) == is_entering {
                self.met.push(holder.first + place);
            }
        }
    }

    /// Adds a holder's children and its production's edges, and gives the holders by occurrence.
    fn connect(&mut self, holder: Holder<'a, 'src>) -> Vec<Option<Holder<'a, 'src>>> {
        let production = holder.node.record_production();
        let mut occurrences = vec![Some(holder)];
        for at in 1..=production.children.len() {
            let child = holder.node.occurrence(at).filter(|child| !child.is_token());
            occurrences.push(child.map(|child| self.add(child, holder.shown)));
        }
        let vertex = |&(at, attribute): &(usize, usize)| {
            occurrences[at].map(|holder| holder.first + self.places[attribute])
        };
        for rule in production.rules {
            if let Some(target) = vertex(&rule.target) {
                self.vertices[target].rule = Some((rule, holder.shown));
                self.vertices[target].reads = rule.reads.iter().filter_map(vertex).collect();
            }
        }
        occurrences
    }

    /// Every vertex after those that it reads. An edge that closes a cycle is not followed.
    fn order(&self) -> Vec<usize> {
        let mut order = Vec::with_capacity(self.vertices.len());
        let mut seen = vec![false; self.vertices.len()];
        let mut path = Vec::new();
        for &start in &self.met {
            let mut next = Some(start);
            loop {
                if let Some(vertex) = next.filter(|&vertex| !seen[vertex]) {
                    seen[vertex] = true;
                    path.push((vertex, self.vertices[vertex].reads.iter()));
                }
                let Some((vertex, reads)) = path.last_mut() else { break };
                next = reads.next().copied();
                if next.is_none() {
                    order.push(*vertex);
                    path.pop();
                }
            }
        }
        order
    }

    fn is_plumbing(&self, vertex: usize) -> bool {
        matches!(self.role(vertex), Role::Hidden { .. } | Role::Check)
            && !self.vertices[vertex].contributes
    }

    /// Bypasses plumbing with one source or none, so that no element retraces its whole list.
    fn shorten(&mut self, order: &[usize]) {
        for &vertex in order {
            let shortcut = |&read: &usize| match self.vertices[read].reads[..] {
                [] if self.is_plumbing(read) => None,
                [source] if self.is_plumbing(read) => Some(source),
                _ => Some(read),
            };
            self.vertices[vertex].reads =
                self.vertices[vertex].reads.iter().filter_map(shortcut).collect();
        }
    }

    pub fn into_instances(mut self) -> Vec<Instance<'a, 'src>> {
        let skipped = Vec::from_iter((0..self.vertices.len()).map(|v| self.is_skipped(v)));
        for (vertex, &is_skipped) in self.vertices.iter_mut().zip(&skipped) {
            vertex.reads.retain(|&read| !is_skipped && !skipped[read]);
        }
        let mut order = self.order();
        // The copy has the values that an original lacks.
        order.retain(|&vertex| !(skipped[vertex] && self.vertices[vertex].node.is_original()));
        self.shorten(&order);
        order.retain(|&vertex| !self.is_plumbing(vertex));
        let mut indexes = vec![None; self.vertices.len()];
        for (index, &vertex) in order.iter().enumerate() {
            indexes[vertex] = Some(index);
        }
        let mut last_reader = vec![None; self.vertices.len()];
        let instance = |&reader: &usize| {
            let Vertex { node, record, attribute, rule, ref reads, .. } = self.vertices[reader];
            let mut pending = Vec::from_iter(reads.iter().rev());
            let mut reads = Vec::new();
            while let Some(&read) = pending.pop() {
                if last_reader[read].replace(reader) != Some(reader) {
                    match indexes[read] {
                        Some(index) => reads.push(index),
                        None => pending.extend(self.vertices[read].reads.iter().rev()),
                    }
                }
            }
            let (equation, generated) =
                rule.map_or(("", ""), |(r, _)| (r.text, r.origin.generator().unwrap_or("")));
            let owner = rule.map(|(_, owner)| owner);
            Instance { node, attribute, equation, generated, owner, reads, record }
        };
        order.iter().map(instance).collect()
    }
}

fn places(schema: &Schema) -> Vec<usize> {
    let mut places = vec![0; schema.attributes.len()];
    for production in schema.productions {
        let row = schema.symbols[production.lhs].attributes.iter().chain(production.locals);
        for (place, &attribute) in row.enumerate() {
            places[attribute] = place;
        }
    }
    places
}
