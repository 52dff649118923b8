//! `graph`: the dependency graph of each production, or of one input's tree.

mod arrows;
mod build;
mod dot;
mod job;
mod model;
mod only;
mod options;
mod order;
mod picture;
mod places;
mod shape;
mod text;

use std::io::Write;

use attrgram_compiler::analysis::Class;
use attrgram_compiler::front::Front;
use attrgram_compiler::model::Grammar;

use crate::failure::{Failure, Outcome, Status};
use crate::host::Host;
use crate::message::Message;
use crate::parser;
use crate::source::{Source, Text};
use crate::spec::Compilation;
use crate::textbook::{self, Checked, Program};
use build::Actions;
use job::{Job, Plan};
pub use options::{Format, Options};

/// Writes the graph of the input's tree, or with no input that of each production. The input is
/// read only once the spec is known to have a graph for it.
pub fn run(
    source: &Source,
    read_input: Option<impl FnOnce() -> Result<Text, Failure>>,
    options: impl Into<Options>,
    out: &mut dyn Write,
    host: &dyn Host,
) -> Result<Outcome, Failure> {
    let compilation = Compilation::of_source(source, host)?;
    compilation.report(host);
    let compiled = &compilation.compiled;
    let (Some(grammar), Some(analysis)) = (&compiled.grammar, &compiled.analysis) else {
        return Ok(Outcome::refused());
    };
    // A circular spec is refused, but its graphs are what shows why.
    if compiled.has_errors() && analysis.class != Class::Circular {
        return Ok(Outcome::refused());
    }
    let written = grammar.productions.ids().filter(|&id| grammar.group_of(id).is_none());
    let actions = &Actions::new();
    let job = Job::new(grammar, actions, written.collect(), options.into())?;
    let mut outcome = match read_input {
        None => Outcome::fine(job.productions(out)),
        Some(read_input) => {
            let front = front_of_whole_trees(grammar, compiled.front.as_ref())?;
            let input = read_input()?;
            let (parsed, errors) = parser::load(grammar, front).parse_recovering(&input.text);
            host.report(Message::Text(&errors, &input));
            let Some(parsed) = parsed else { return Ok(Outcome::refused()) };
            let plan = match analysis.demand.any() {
                true => Plan::Demand,
                false => Plan::Schedule(&analysis.schedule),
            };
            let outcome = job.tree(plan, &parsed, out, host);
            if errors.is_empty() {
                outcome
            } else {
                Outcome { status: Status::BadInput, ..outcome }
            }
        }
    };
    if compiled.has_errors() {
        outcome.status = Status::BadInput;
    }
    Ok(outcome)
}

/// The same for a definition in the textbook's notation. Of several trees it takes the first.
pub fn of_definition(
    source: Text,
    read_input: Option<impl FnOnce() -> Result<Text, Failure>>,
    options: impl Into<Options>,
    out: &mut dyn Write,
    host: &dyn Host,
) -> Result<Outcome, Failure> {
    let (checked, faults) = Checked::new(&source);
    host.report(Message::Definition(&faults, &source));
    let Some(checked) = checked else { return Ok(Outcome::refused()) };
    let options = options.into();
    let mut outcome = match read_input {
        None => Outcome::fine(Job::of_definition(&checked, options)?.productions(out)),
        Some(read_input) => {
            let program = Program::new(source, checked, host)?;
            let job = Job::of_definition(&program.checked, options)?;
            let input = read_input()?;
            let (parsed, diagnostics) = textbook::first_tree(&program, &input.text);
            host.report(Message::Text(&diagnostics, &input));
            let Some(parsed) = parsed else { return Ok(Outcome::refused()) };
            job.tree(Plan::Walk, &parsed, out, host)
        }
    };
    if faults.iter().any(|fault| fault.is_error()) {
        outcome.status = Status::BadInput;
    }
    Ok(outcome)
}

/// The spec's lexer and parser, if they alone give an input's whole tree.
fn front_of_whole_trees<'a>(
    grammar: &Grammar,
    front: Option<&'a Front>,
) -> Result<&'a Front, Failure> {
    if grammar.productions.iter().any(|p| p.parsed().count() < p.children().count()) {
        return Err(Failure::bad_call(
            "this spec has computed children, so only running it gives an input's whole tree\n\
                 `agc eval` with `--format svg --arrows` or `--format html` draws its dependencies"
                .into(),
        ));
    }
    front.ok_or_else(|| Failure::bad_input("the spec has no parser for the input".into()))
}
