//! Decides how the generated code keeps its tree and its values. `emit` then only prints.
//!
//! | module | decides |
//! |---|---|
//! | `layout`, `reductions` | the words of each record, and where a reduction gets them |
//! | `schema`, `tables` | what the engine is told of the grammar and its parser |
//! | `laziness` | which equations fetch a value only when they come to read it |
//! | `copies` | which values are shared between instances |
//! | `columns`, `single_reads` | where values are stored |
//! | `liveness`, `visits` | when a scheduled value moves, and where it waits between visits |
//! | `direct` | whether `run` can do without a tree, and on what stacks |

pub(crate) mod columns;
pub(crate) mod copies;
pub(crate) mod direct;
mod layout;
pub(crate) mod laziness;
pub(crate) mod liveness;
pub(crate) mod reductions;
mod schema;
pub(crate) mod single_reads;
mod tables;
pub(crate) mod visits;

use crate::analysis::Analysis;
use crate::front::Front;
use crate::model::{EquationId, Grammar, IdVec};
use columns::Store;
use copies::Copies;
use direct::DirectPlan;
pub use layout::{Layout, Record};
pub(crate) use laziness::lazy_readers;
pub use schema::schema;
use single_reads::SingleReads;
pub use tables::pack;
use visits::VisitPlan;

/// All that is decided about one grammar.
pub(crate) struct Plan<'a> {
    pub layout: Layout,
    pub copies: Copies,
    pub store: Store,
    /// For each equation, whether it takes a function for each read rather than the value.
    pub reads_lazily: IdVec<EquationId, bool>,
    pub single_reads: SingleReads,
    /// The scheduled evaluator. A refused spec has none.
    pub visits: Option<VisitPlan<'a>>,
    /// The one that finds the first failure, under `evaluator = on_demand`.
    pub replay: Option<VisitPlan<'a>>,
    /// The evaluator without a tree, if there can be one.
    pub direct: Option<DirectPlan<'a>>,
    /// Whether it is for the evaluator of a workspace, which goes on after a failure.
    pub is_tolerant: bool,
}

/// Without `checked`, the spec was refused, and the plan serves only to keep its users compiling.
pub(crate) fn plan<'a>(
    grammar: &'a Grammar,
    checked: Option<(&'a Analysis, Option<&'a Front>)>,
) -> Plan<'a> {
    let analysis = checked.map(|(analysis, _)| analysis);
    let front = checked.and_then(|(_, front)| front);
    let demand = analysis.map(|analysis| &analysis.demand).filter(|demand| demand.any());
    let copies = Copies::new(grammar);
    let reads_lazily = lazy_readers(grammar, demand);
    let visits = analysis.map(|analysis| {
        VisitPlan::new(grammar, &copies, &analysis.useful, &analysis.demand, &analysis.schedule)
    });
    let replay = analysis.and_then(|analysis| {
        let (demand, schedule) = analysis.replay.as_ref()?;
        let has_work = !schedule.visits[grammar.start].is_empty();
        has_work.then(|| VisitPlan::new(grammar, &copies, &analysis.useful, demand, schedule))
    });
    let direct = analysis
        .zip(front)
        .and_then(|(analysis, front)| DirectPlan::new(grammar, &copies, analysis, front));
    let single_reads =
        demand.map(|demand| SingleReads::new(grammar, &copies, demand, &reads_lazily));
    Plan {
        layout: Layout::new(grammar, demand.is_some()),
        store: Store::new(grammar, &copies, demand.is_some()),
        single_reads: single_reads.unwrap_or_default(),
        copies,
        reads_lazily,
        visits,
        replay,
        direct,
        is_tolerant: false,
    }
}

impl Plan<'_> {
    /// The plan for the evaluator of a workspace. It calls the same functions for the equations, and
    /// moves no value, since each may be looked at.
    pub fn for_workspace(&self, grammar: &Grammar, is_checked: bool) -> Plan<'static> {
        let copies = Copies::new(grammar);
        Plan {
            layout: Layout::new(grammar, true),
            store: Store::new(grammar, &copies, is_checked),
            copies,
            reads_lazily: self.reads_lazily.clone(),
            single_reads: SingleReads::default(),
            visits: None,
            replay: None,
            direct: None,
            is_tolerant: true,
        }
    }
}
