//! What every part of the emitter looks at. Each part adds its own methods.

use crate::analysis::Demand;
use crate::model::Grammar;
use crate::plan::Plan;

pub(super) struct Emitter<'a> {
    pub grammar: &'a Grammar,
    pub plan: &'a Plan<'a>,
    /// `None` unless some attribute is evaluated on demand.
    pub demand: Option<&'a Demand>,
}
