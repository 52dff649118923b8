//! What is known of who adds to a collection. `collect.rs` finds it out, and has an example.

use std::cell::{Cell, RefCell};

use foldhash::HashMap;

use super::plan::Collection;

/// Why a check runs, and so what becomes of its contributions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Reporting,
    /// With the collection, and the site.
    Surveying(usize, u32),
    /// With the collection, and the node whose instance is wanted.
    Gathering(usize, u32),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Progress {
    #[default]
    Idle,
    Running,
    Done,
    /// A site has failed, in an evaluation that goes on.
    Failed,
}

/// Who contributes to the instances of one declaration.
#[derive(Default)]
pub(super) struct Survey {
    pub progress: Cell<Progress>,
    /// Each check and node that may, in source order.
    pub sites: RefCell<Vec<(usize, u32)>>,
    pub targets: RefCell<HashMap<u32, Target>>,
}

/// Who contributes to the instance at one node.
#[derive(Default)]
pub(super) struct Target {
    /// Sorted.
    pub sites: Vec<u32>,
    /// Its number in the solver, which must hear of a new site.
    pub instance: Option<u32>,
}

impl Survey {
    /// After a failure, it may rest on values that never settled.
    pub(super) fn forget((survey, collection): (&Survey, &Collection)) {
        if collection.fixed_point.is_some() || survey.progress.get() == Progress::Running {
            survey.progress.set(Progress::Idle);
            survey.targets.take();
        }
    }
}
