//! `agc eval`. The runtime's `tool` does the work; this finds the spec and the input for it.

use std::io;

use attrgram_inspect::{Command, Fixing, Request, Status};
use attrgram_workbench::Failure;

use super::root::Inherited;
use crate::files::Files;
use crate::inputs::Inputs;
use crate::runner::{self, Runner};
use crate::terminal::wants_colour;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name from `agc list`, FILE.sdd, FILE.rs, or FILE.rs:MODULE if the file has several specs
    spec: String,

    #[command(flatten)]
    input: Inputs,

    /// How to print the tree
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Show only these attributes in the tree
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Option<Vec<String>>,

    /// Show only this many levels below the root
    #[arg(long, value_name = "N", conflicts_with = "attr")]
    depth: Option<usize>,

    /// Put each chain of only children on one line
    #[arg(long, conflicts_with = "attr")]
    fold: bool,

    /// Print the tree in plain ASCII
    #[arg(long, conflicts_with = "attr")]
    ascii: bool,

    /// Draw an arrow to each value from those that it reads (svg, tikz and dot)
    #[arg(long, conflicts_with = "attr")]
    arrows: bool,

    /// Print each node as the evaluation enters and leaves it, instead of the tree
    #[arg(long, conflicts_with_all = ["attr", "format", "depth", "fold", "ascii", "arrows"])]
    trace: bool,

    /// Print this result, or a value such as `E.val`, whole, instead of the tree; a picture draws it
    #[arg(long, value_name = "NAME", conflicts_with = "only")]
    attr: Option<String>,

    /// Draw equal subtrees of that value once
    #[arg(long, requires = "attr")]
    dag: bool,

    /// Print only what an .sdd's rules print, and then the code that they generate
    #[arg(long, conflicts_with_all = ["attr", "format", "only", "depth", "fold", "ascii", "arrows", "trace"])]
    output: bool,

    /// Repair syntax errors, and compute every value that reads no failure
    #[arg(long)]
    recover: bool,

    /// Print the input with the fixes that its diagnostics offer, instead of the tree
    #[arg(long, conflicts_with_all = ["attr", "format", "only", "depth", "fold", "ascii", "arrows", "trace", "output"])]
    fix: bool,

    #[command(flatten)]
    inherited: Inherited,

    /// Run again whenever the spec or the input is saved
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// One node to a line, with long values cut
    Text,
    /// A flat list of nodes, with whole values
    Json,
    /// A graph for Graphviz
    Dot,
    /// A picture
    Svg,
    /// The same picture, for LaTeX
    #[value(alias = "latex")]
    Tikz,
    /// An interactive page, in one file
    Html,
}

pub fn run(arguments: Arguments, host: &Files) -> Result<Status, Failure> {
    let Arguments {
        spec,
        input,
        watch,
        format,
        only,
        depth,
        fold,
        ascii,
        arrows,
        trace,
        attr,
        dag,
        output,
        recover,
        fix,
        inherited,
    } = arguments;
    let extras = inherited.extras(output);
    let request = Request {
        format: match format {
            Format::Text => attrgram_inspect::Format::Text,
            Format::Json => attrgram_inspect::Format::Json,
            Format::Dot => attrgram_inspect::Format::Dot,
            Format::Svg => attrgram_inspect::Format::Svg,
            Format::Tikz => attrgram_inspect::Format::Tikz,
            Format::Html => attrgram_inspect::Format::Html,
        },
        only,
        depth,
        fold,
        ascii,
        arrows,
        trace,
        attr,
        dag,
        recover,
        file_name: input.name(),
        colour: wants_colour(&io::stderr()),
    };
    let command = match fix {
        true => Command::Fix(Fixing { file_name: request.file_name, colour: request.colour }),
        false => Command::Eval(request),
    };
    let run = || Runner::with(&spec, extras.clone(), recover || fix, host)?.run(&command, &input);
    if !watch {
        return run();
    }
    let files = || [runner::files(&spec, host), input.watched()].concat();
    if input.single().is_some_and(|input| input.is_standard_input()) || files().is_empty() {
        let message = "--watch needs an input file, or else a spec file and `-e TEXT`";
        return Err(Failure::bad_call(message.to_owned()));
    }
    Ok(crate::watch::repeat(files, run))
}
