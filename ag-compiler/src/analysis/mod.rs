//! What depends on what: the class of a grammar, its cycles, and the order of evaluation.

mod answers;
mod classes;
mod contributors;
mod demand;
mod direction;
mod exact;
mod graph;
mod induced;
mod lints;
mod passes;
mod passing;
mod provisional;
mod schedule;
mod sharing;
mod useful;
mod visits;
mod witness;

use crate::fault::Faults;
use crate::model::Grammar;
pub use answers::{Answer, DecidingRule};
pub use classes::Class;
pub use demand::{Demand, Reason};
pub use exact::{Derivation, Link, WORK_BUDGET, Witness};
pub use graph::{Dependencies, Edge, Graph};
pub use passes::{Computed, Pass, passes};
pub use provisional::Reporting;
pub use schedule::{Schedule, Step};
pub use sharing::Sharing;
pub use useful::Useful;
pub use visits::Visit;

/// All that is known of a complete grammar's dependencies.
pub struct Analysis {
    /// The simplest class that the grammar is in.
    pub class: Class,
    /// Why it is not in the next simpler one.
    pub why: Option<String>,
    /// Whether it is S-attributed, whatever its class.
    pub s_attributed: Answer,
    /// Whether it is L-attributed, whatever its class.
    pub l_attributed: Answer,
    /// The productions that can be part of a tree.
    pub useful: Useful,
    /// Which attributes are evaluated on demand.
    pub demand: Demand,
    /// How the others are evaluated.
    pub schedule: Schedule,
    /// Under `evaluator = on_demand`, what the option turned off. Of several equations that fail,
    /// the one to report is the first in that schedule, so it is run after a failure.
    pub replay: Option<(Demand, Schedule)>,
    /// With `workspace`: how its evaluator works, which has no schedule.
    pub workspace: Option<Demand>,
    /// The cycles that were found, if it is circular.
    pub witnesses: Vec<Witness>,
}

/// `on_demand` asks for no schedule even where there is one. `sound` is false if errors may have
/// removed productions, which would make some warnings false.
pub(crate) fn analyse(
    grammar: &Grammar,
    on_demand: bool,
    sound: bool,
    faults: &mut Faults,
) -> Analysis {
    let useful = Useful::new(grammar);
    if sound {
        lints::check(grammar, &useful, faults);
    }
    let mut demand = Demand::new(grammar, faults);
    // A fixed point may close a cycle, and so may a call with other arguments.
    let breaks_cycles = |attribute| {
        grammar.declaration(attribute).is_some_and(|d| d.circular || !d.parameters.is_empty())
    };
    let all = Dependencies::new(grammar, &useful, |attribute| !breaks_cycles(attribute));
    let mut verdict = classes::classify(grammar, &useful, &all);
    witness::report(grammar, &useful, &verdict, faults);

    let mut visits = verdict.visits.take();
    let dynamic = demand.reasons.iter().any(Option::is_some);
    if dynamic && verdict.class != Class::Circular {
        verdict.class = Class::Dynamic;
        verdict.why = demand.summary(grammar);
        let scheduled =
            Dependencies::new(grammar, &useful, |attribute| demand.scheduled[attribute]);
        visits = visits::find(grammar, &scheduled);
    }
    let workspace = grammar.has_workspace.then(|| {
        let mut demand = demand.clone();
        demand.unschedule(Reason::Asked);
        demand.track_if_possible(grammar);
        demand
    });
    let mut replay = None;
    if on_demand
        && let Some(visits) = visits.take()
        && grammar.equations.iter().any(|equation| equation.fallible)
    {
        let schedule = Schedule::new(grammar, &useful, &demand, Some(visits));
        replay = Some((demand.clone(), schedule));
    }
    if visits.is_none() {
        demand.unschedule(if on_demand { Reason::Asked } else { Reason::NoOrder });
    }
    let schedule = Schedule::new(grammar, &useful, &demand, visits);
    let is_circular = verdict.class == Class::Circular;
    let judge = answers::Judge { grammar, useful: &useful, is_circular };
    Analysis {
        s_attributed: judge.s_attributed(),
        l_attributed: judge.l_attributed(),
        class: verdict.class,
        why: verdict.why,
        useful,
        demand,
        schedule,
        replay,
        workspace,
        witnesses: verdict.witnesses,
    }
}
