//! What the compiler tells the engine about a grammar's on-demand attributes.

/// What the option `limits` sets.
#[derive(Clone, Copy)]
pub struct Limits {
    /// How often one circular instance may change.
    pub rounds: u32,
    /// How many instances may wait for the same attribute of the same node with other arguments.
    pub arguments: u32,
    /// How many generations of computed children there may be.
    pub nesting: u32,
    /// How many computed nodes there may be.
    pub nodes: u32,
    /// How many there may be for each node of the tree, where that is more.
    pub growth: u32,
}

/// What the compiler found out about a grammar's on-demand attributes.
pub struct Plan {
    pub limits: Limits,
    /// How many groups of attributes are iterated, each to its own fixed point.
    pub fixed_points: usize,
    /// Whether the evaluator notes who read what, so that it can follow edits.
    pub is_tracked: bool,
    pub collections: &'static [Collection],
}

/// What the compiler found out about one `collect` declaration.
pub struct Collection {
    /// The checks that add to it.
    pub checks: &'static [usize],
    /// The computed children that may hold one of them.
    pub children: &'static [usize],
    /// One of them may need it.
    pub is_cyclic: bool,
    /// The group that it is iterated with.
    pub fixed_point: Option<usize>,
}
