//! The values of an evaluation, with their types erased.

use std::fmt::Display;

use crate::tree::built::Lineage;
use crate::tree::record::Nodes;

/// Receives a value, after the arguments for which it was computed, if the attribute has parameters.
pub type Receiver<'a> = &'a mut dyn FnMut(&[&dyn Display], &dyn Display);

/// One run of an equation on the way to a fixed point. It names values by their *versions*.
#[derive(Clone, Copy)]
pub struct Trial {
    pub attribute: u32,
    pub node: u32,
    /// Tells apart the calls of an attribute with parameters.
    pub call: u32,
    /// The same throughout one iteration of one group of attributes.
    pub iteration: u32,
    /// Higher in each round than in the one before.
    pub round: u32,
    /// What the instance had until then. Before its first run, only a circular one has anything.
    pub before: Option<u32>,
    pub after: u32,
}

/// The attribute instances that an evaluation kept.
pub trait Values<'src>: Nodes<'src> {
    /// Hands over what is known of an attribute or local of a node: nothing, its value, or a value
    /// for each list of arguments. Nothing is evaluated.
    fn values(&self, attribute: usize, node: u32, receiver: Receiver);

    /// The attributes and nodes that an instance read through references. For a collection, they
    /// are the checks that added to it.
    fn remote_reads(&self, _attribute: usize, _node: u32) -> Vec<(usize, u32)> {
        Vec::new()
    }

    /// For each group of attributes that is iterated, its trials in the order in which they ended.
    fn histories(&self) -> Vec<Vec<Trial>> {
        Vec::new()
    }

    /// Hands over a version of the instance of a trial.
    fn version(&self, _trial: &Trial, _version: u32, _receiver: Receiver) {}

    /// What a node has in common with its copies in computed children, and with no other node.
    fn lineage(&self, _node: u32) -> Option<Lineage> {
        None
    }
}
