//! Evaluates each tree of an input, and keeps one for each different result.

use std::collections::HashSet;

use attrgram_engine::__private::locate;
use attrgram_engine::{Diagnostic, Severity, Span};
use attrgram_textbook::Derivation;
use attrgram_textbook::definition::{AttributeId, AttributeKind};
use attrgram_textbook::interpret::{Evaluation, Options, RuleError, Value, evaluate};

use super::program::Program;

/// One tree of an input, after its rules have run.
pub struct Reading {
    pub derivation: Derivation,
    pub evaluation: Evaluation,
}

/// What an input gives.
pub struct Results {
    /// At least one, and no two with the same results.
    pub readings: Vec<Reading>,
    /// What to say if it has several trees.
    pub ambiguity: Option<(Span, String)>,
    /// The syntax errors that were repaired.
    pub repairs: Vec<Diagnostic>,
}

/// All of an evaluation that shows outside its tree.
#[derive(PartialEq, Eq, Hash)]
struct Outcome {
    attributes: Vec<Option<String>>,
    printed: String,
    code: Vec<String>,
    symbols: Vec<(String, String)>,
    errors: Vec<String>,
}

impl Program {
    pub(super) fn results(
        &self,
        text: &str,
        inputs: &[(AttributeId, Value)],
        trace: bool,
        recover: bool,
    ) -> Result<Results, Vec<Diagnostic>> {
        let definition = &self.checked.definition;
        let forest = if recover { self.parse_repairing(text)? } else { self.parse(text)? };
        let mut readings = vec![];
        let mut seen = HashSet::new();
        let mut evaluated = 0;
        while evaluated < forest.count() {
            let derivation = forest.derivation(&self.checked.syntax.cfg, evaluated);
            let options = Options { inputs: inputs.to_vec(), trace, recover };
            let evaluation = evaluate(definition, &derivation, text, options);
            evaluated += 1;
            let reading = Reading { derivation, evaluation };
            let has_stopped = reading.evaluation.has_stopped;
            if forest.count() == 1 || seen.insert(reading.outcome(self)) {
                readings.push(reading);
            }
            // A rule that ran away would do so on each of the others.
            if has_stopped {
                break;
            }
        }
        let ambiguity = (forest.count() > 1).then(|| {
            let count = forest.count();
            let trees = if forest.is_whole { format!("{count}") } else { format!("over {count}") };
            let subject = match forest.is_whole && evaluated == count {
                true => "they give".to_owned(),
                false if evaluated == 1 => "the first gives".to_owned(),
                false => format!("the first {evaluated} give"),
            };
            let results = match readings.len() {
                1 => "one result".to_owned(),
                several => format!("{several} different results"),
            };
            let message =
                format!("this input is ambiguous: it has {trees} trees, and {subject} {results}");
            (forest.span(), message)
        });
        Ok(Results { readings, ambiguity, repairs: forest.errors })
    }
}

impl Reading {
    fn outcome(&self, program: &Program) -> Outcome {
        let Evaluation { printed, code, symbols, errors, .. } = &self.evaluation;
        let results = program.at_root(AttributeKind::Synthesized);
        let values = results.map(|id| self.evaluation.attribute(self.derivation.root(), id));
        Outcome {
            attributes: values.map(|value| value.map(Value::to_string)).collect(),
            printed: printed.clone(),
            code: code.clone(),
            symbols: symbols.clone(),
            errors: errors.iter().map(|error| error.message.clone()).collect(),
        }
    }
}

impl Results {
    /// Whether there is an error, of syntax or of a rule.
    pub fn is_rejected(&self) -> bool {
        !self.repairs.is_empty() || !self.errors().is_empty()
    }

    /// The errors of all the readings, each once.
    pub fn errors(&self) -> Vec<&RuleError> {
        let mut seen = HashSet::new();
        let errors = self.readings.iter().flat_map(|reading| &reading.evaluation.errors);
        errors.filter(|error| seen.insert((error.input, error.rule, &error.message))).collect()
    }

    /// The errors, and the ambiguity with this severity, in source order.
    pub fn diagnostics(&self, text: &str, of_ambiguity: Severity) -> Vec<Diagnostic> {
        let error = |own: &RuleError| (Severity::Error, own.input, own.message.clone());
        let errors = self.errors().into_iter().map(error);
        let ambiguity = self.ambiguity.clone().map(|(span, message)| (of_ambiguity, span, message));
        let mut all = self.repairs.clone();
        all.extend(locate(text, errors.chain(ambiguity).collect()));
        all.sort_by_key(|diagnostic| diagnostic.span);
        all
    }
}
