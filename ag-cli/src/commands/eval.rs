//! `agc eval`. The runtime's `tool` does the work; this finds the spec and the input for it.

use std::io;

use attrgram::__private::tool::{self, Request, Status};

use crate::failure::Failure;
use crate::input::Input;
use crate::runner::{self, Runner};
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
    /// An interactive page, in one file
    Html,
}

pub fn run(arguments: Arguments) -> Result<Status, Failure> {
    let Arguments { spec, input, watch, format, only, attr } = arguments;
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
    let command = tool::Command::Eval(request);
    let run = || Runner::new(&spec)?.run(&command, &input);
    if !watch {
        return run();
    }
    let files = || [runner::files(&spec), Vec::from_iter(input.path().cloned())].concat();
    if input.is_standard_input() || files().is_empty() {
        let message = "--watch needs an input file, or else a spec file and `-e TEXT`";
        return Err(Failure::bad_call(message.to_owned()));
    }
    Ok(crate::watch::repeat(files, run))
}
