//! What `eval` prints of a definition's results.

use std::collections::HashSet;
use std::io::{self, Write};

use attrgram_engine::__private::internals::{Dot, Figure, Sheet};
use attrgram_engine::__private::internals::{JsonString, is_disruptive, quoted, write_json_with};
use attrgram_engine::__private::printable;
use attrgram_engine::{Severity, View};
use attrgram_inspect::{
    Format, Request, Wanted, figure_of_value, in_file, outermost, print_sheet, print_view, shape,
};
use attrgram_textbook::interpret::{Evaluation, Value};

use super::annotated::with_view;
use super::lower::Meaning;
use super::program::Program;
use super::results::{Reading, Results};
use super::trace;
use crate::show::columns;

pub struct Printer<'a> {
    pub program: &'a Program,
    pub request: &'a Request,
    /// Whether to print only what the rules printed, and the code.
    pub output: bool,
    pub text: &'a str,
}

impl Printer<'_> {
    /// Fails if the request names a value that the tree lacks. Otherwise, says how the writing went.
    pub fn print(&self, results: &Results, out: &mut dyn Write) -> Result<io::Result<()>, String> {
        let wanted = self.request.wanted(self.program.schema)?;
        let is_tree = matches!(wanted, Wanted::Tree) && !self.output;
        if is_tree {
            return Ok(self.trees(results, out));
        }
        if !results.is_rejected() {
            return self.values(results, wanted, out);
        }
        // The errors say why a value is lacking.
        let written = self.request.recover.then(|| self.values(results, wanted, out));
        Ok(written.and_then(Result::ok).unwrap_or(Ok(())))
    }

    /// Says why `--output` shows nothing for an accepted input, as when the code is an attribute.
    pub fn note(&self, results: &Results) -> &'static str {
        let is_silent = |reading: &Reading| self.printed_and_code(&reading.evaluation).is_empty();
        if !self.output || results.is_rejected() || !results.readings.iter().all(is_silent) {
            return "";
        }
        "note: no action printed or generated anything; `--attr NAME` prints an attribute\n"
    }

    /// Prints each different value or output that the trees give.
    fn values(
        &self,
        results: &Results,
        wanted: Wanted,
        out: &mut dyn Write,
    ) -> Result<io::Result<()>, String> {
        if self.request.format.is_picture() && !self.output {
            return self.draw_values(results, wanted, out);
        }
        let mut seen = HashSet::new();
        for reading in &results.readings {
            let shown = match wanted {
                Wanted::Tree => self.printed_and_code(&reading.evaluation),
                Wanted::Output(attribute) => self.result(reading, attribute)?.to_string(),
                Wanted::Outermost(name) => {
                    let value = |view: View| outermost(&view, name);
                    with_view(self.program, reading, self.text, &[], value)?.unwrap_or_default()
                }
            };
            let is_silent = self.output && shown.is_empty();
            if !is_silent
                && seen.insert(shown.clone())
                && let Err(error) = write_lines(&shown, "", out)
            {
                return Ok(Err(error));
            }
        }
        Ok(Ok(()))
    }

    /// Draws each different value that the trees give.
    fn draw_values(
        &self,
        results: &Results,
        wanted: Wanted,
        out: &mut dyn Write,
    ) -> Result<io::Result<()>, String> {
        let mut seen = HashSet::new();
        let mut figures = Vec::new();
        for reading in &results.readings {
            let draw = |view: View| figure_of_value(&view, self.request, wanted);
            let figure = || with_view(self.program, reading, self.text, &[], draw);
            if results.readings.len() == 1 || seen.insert(Dot(&Sheet::One(figure()?)).to_string()) {
                figures.push(figure()?);
            }
        }
        Ok(print_sheet(&side_by_side(figures), self.request.format, out))
    }

    fn result<'r>(&self, reading: &'r Reading, attribute: usize) -> Result<&'r Value, String> {
        let value = match self.program.checked.lowered.meanings[&attribute] {
            Meaning::Attribute(id) => reading.evaluation.attribute(reading.derivation.root(), id),
            _ => None,
        };
        let name = quoted(self.program.schema.attributes[attribute].name);
        value.ok_or_else(|| format!("on this input, no rule sets {name} at the root"))
    }

    fn printed_and_code(&self, evaluation: &Evaluation) -> String {
        let mut shown = evaluation.printed.clone();
        if !shown.is_empty() && !shown.ends_with('\n') {
            shown.push('\n');
        }
        for line in evaluation.numbered_code(&self.program.checked.definition) {
            shown += &line;
            shown.push('\n');
        }
        shown
    }

    /// Text and pictures have each tree with a result of its own. The other formats hold the first.
    fn trees(&self, results: &Results, out: &mut dyn Write) -> io::Result<()> {
        let Printer { program, request, text, .. } = *self;
        let diagnostics = &results.diagnostics(text, Severity::Warning);
        let first = &results.readings[0];
        match request.format {
            Format::Text => {}
            Format::Json => {
                let members = members(program, results);
                let write = |view: View| write_json_with(&shape(view, request), &members, out);
                let diagnostics = in_file(diagnostics, &request.file_name);
                return with_view(program, first, text, &diagnostics, write);
            }
            format if format.is_picture() => {
                let draw = |view: View| Figure::of_view(&shape(view, request));
                let figure = |reading| with_view(program, reading, text, diagnostics, draw);
                let figures = results.readings.iter().map(figure).collect();
                return print_sheet(&side_by_side(figures), format, out);
            }
            _ => {
                let write = |view: View| print_view(view, request, out);
                return with_view(program, first, text, diagnostics, write);
            }
        }
        for (index, reading) in results.readings.iter().enumerate() {
            if results.readings.len() > 1 {
                writeln!(out, "{}result {}:", if index > 0 { "\n" } else { "" }, index + 1)?;
            }
            if request.trace {
                let definition = &program.checked.definition;
                trace::write(definition, reading, text, request.only.as_deref(), out)?;
            } else {
                with_view(program, reading, text, diagnostics, |view| {
                    print_view(view, request, out)
                })?;
                self.sections(&reading.evaluation, out)?;
            }
        }
        Ok(())
    }

    fn sections(&self, evaluation: &Evaluation, out: &mut dyn Write) -> io::Result<()> {
        let code = evaluation.numbered_code(&self.program.checked.definition).join("\n");
        for (title, lines) in [("output", &evaluation.printed), ("code", &code)] {
            if !lines.is_empty() {
                writeln!(out, "\n{title}:")?;
                write_lines(lines, "  ", out)?;
            }
        }
        if evaluation.symbols.is_empty() {
            return Ok(());
        }
        writeln!(out, "\nsymbols:")?;
        let row = |(name, entry): &(String, String)| vec![printable(name), printable(entry)];
        columns(&Vec::from_iter(evaluation.symbols.iter().map(row)), &[], out)
    }
}

