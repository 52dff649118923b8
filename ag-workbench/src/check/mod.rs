//! `check`: a spec's faults, class, visits and generated equations, without rustc.

use std::io::Write;

use attrgram_compiler::Fault;

use crate::failure::{Failure, Outcome, Status};
use crate::host::Host;
use crate::message::{Message, SourceMap};
use crate::source::Source;
use crate::spec::{Compilation, File};

mod answers;
mod definition;
mod demand;
mod generated;
mod json;
mod passes;
mod prose;
mod summary;
mod text;

pub use definition::of_definition;
use summary::Summary;

/// How to print the findings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// For reading.
    Text,
    /// One object, with the faults, even if the spec is refused.
    Json,
}

/// Writes the findings, and then reports the faults.
pub fn run(
    source: &Source,
    format: Format,
    out: &mut dyn Write,
    host: &dyn Host,
) -> Result<Outcome, Failure> {
    let mut finish = |summary: Summary, faults: &[Fault], sources: &SourceMap| {
        let written = match format {
            Format::Text => text::write(&summary, out),
            Format::Json => json::write(&source.file_name, &summary, faults, out),
        };
        let written = written.and_then(|()| out.flush());
        // Last, so that on a terminal they are what stays in sight.
        host.report(Message::Spec(faults, sources));
        let is_refused = faults.iter().any(|fault| fault.is_error);
        let status = if is_refused { Status::BadInput } else { Status::Fine };
        Outcome { status, written }
    };
    match File::parse_quietly(source) {
        Ok(file) => {
            let Compilation { compiled, sources, .. } =
                Compilation::new(&file, &file.chosen()?, host)?;
            Ok(finish(Summary::new(&compiled), &compiled.faults, &sources))
        }
        Err(faults) => Ok(finish(Summary::default(), &faults, &SourceMap::new(source))),
    }
}

/// Ends a check of the spec `name` that has failed. JSON has an object even for a file with no
/// spec in it, so a failure that is the file's fault becomes a result. Any other is given back.
pub fn refuse(
    name: &str,
    failure: Failure,
    format: Format,
    out: &mut dyn Write,
    host: &dyn Host,
) -> Result<Outcome, Failure> {
    if format != Format::Json || failure.status != Status::BadInput {
        return Err(failure);
    }
    host.report(Message::Failure(&failure));
    let written = json::write_failure(name, &failure.message, out);
    Ok(Outcome { status: failure.status, written })
}
