//! `agc check`.

use attrgram_workbench::{Failure, Status, check};

use crate::files::{self, Files};
use crate::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name from `agc list`, FILE.sdd, FILE.rs, or FILE.rs:MODULE if the file has several specs
    spec: String,

    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For reading
    Text,
    /// One object, with the faults, even if the spec is refused
    Json,
}

pub fn run(Arguments { spec, format }: Arguments, host: &Files) -> Result<Status, Failure> {
    let format = match format {
        Format::Text => check::Format::Text,
        Format::Json => check::Format::Json,
    };
    terminal::stream(|out| {
        let checked = files::definition(&spec).and_then(|definition| match definition {
            Some(source) => Ok(check::of_definition(&source, format, out, host)),
            None => check::run(&files::spec(&spec)?, format, out, host),
        });
        checked.or_else(|failure| check::refuse(&spec, failure, format, out, host))
    })
}
