//! `agc graph`.

use std::io::{self, BufWriter, Write};

use attrgram::__private::render_all;
use attrgram_compiler::analysis::{Analysis, Class};
use attrgram_compiler::front::Front;
use attrgram_compiler::model::Grammar;
use attrgram_inspect::Status;

use crate::failure::Failure;
use crate::graph::{Graph, dot, text};
use crate::input::Input;
use crate::parser;
use crate::spec::Source;
use crate::terminal::wants_colour;

#[derive(clap::Args)]
#[command(mut_arg("file", |file| file.help(INPUT_HELP)))]
pub struct Arguments {
    /// A standard spec's name, FILE.rs, or FILE.rs:MODULE
    spec: String,

    #[command(flatten)]
    input: Input,

    /// How to print the graph
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

const INPUT_HELP: &str = "The file to read, or `-` for standard input; with no input, each production's graph is printed";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// One attribute to a line, with what it reads
    Text,
    /// For Graphviz: pipe it to `dot -Tsvg`
    Dot,
}

pub fn run(Arguments { spec, input, format }: Arguments) -> Result<Status, Failure> {
    let source = Source::find(&spec)?;
    let compiled = source.compile()?;
    source.report(&compiled.faults);
    // A circular spec is refused, but its graphs are what shows why.
    let is_drawn = |found: &&Analysis| !compiled.has_errors() || found.class == Class::Circular;
    let (Some(grammar), Some(analysis)) =
        (&compiled.grammar, compiled.analysis.as_ref().filter(is_drawn))
    else {
        return Ok(Status::BadInput);
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let (status, written) = match &compiled.front {
        _ if !input.is_given() => (Status::Fine, productions(grammar, format, &mut out)),
        _ if grammar.productions.iter().any(|p| p.parsed().count() < p.children().count()) => {
            return Err(Failure::bad_call(
                "this spec has computed children, so only running it gives an input's whole tree\n\
                 `agc eval` with `--format svg --arrows` or `--format html` draws its dependencies"
                    .into(),
            ));
        }
        Some(front) => tree((grammar, analysis, front), &input, format, &mut out)?,
        None => return Err(Failure::bad_input("the spec has no parser for the input".into())),
    };
    let status = if compiled.has_errors() { Status::BadInput } else { status };
    Ok(status.after_writing(written.and_then(|()| out.flush()), &mut io::stderr()))
}

fn productions(grammar: &Grammar, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let written = (0..grammar.productions.len()).filter(|&id| grammar.group_of(id).is_none());
    let graphs: Vec<_> = written
        .map(|id| (grammar.show_production(id), Graph::of_production(grammar, id)))
        .collect();
    match format {
        Format::Text => text::productions(&graphs, out),
        Format::Dot => dot::productions(&graphs, out),
    }
}

/// Gives the status, and how the printing went.
fn tree(
    (grammar, analysis, front): (&Grammar, &Analysis, &Front),
    input: &Input,
    format: Format,
    out: &mut dyn Write,
) -> Result<(Status, io::Result<()>), Failure> {
    let content = input.read()?;
    let (tree, errors) = parser::load(grammar, front).parse_recovering(&content);
    let report = render_all(&errors, &input.name(), &content, wants_colour(&io::stderr()));
    // If this fails there is nowhere left to say so.
    let _ = io::stderr().write_all(report.as_bytes());
    let Some(tree) = tree else { return Ok((Status::BadInput, Ok(()))) };
    let (graph, order) = Graph::of_tree(grammar, analysis, &tree);
    let written = match format {
        Format::Text => text::tree(&tree, &graph, &order, out),
        Format::Dot => dot::tree(&graph, &order, out),
    };
    let written = written.and_then(|()| out.flush());
    let status = match order.cycle.first() {
        Some(&vertex) => {
            let message = format!("on this input, `{}` depends on itself", graph.name(vertex));
            Status::BadInput.report(&message, &mut io::stderr())
        }
        None if errors.is_empty() => Status::Fine,
        None => Status::BadInput,
    };
    Ok((status, written))
}
