//! Where each value of an annotated tree came from: its equation, and the values that this read.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use crate::escape::name_list;
use crate::schema::{Attribute, Role};
use crate::values::Receiver;
use crate::views::links::Readable;
use crate::{Node, View, naming};

mod copies;
mod graph;
mod instances;
mod order;
mod presence;
mod steps;

pub(crate) use copies::first_copies;
use graph::Graph;
use instances::{Checks, Instance, instances};
pub(crate) use steps::{Attempt, Step};

/// The dependency graph of one tree, with the plumbing of lists and options seen through.
pub struct Provenance<'a, 'src> {
    /// In an order of evaluation: each comes after what it reads, unless they form a cycle.
    pub instances: Vec<Instance<'a, 'src>>,
    values: Readable<'a, 'src>,
    by_node: HashMap<Node<'a, 'src>, Vec<usize>>,
}

impl<'a, 'src> Provenance<'a, 'src> {
    /// Takes time in proportion to the instances and their reads, and no stack.
    pub fn new(view: &View<'a, 'src>) -> Self {
        Provenance::with(view, Checks::Contributors)
    }

    /// The same, with an instance for every check, and not only for those that add to a collection.
    pub(crate) fn with_checks(view: &View<'a, 'src>) -> Self {
        Provenance::with(view, Checks::All)
    }

    fn with(view: &View<'a, 'src>, checks: Checks) -> Self {
        let causes = view.diagnostics().iter().filter_map(|found| found.__cause.instance);
        let culprits = HashSet::<_>::from_iter(causes);
        let is_culprit = |attribute, record| culprits.contains(&(attribute as u32, record));
        let instances = instances(Graph::new(view.root(), view.values()), checks, is_culprit);
        let mut by_node: HashMap<_, Vec<_>> = HashMap::new();
        for (index, instance) in instances.iter().enumerate() {
            by_node.entry(instance.node).or_default().push(index);
        }
        Provenance { instances, values: view.readable.clone(), by_node }
    }

    /// Hands over an instance's value, unless it is unknown, as after a failure.
    pub fn value(&self, index: usize, receiver: &mut dyn FnMut(&dyn Display)) {
        self.calls(index, &mut |_, value| receiver(value));
    }

    /// Hands over each value of an instance with its arguments.
    pub fn calls(&self, index: usize, receiver: Receiver) {
        let Instance { attribute, record, .. } = self.instances[index];
        self.values.values(attribute, record, receiver);
    }

    /// The index of each instance, by its attribute and its record.
    pub(crate) fn by_key(&self) -> HashMap<(usize, u32), usize> {
        self.instances.iter().map(|own| (own.attribute, own.record)).zip(0..).collect()
    }

    /// An order to step through, with at most `room` values from the rounds of fixed points.
    pub(crate) fn steps(&self, view: &View, room: usize) -> Vec<Step> {
        let histories = view.values().histories();
        let by_key = if histories.is_empty() { HashMap::new() } else { self.by_key() };
        steps::steps(&self.instances, &by_key, &histories, room)
    }

    /// Hands over the value that an instance had in a round.
    pub(crate) fn attempt(&self, attempt: &Attempt, receiver: Receiver) {
        self.values.version(&attempt.trial, attempt.version, receiver);
    }

    /// What the schema says of an instance's attribute.
    pub fn attribute(&self, index: usize) -> &'static Attribute {
        let Instance { node, attribute, .. } = self.instances[index];
        &node.schema().attributes[attribute]
    }

    /// Such as `E.val`. A local goes by its name alone.
    pub fn name(&self, index: usize) -> String {
        let Attribute { name, role, .. } = self.attribute(index);
        match role {
            Role::Local | Role::Child => (*name).to_owned(),
            Role::Check => format!("a check of {}", self.instances[index].node.symbol()),
            _ => format!("{}.{name}", self.instances[index].node.symbol()),
        }
    }

    /// The instances of a node, locals included, in the order of evaluation.
    pub fn of(&self, node: Node<'a, 'src>) -> &[usize] {
        self.by_node.get(&node).map_or(&[], Vec::as_slice)
    }

    /// The name that singles out an instance among those of its node's ancestors and descendants.
    pub fn full_name(&self, index: usize) -> String {
        let node = self.instances[index].node;
        match self.attribute(index) {
            attribute if attribute.role == Role::Inherited => {
                format!("{}.{}", node.symbol(), naming::label(node.schema(), attribute))
            }
            _ => self.name(index),
        }
    }

    /// The instance of a node that has this name.
    pub fn find(&self, node: Node<'a, 'src>, name: &str) -> Option<usize> {
        let is_picked = |&index: &usize| {
            naming::picks(node.schema(), name, node.symbol(), self.attribute(index))
        };
        self.of(node).iter().copied().find(is_picked)
    }

    /// The names that some nodes offer, each once, for a message.
    pub fn choices(&self, nodes: impl IntoIterator<Item = Node<'a, 'src>>) -> String {
        let mut seen = HashSet::new();
        let instances = nodes.into_iter().flat_map(|node| self.of(node));
        let instances = instances.filter(|&&index| self.attribute(index).role != Role::Check);
        let distinct = instances.filter(|&&index| seen.insert(self.instances[index].attribute));
        name_list(distinct.map(|&index| self.full_name(index)))
    }
}
