//! `agc check`: a spec's faults, class, visits and generated equations, without rustc.

use std::io::{self, BufWriter, Write};

use attrgram_inspect::Status;

use crate::failure::Failure;
use crate::spec::Source;

mod demand;
mod generated;
mod json;
mod passes;
mod summary;
mod text;

use summary::Summary;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name from `agc list`, FILE.rs, or FILE.rs:MODULE if the file has several specs
    spec: String,

    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// For reading
    Text,
    /// One object, with the faults, even if the spec is refused
    Json,
}

pub fn run(Arguments { spec, format }: Arguments) -> Result<Status, Failure> {
    let found = Source::find(&spec).and_then(|source| Ok((source.compile_quietly()?, source)));
    let (compiled, source) = match found {
        Err(failure) if format == Format::Json && failure.status == Status::BadInput => {
            let status = failure.status.report(&failure.message, &mut io::stderr());
            let written = print(|out| json::write_failure(&spec, &failure.message, out));
            return Ok(status.after_writing(written, &mut io::stderr()));
        }
        found => found?,
    };
    let (summary, faults) = match &compiled {
        Ok(compiled) => (Summary::new(compiled), &compiled.faults),
        Err(faults) => (Summary::default(), faults),
    };
    let written = print(|out| match format {
        Format::Text => text::write(&summary, out),
        Format::Json => json::write(&source.file_name, &summary, faults, out),
    });
    // Last, so that on a terminal they are what stays in sight.
    source.report(faults);
    let is_refused = faults.iter().any(|fault| fault.is_error);
    let status = if is_refused { Status::BadInput } else { Status::Fine };
    Ok(status.after_writing(written, &mut io::stderr()))
}

fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    out.flush()
}