fn side_by_side(mut figures: Vec<Figure>) -> Sheet {
    let count = figures.len();
    if count == 1 {
        return Sheet::One(figures.remove(0));
    }
    let captions = (1..).map(|number| format!("result {number} of {count}"));
    Sheet::Several(captions.zip(figures).collect())
}

/// The keys that a definition adds to the JSON of a tree.
fn members(program: &Program, results: &Results) -> String {
    let evaluation = &results.readings[0].evaluation;
    let string = |text: &String| JsonString(text).to_string();
    let list =
        |lines: &[String]| format!("[{}]", Vec::from_iter(lines.iter().map(string)).join(", "));
    let entry = |(name, value): &(String, String)| format!("{}: {}", string(name), string(value));
    let symbols = Vec::from_iter(evaluation.symbols.iter().map(entry)).join(", ");
    let members = [
        ("printed", string(&evaluation.printed)),
        ("code", list(&evaluation.code)),
        ("listing", list(&evaluation.numbered_code(&program.checked.definition))),
        ("symbols", format!("{{{symbols}}}")),
        ("stopped", evaluation.has_stopped.to_string()),
        ("results", results.readings.len().to_string()),
    ];
    members.iter().map(|(key, value)| format!(",\n \"{key}\": {value}")).collect()
}

/// Writes a value that may have many lines, with escapes for what would steer a terminal.
fn write_lines(text: &str, indent: &str, out: &mut dyn Write) -> io::Result<()> {
    for line in text.strip_suffix('\n').unwrap_or(text).split('\n') {
        match line.contains(|c| c != '\t' && is_disruptive(c)) {
            true => writeln!(out, "{indent}{}", printable(line))?,
            false => writeln!(out, "{indent}{line}")?,
        }
    }
    Ok(())
}
