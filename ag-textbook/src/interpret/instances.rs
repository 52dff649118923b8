//! The rules at each node of the tree: how far each has got, and which one sets an attribute.

use super::store::Store;
use crate::definition::{AttributeId, AttributeKind, Production, Slot};
use crate::{Child, Definition, Derivation, NodeId};

/// One rule at one node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Instance {
    pub node: NodeId,
    pub rule: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Waiting,
    Running,
    Done,
    /// It failed, or read something that did, and the evaluation went on.
    Failed,
}

pub struct Instances<'a> {
    pub definition: &'a Definition,
    pub tree: &'a Derivation,
    /// For each node but the root, its parent and its occurrence there.
    parents: Vec<Option<(NodeId, u32)>>,
    /// For each node, where its rules start in `progress`.
    starts: Vec<u32>,
    progress: Vec<Progress>,
}

impl<'a> Instances<'a> {
    pub fn new(definition: &'a Definition, tree: &'a Derivation) -> Instances<'a> {
        let mut parents = vec![None; tree.nodes().len()];
        let mut starts = Vec::with_capacity(parents.len());
        let mut rules = 0;
        for node in tree.nodes() {
            starts.push(rules as u32);
            rules += definition[tree.production(node)].rules.len();
            for (child, at) in tree.children(node).iter().zip(1..) {
                if let Child::Node(child) = child {
                    parents[child.index()] = Some((node, at));
                }
            }
        }
        Instances { definition, tree, parents, starts, progress: vec![Progress::Waiting; rules] }
    }

    pub fn production(&self, node: NodeId) -> &'a Production {
        &self.definition[self.tree.production(node)]
    }

    /// What stands for an occurrence in a node's production.
    pub fn occurrence(&self, node: NodeId, at: usize) -> Child {
        match at {
            0 => Child::Node(node),
            _ => self.tree.children(node)[at - 1],
        }
    }

    pub fn progress(&self, instance: Instance) -> Progress {
        self.progress[self.starts[instance.node.index()] as usize + instance.rule]
    }

    pub fn advance(&mut self, instance: Instance, progress: Progress) {
        self.progress[self.starts[instance.node.index()] as usize + instance.rule] = progress;
    }

    /// The node whose production must set an attribute of `owner`, and what it is called there.
    /// An inherited attribute of the root has none.
    pub fn home(&self, owner: NodeId, attribute: AttributeId) -> Option<(NodeId, Slot)> {
        let (node, at) = match self.definition[attribute].kind {
            AttributeKind::Inherited => self.parents[owner.index()]?,
            _ => (owner, 0),
        };
        Some((node, Slot { at: at as usize, attribute }))
    }

    /// The rule that sets an attribute of `owner`, if there is one.
    pub fn setter(&self, store: &Store, owner: NodeId, attribute: AttributeId) -> Option<Instance> {
        let (node, slot) = self.home(owner, attribute)?;
        Some(Instance { node, rule: *store.record(node).setters.get(&slot)? })
    }

    /// A slot as a node's rules write it: `E1.val`.
    pub fn name(&self, node: NodeId, slot: Slot) -> String {
        let occurrence = &self.production(node).occurrences[slot.at];
        format!("{}.{}", occurrence.name, self.definition[slot.attribute].name)
    }
}
