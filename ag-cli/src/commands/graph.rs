//! `agc graph`.

use attrgram_workbench::{Failure, Status, graph};

use crate::files::{self, Files};
use crate::input::Input;
use crate::terminal;

#[derive(clap::Args)]
#[command(mut_arg("file", |file| file.help(INPUT_HELP)))]
pub struct Arguments {
    /// A name from `agc list`, FILE.sdd, FILE.rs, or FILE.rs:MODULE
    spec: String,

    #[command(flatten)]
    input: Input,

    /// How to print the graph
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Show only these attributes
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Option<Vec<String>>,
}

const INPUT_HELP: &str = "The file to read, or `-` for standard input; with no input, each production's graph is printed";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// One attribute to a line, with what it reads
    Text,
    /// For Graphviz: pipe it to `dot -Tsvg`
    Dot,
    /// A picture
    Svg,
    /// The same picture, for LaTeX
    #[value(alias = "latex")]
    Tikz,
}

pub fn run(arguments: Arguments, host: &Files) -> Result<Status, Failure> {
    let Arguments { spec, input, format, only } = arguments;
    let format = match format {
        Format::Text => graph::Format::Text,
        Format::Dot => graph::Format::Dot,
        Format::Svg => graph::Format::Svg,
        Format::Tikz => graph::Format::Tikz,
    };
    let options = graph::Options { format, only };
    let read_input = input.is_given().then_some(|| input.named_text());
    terminal::stream(|out| match files::definition(&spec)? {
        Some(source) => graph::of_definition(source, read_input, options, out, host),
        None => graph::run(&files::spec(&spec)?, read_input, options, out, host),
    })
}
