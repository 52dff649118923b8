//! The values of an evaluation, with their types erased.

use std::fmt::Display;

use crate::tree::record::Nodes;

/// Receives a value, after the arguments for which it was computed, if the attribute has parameters.
pub type Receiver<'a> = &'a mut dyn FnMut(&[&dyn Display], &dyn Display);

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
}
