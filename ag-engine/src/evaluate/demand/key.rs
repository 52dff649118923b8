//! The name of an attribute instance.

/// An attribute instance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key {
    pub attribute: u32,
    pub node: u32,
    /// Its place in the attribute's memo: the node's rank, or the number of its arguments.
    pub index: u32,
}
