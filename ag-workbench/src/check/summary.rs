//! What `agc check` says of a spec, in the spec's own names.

use attrgram_compiler::Compiled;
use attrgram_compiler::analysis::{Analysis, Class, Reason};
use attrgram_compiler::model::{AttributeId, Grammar};

use super::answers::Answers;
use super::demand::{self, Mode};
use super::generated::{self, Generated};
use super::passes::{self, Pass};

/// The findings. A refused spec has at most a name, a class and the answers.
#[derive(Default)]
pub struct Summary {
    pub name: Option<String>,
    /// For a textbook's definition: all of it in one clean spelling.
    pub as_read: Option<String>,
    pub class: Option<Class>,
    /// Why it is not in the next simpler class.
    pub why: Option<String>,
    pub answers: Option<Answers>,
    pub evaluator: Option<Evaluator>,
    /// What the caller must supply at the root.
    pub inputs: Vec<String>,
    /// The nonterminals that some tree has, unless there is no schedule.
    pub visits: Vec<(String, Vec<Visit>)>,
    pub passes: Vec<Pass>,
    pub modes: Vec<Mode>,
    pub generated: Vec<Generated>,
}

#[derive(Clone, Copy)]
pub enum Evaluator {
    Scheduled,
    /// On demand, by the spec's own option.
    Asked,
    /// On demand, for want of a schedule.
    OnDemand,
    /// On demand where the attributes need it, and else scheduled.
    Mixed,
    /// By the interpreter of a textbook's rules.
    Interpreted,
}

/// The attributes that one visit is given, and those that it computes.
pub struct Visit {
    pub inherited: Vec<String>,
    pub synthesized: Vec<String>,
}

impl Summary {
    pub fn new(compiled: &Compiled) -> Summary {
        let analysis = compiled.analysis.as_ref();
        let mut summary = Summary {
            name: Some(compiled.module.ident.to_string()),
            class: analysis.map(|analysis| analysis.class),
            why: analysis.and_then(|analysis| analysis.why.clone()),
            answers: analysis.map(Answers::new),
            ..Summary::default()
        };
        if let Some((grammar, analysis, _)) = compiled.checked() {
            summary.inputs = Vec::from_iter(
                grammar.inputs().iter().map(|&id| grammar.attributes[id].name.clone()),
            );
            summary.generated = generated::equations(grammar);
            summary.passes = passes::named(grammar, analysis);
            summary.modes = demand::modes(grammar, analysis);
            summary.evaluator = Some(if analysis.demand.reasons.contains(&Some(Reason::Asked)) {
                Evaluator::Asked
            } else if analysis.demand.reasons.contains(&Some(Reason::NoOrder)) {
                Evaluator::OnDemand
            } else if analysis.demand.any() {
                summary.visits = visits(grammar, analysis);
                summary.visits.retain(|(_, visits)| !visits.is_empty());
                Evaluator::Mixed
            } else {
                summary.visits = visits(grammar, analysis);
                Evaluator::Scheduled
            });
        }
        summary
    }
}

fn visits(grammar: &Grammar, analysis: &Analysis) -> Vec<(String, Vec<Visit>)> {
    let names = |ids: &[AttributeId]| {
        ids.iter().map(|&id| grammar.attributes[id].name.clone()).collect::<Vec<_>>()
    };
    let symbols = grammar.symbols.iter().zip(&analysis.schedule.visits);
    let shown = symbols.filter(|(symbol, _)| {
        symbol.is_nonterminal()
            && symbol.productions.iter().any(|&id| analysis.useful.productions[id])
    });
    shown
        .map(|(symbol, visits)| {
            let visits = visits.iter().map(|visit| Visit {
                inherited: names(&visit.inherited),
                synthesized: names(&visit.synthesized),
            });
            (symbol.name.clone(), visits.collect())
        })
        .collect()
}
