//! `eval`, `why` and `test` on a definition.

use std::io::{self, BufWriter, Write};

use attrgram_engine::__private::internals::{name_list, quoted};
use attrgram_engine::__private::schema::Schema;
use attrgram_engine::__private::{Inspect, render_all};
use attrgram_engine::{Diagnostic, Severity, View};
use attrgram_inspect::{Command, Request, Status};
use attrgram_textbook::definition::{AttributeId, AttributeKind};
use attrgram_textbook::interpret::Value;

use super::annotated::with_view;
use super::print::Printer;
use super::program::Program;
use super::{report, samples};

/// The options beside a command. Only a definition takes `output`.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// Whether `eval` prints only what the rules printed, and the code.
    pub output: bool,
    /// The inherited attributes of the root, by name.
    pub inputs: Vec<(String, String)>,
}

/// A definition with a command that it can meet.
pub struct Session<'a> {
    program: &'a Program,
    command: &'a Command,
    inputs: Vec<(AttributeId, Value)>,
    output: bool,
}

impl<'a> Session<'a> {
    /// Says why the definition could not meet the command, whatever the text.
    pub fn new(
        program: &'a Program,
        command: &'a Command,
        extras: &Extras,
    ) -> Result<Self, String> {
        let input = |(name, value): &(String, String)| {
            Ok((inherited_at_root(program, name)?, Value::of_text(value)))
        };
        let inputs = extras.inputs.iter().map(input).collect::<Result<_, String>>()?;
        match command {
            Command::Eval(request) => _ = request.wanted(program.schema)?,
            Command::Why(question) => question.check(program.schema)?,
            Command::Fix(_) | Command::Test(_) => {}
        }
        Ok(Session { program, command, inputs, output: extras.output })
    }

    /// Writes the result to `out`, and the diagnostics to `err`.
    pub fn execute(&self, text: &str, out: &mut dyn Write, err: &mut dyn Write) -> Status {
        match self.command {
            Command::Eval(request) => self.eval(request, text, &mut BufWriter::new(out), err),
            Command::Fix(fixing) => attrgram_inspect::fix(self, fixing, text, out, err),
            Command::Why(question) => attrgram_inspect::why(self, question, text, out, err),
            Command::Test(sample) => attrgram_inspect::test(self, sample, text, out, err),
        }
    }

    fn eval(
        &self,
        request: &Request,
        text: &str,
        out: &mut dyn Write,
        err: &mut dyn Write,
    ) -> Status {
        let Request { file_name, colour, .. } = request;
        let program = self.program;
        let results = program.results(text, &self.inputs, request.trace, request.recover);
        let (status, written, report) = match results {
            Ok(results) => {
                let printer = Printer { program, request, output: self.output, text };
                let written = match printer.print(&results, out) {
                    Ok(written) => written,
                    Err(message) => return Status::BadCall.report(&message, err),
                };
                let status = if results.is_rejected() { Status::BadInput } else { Status::Fine };
                let report = report::render(&results, file_name, text, &program.source, *colour);
                (status, written, report + printer.note(&results))
            }
            Err(diagnostics) => {
                let report = render_all(&diagnostics, file_name, text, *colour);
                (Status::BadInput, Ok(()), report)
            }
        };
        // Flushed first, so that on a terminal the diagnostics are the last thing shown.
        let written: io::Result<()> = written.and_then(|()| out.flush());
        // If this fails there is nowhere left to say so.
        let _ = err.write_all(report.as_bytes());
        status.after_writing(written, err)
    }
}

impl Inspect for Session<'_> {
    fn schema(&self) -> &'static Schema {
        self.program.schema
    }

    /// Shows the first tree. A sample whose trees disagree has an error, since it proves nothing.
    fn inspect(&self, text: &str, viewer: &mut dyn FnMut(&View)) -> Vec<Diagnostic> {
        let is_sample = matches!(self.command, Command::Test(_));
        let terminals = &self.program.checked.syntax.texts;
        let sample = is_sample.then(|| samples::without_comments(text, terminals));
        let parsed = sample.as_deref().unwrap_or(text);
        let results =
            match self.program.results(parsed, &self.inputs, false, self.command.recovers()) {
                Ok(results) => results,
                Err(diagnostics) => return diagnostics,
            };
        let is_undecided = is_sample && results.readings.len() > 1;
        let of_ambiguity = if is_undecided { Severity::Error } else { Severity::Warning };
        let diagnostics = results.diagnostics(text, of_ambiguity);
        with_view(self.program, &results.readings[0], text, &diagnostics, |view| viewer(&view));
        diagnostics
    }
}

/// The attribute that `--set NAME=...` means.
fn inherited_at_root(program: &Program, name: &str) -> Result<AttributeId, String> {
    let definition = &program.checked.definition;
    let start = &definition[definition.start].name;
    let bare = name.strip_prefix(&format!("{start}.")).unwrap_or(name);
    let inherited = || program.at_root(AttributeKind::Inherited);
    inherited().find(|&id| definition[id].name == bare).ok_or_else(|| {
        let names = name_list(inherited().map(|id| definition[id].name.as_str()));
        format!("the start symbol does not inherit {}\nwhat it inherits: {names}", quoted(name))
    })
}
