//! A definition's results as data, for a host that shows them itself.

use attrgram_engine::{Severity, View};
use attrgram_textbook::definition::{AttributeId, AttributeKind};
use attrgram_textbook::interpret::Value;

use super::annotated::with_view;
use super::program::Program;
use super::report::reports;
use super::results::{Reading, Results};
use crate::host::Host;
use crate::message::Message;
use crate::source::Text;

/// An input after the rules have run. Its results are numbered from 0.
pub struct Run<'a> {
    program: &'a Program,
    text: &'a str,
    results: Results,
}

/// All of one result that shows outside its tree.
pub struct Output<'a> {
    /// The synthesized attributes of the root that have a value, by names such as `E.val`.
    pub values: Vec<(String, &'a Value)>,
    /// What `print` wrote.
    pub printed: &'a str,
    /// The instructions, with their numbers if they have any.
    pub code: Vec<String>,
    /// Each name in the symbol table, with its entry.
    pub symbols: &'a [(String, String)],
}

impl Program {
    /// The names of the attributes that the root inherits.
    pub fn inputs(&self) -> Vec<&str> {
        let definition = &self.checked.definition;
        self.at_root(AttributeKind::Inherited).map(|id| definition[id].name.as_str()).collect()
    }

    /// Runs the rules on an input, and reports its faults. `given` is asked for each of
    /// [`Program::inputs`]. It recovers from errors, but a blank input is not repaired, and there
    /// is no run after a syntax error that cannot be.
    pub fn run<'a>(
        &'a self,
        input: &'a Text,
        given: &dyn Fn(&str) -> Option<String>,
        host: &dyn Host,
    ) -> Option<Run<'a>> {
        let definition = &self.checked.definition;
        let value = |id: AttributeId| Some((id, Value::of_text(&given(&definition[id].name)?)));
        let inputs = Vec::from_iter(self.at_root(AttributeKind::Inherited).filter_map(value));
        let text = &input.text;
        let recover = !text.trim().is_empty();
        match self.results(text, &inputs, false, recover) {
            Ok(results) => {
                host.report(Message::Text(&results.repairs, input));
                host.report(Message::Reports(&reports(&results, &input.name, text, &self.source)));
                Some(Run { program: self, text, results })
            }
            Err(diagnostics) => {
                host.report(Message::Text(&diagnostics, input));
                None
            }
        }
    }
}

impl Run<'_> {
    /// How many different results the input's trees give. There is at least one.
    pub fn count(&self) -> usize {
        self.results.readings.len()
    }

    /// Shows the annotated tree of a result.
    pub fn with_view<T>(&self, result: usize, viewer: impl FnOnce(View) -> T) -> T {
        let diagnostics = self.results.diagnostics(self.text, Severity::Warning);
        with_view(self.program, &self.results.readings[result], self.text, &diagnostics, viewer)
    }

    /// What a result has beside its tree.
    pub fn output(&self, result: usize) -> Output<'_> {
        let Reading { derivation, evaluation } = &self.results.readings[result];
        let definition = &self.program.checked.definition;
        let start = &definition[definition.start].name;
        let named = |id: AttributeId| {
            let value = evaluation.attribute(derivation.root(), id)?;
            Some((format!("{start}.{}", definition[id].name), value))
        };
        Output {
            values: self.program.at_root(AttributeKind::Synthesized).filter_map(named).collect(),
            printed: &evaluation.printed,
            code: evaluation.numbered_code(definition),
            symbols: &evaluation.symbols,
        }
    }
}
