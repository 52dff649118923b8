//! `agc test`: reports on the expectations in one sample.

use std::io::Write;

use attrgram_engine::__private::Inspect;
use attrgram_engine::__private::internals::is_disruptive;

use crate::Status;
use crate::subject::Subject;

/// How to report on one sample.
#[derive(Clone, Debug)]
pub struct Sample {
    /// What the report calls it.
    pub file_name: String,
    /// Whether failures are coloured.
    pub colour: bool,
    /// Whether it fails if it has no expectations.
    pub strict: bool,
    /// Whether to repair the text, and go on after a failure.
    pub recover: bool,
}

/// Writes a line about one sample to `out`, and draws its failures on `err`.
pub fn test(
    language: &dyn Inspect,
    sample: &Sample,
    text: &str,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Status {
    check(Subject::Text { language, name: &sample.file_name, text }, sample, out, err)
}

/// The same for any subject.
pub(crate) fn check(
    subject: Subject,
    Sample { file_name, colour, strict, .. }: &Sample,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Status {
    let (status, verdict) = match subject.check_samples() {
        Ok(0) if *strict => (Status::BadInput, "FAILED: it has no expectations".to_owned()),
        Ok(0) => (Status::Fine, "no errors, but it has no expectations".to_owned()),
        Ok(1) => (Status::Fine, "ok, 1 expectation".to_owned()),
        Ok(count) => (Status::Fine, format!("ok, {count} expectations")),
        Err(error) => {
            let report = subject.render(error.diagnostics(), *colour);
            // If this fails there is nowhere left to say so.
            let _ = err.write_all(report.as_bytes());
            (Status::BadInput, "FAILED".to_owned())
        }
    };
    let name = file_name.replace(is_disruptive, "\u{fffd}");
    status.after_writing(writeln!(out, "{name}: {verdict}").and_then(|()| out.flush()), err)
}
