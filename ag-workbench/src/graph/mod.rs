//! `graph`: the dependency graph of each production, or of one input's tree.

mod arrows;
mod build;
mod dot;
mod model;
mod order;
mod picture;
mod places;
mod shape;
mod text;

use std::io::{self, Write};

use attrgram_compiler::analysis::{Class, Schedule};
use attrgram_compiler::front::Front;
use attrgram_compiler::model::{Grammar, ProductionId};
use attrgram_engine::__private::internals::Svg;
use attrgram_engine::__private::write_tikz;
use attrgram_engine::Tree;

use crate::failure::{Failure, Outcome, Status};
use crate::host::Host;
use crate::message::Message;
use crate::parser;
use crate::source::{Source, Text};
use crate::spec::Compilation;
use crate::textbook::{self, Checked, Program};
use model::Graph;
use order::Order;
use shape::Shape;

/// How to print a graph.
#[derive(Clone, Copy)]
pub enum Format {
    /// One attribute to a line, with what it reads.
    Text,
    /// For Graphviz.
    Dot,
    /// A picture.
    Svg,
    /// The same picture, for LaTeX.
    Tikz,
}

/// Writes the graph of the input's tree, or with no input that of each production. The input is
/// read only once the spec is known to have a graph for it.
pub fn run(
    source: &Source,
    read_input: Option<impl FnOnce() -> Result<Text, Failure>>,
    format: Format,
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
    let mut outcome = match read_input {
        None => {
            let written = grammar.productions.ids().filter(|&id| grammar.group_of(id).is_none());
            Outcome::fine(productions(grammar, written, format, out))
        }
        Some(read_input) => {
            let front = front_of_whole_trees(grammar, compiled.front.as_ref())?;
            let input = read_input()?;
            let (parsed, errors) = parser::load(grammar, front).parse_recovering(&input.text);
            host.report(Message::Text(&errors, &input));
            let Some(parsed) = parsed else { return Ok(Outcome::refused()) };
            let schedule = (!analysis.demand.any()).then_some(&analysis.schedule);
            let outcome = tree(grammar, schedule, &parsed, format, out, host);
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
    format: Format,
    out: &mut dyn Write,
    host: &dyn Host,
) -> Result<Outcome, Failure> {
    let (checked, faults) = Checked::new(&source);
    host.report(Message::Definition(&faults, &source));
    let Some(checked) = checked else { return Ok(Outcome::refused()) };
    let mut outcome = match read_input {
        None => {
            let grammar = &checked.lowered.grammar;
            let written = grammar.productions.ids().take(checked.definition.productions.len());
            Outcome::fine(productions(grammar, written, format, out))
        }
        Some(read_input) => {
            let program = Program::new(source, checked, host)?;
            let input = read_input()?;
            let (parsed, diagnostics) = textbook::first_tree(&program, &input.text);
            host.report(Message::Text(&diagnostics, &input));
            let Some(parsed) = parsed else { return Ok(Outcome::refused()) };
            // The interpreter follows no schedule.
            tree(&program.checked.lowered.grammar, None, &parsed, format, out, host)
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

fn productions(
    grammar: &Grammar,
    written: impl Iterator<Item = ProductionId>,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let graphs: Vec<_> = written
        .map(|id| (grammar.show_production(id), Graph::of_production(grammar, id)))
        .collect();
    match format {
        Format::Text => text::productions(&graphs, out),
        Format::Dot => dot::productions(&graphs, out),
        Format::Svg => write!(out, "{}", Svg(&picture::productions(&graphs))),
        Format::Tikz => write_tikz(&picture::productions(&graphs), &mut *out),
    }
}

fn tree<'a>(
    grammar: &'a Grammar,
    schedule: Option<&Schedule>,
    tree: &Tree<'a>,
    format: Format,
    out: &mut dyn Write,
    host: &dyn Host,
) -> Outcome {
    let (graph, order) = Graph::of_tree(grammar, schedule, tree);
    let written = match format {
        Format::Text => text::tree(tree, &graph, &order, out),
        Format::Dot => dot::tree(&graph, &order, out),
        Format::Svg => write!(out, "{}", Svg(&picture::tree(&graph, &order))),
        Format::Tikz => write_tikz(&picture::tree(&graph, &order), &mut *out),
    };
    let written = written.and_then(|()| out.flush());
    let status = match order.cycle.first() {
        Some(&vertex) => {
            let message = format!("on this input, `{}` depends on itself", graph.name(vertex));
            host.report(Message::Failure(&Failure::bad_input(message)));
            Status::BadInput
        }
        None => Status::Fine,
    };
    Outcome { status, written }
}

impl<'a> Graph<'a> {
    /// The graph of a written production, with one element standing for all those of a list.
    fn of_production(grammar: &'a Grammar, production: ProductionId) -> Self {
        let (mut graph, _) = build::build(grammar, &mut Shape::of_production(grammar, production));
        graph.add_empty_leaves(false);
        graph
    }

    /// The graph of a tree, and the order in which to evaluate it.
    fn of_tree(
        grammar: &'a Grammar,
        schedule: Option<&Schedule>,
        tree: &Tree<'a>,
    ) -> (Self, Order) {
        let mut shape = Shape::of_tree(grammar, tree);
        let (mut graph, targets) = build::build(grammar, &mut shape);
        graph.add_empty_leaves(true);
        let scheduled = schedule.map(|schedule| order::follow(schedule, &shape, &targets));
        let order = Order::new(&graph, scheduled);
        (graph, order)
    }
}
