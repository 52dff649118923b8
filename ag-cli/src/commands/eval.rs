//! `agc eval`. The runtime's `tool` does the work; this finds the spec and the input for it.

use std::io;

use attrgram::__private::tool::{self, Request, Status};

use crate::failure::Failure;
use crate::input::Input;
use crate::runner::Runner;
use crate::terminal::wants_colour;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name from `agc list`, FILE.rs, or FILE.rs:MODULE if the file has several specs
    spec: String,

    #[command(flatten)]
    input: Input,

    /// How to print the tree
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Show only these attributes in the tree
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Option<Vec<String>>,

    /// Print this result, whole, instead of the tree
    #[arg(long, value_name = "NAME", conflicts_with_all = ["format", "only"])]
    attr: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// One node to a line, with long values cut
    Text,
    /// A flat list of nodes, with whole values
    Json,
    /// An interactive page, in one file
    Html,
}

pub fn run(arguments: Arguments) -> Result<Status, Failure> {
    let Arguments { spec, input, format, only, attr } = arguments;
    let request = Request {
        format: match format {
            Format::Text => tool::Format::Text,
            Format::Json => tool::Format::Json,
            Format::Html => tool::Format::Html,
        },
        only,
        attr,
        file_name: input.name(),
        colour: wants_colour(&io::stderr()),
    };
    Runner::new(&spec)?.run(&tool::Command::Eval(request), &input)
}
