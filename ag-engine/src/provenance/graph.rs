//! Builds the dependency graph of a tree as the evaluator sees it, with all its plumbing.

use std::collections::HashMap;

use crate::Node;
use crate::schema::{Operand, Origin, Role, Rule, Schema};
use crate::values::Values;

/// An instance, a check, or a value on its way through a list or an option.
pub(super) struct Vertex<'a, 'src> {
    pub node: Node<'a, 'src>,
    pub record: u32,
    pub attribute: usize,
    /// With the node whose production has it.
    pub rule: Option<(&'static Rule, Node<'a, 'src>)>,
    pub reads: Vec<usize>,
    /// Whether it is a check that added to a collection.
    pub contributes: bool,
    /// For a `child`, the root of what it attached.
    pub child: Option<Node<'a, 'src>>,
}

impl Vertex<'_, '_> {
    pub fn origin(&self) -> Option<Origin> {
        self.rule.map(|(rule, _)| rule.origin)
    }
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
    pub schema: &'static Schema,
    pub values: &'a dyn Values<'src>,
    /// By attribute: its place in its holder's row.
    places: Vec<usize>,
    pub vertices: Vec<Vertex<'a, 'src>>,
    /// Every vertex, as a walk from left to right meets it: down if inherited, and else up.
    pub met: Vec<usize>,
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

    pub fn role(&self, vertex: usize) -> Role {
        self.schema.attributes[self.vertices[vertex].attribute].role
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
                child: None,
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
            if let Operand::Computed(local) = production.children[at - 1].operand {
                self.vertices[holder.first + self.places[local]].child = child;
            }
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
