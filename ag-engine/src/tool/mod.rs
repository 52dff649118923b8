//! What `agc` does once it has a grammar and a text.
//!
//! It is here, and knows no command line, so that any program that holds a [`Language`] can do it.

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};

use crate::diagnostics::render_all;
use crate::evaluate::trace as recording;
use crate::language::Language;
use crate::views::links::with_targets;
use crate::{Diagnostic, Severity, View};

mod annotated;
mod command;
mod expect;
mod naming;
mod panic;
mod request;
mod status;
mod trace;
mod why;
mod wire;

pub use command::{Command, execute, serve};
pub use expect::{Sample, check_sample};
pub use request::{Format, Request};
pub use status::Status;
pub use why::Question;

/// Evaluates `text`, and writes the result to `out` and the diagnostics to `err`.
pub fn eval(
    language: &Language,
    request: &Request,
    text: &str,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Status {
    let mut out = BufWriter::new(out);
    let (written, diagnostics) = match request.check(language.schema) {
        Ok(Some(output)) => print_output(language, output, text, &mut out),
        Ok(None) => print_tree(language, request, text, &mut out),
        Err(message) => return Status::BadCall.report(&message, err),
    };
    // Flushed first, so that on a terminal the diagnostics are the last thing shown.
    let written = written.and_then(|()| out.flush());
    let report = render_all(&diagnostics, &request.file_name, text, request.colour);
    // If this fails there is nowhere left to say so.
    let _ = err.write_all(report.as_bytes());
    let is_rejected = diagnostics.iter().any(|found| found.severity == Severity::Error);
    let status = if is_rejected { Status::BadInput } else { Status::Fine };
    status.after_writing(written, err)
}

/// How the printing went, and what there is to report about the text.
type Outcome = (io::Result<()>, Vec<Diagnostic>);

fn print_output(language: &Language, output: usize, text: &str, out: &mut dyn Write) -> Outcome {
    let mut shown = String::new();
    let mut formatted = Ok(());
    let (outcome, targets) = with_targets(|| {
        (language.run)(text, output, &mut |_, value| formatted = write!(shown, "{value}"))
    });
    if !targets.is_empty() {
        // A run keeps no tree, and only a tree knows where references point.
        annotated::inspect(language, text, &mut |view| {
            view.readable.values(output, view.root().__id(), &mut |_, value| {
                shown.clear();
                formatted = write!(shown, "{value}");
            });
        });
    }
    match outcome {
        Ok(warnings) if formatted.is_err() => {
            let kind = io::ErrorKind::InvalidData;
            (Err(io::Error::new(kind, "the value's own formatting failed")), warnings)
        }
        Ok(warnings) => {
            if !shown.ends_with('\n') {
                shown.push('\n');
            }
            (out.write_all(shown.as_bytes()), warnings)
        }
        Err(error) => (Ok(()), error.diagnostics().to_vec()),
    }
}

fn print_tree(language: &Language, request: &Request, text: &str, out: &mut dyn Write) -> Outcome {
    let (tree, mut diagnostics) = (language.parse)(text);
    let mut written = Ok(());
    if let Some(tree) = tree {
        if request.trace {
            recording::start();
        }
        (language.annotate)(&tree, &mut |view| {
            diagnostics.extend_from_slice(view.diagnostics());
            diagnostics.sort_by_key(|diagnostic| diagnostic.span);
            written = print_view(view.with_diagnostics(&diagnostics), request, out);
        });
    }
    (written, diagnostics)
}

fn print_view(view: View, request: &Request, out: &mut dyn Write) -> io::Result<()> {
    if request.trace {
        return trace::write(&view, &recording::finish(), request.only.as_deref(), out);
    }
    let view = match &request.only {
        Some(names) => view.only(names),
        None => view,
    };
    let view = request.depth.into_iter().fold(view, View::depth);
    let view = if request.fold { view.fold() } else { view };
    let view = if request.ascii { view.ascii() } else { view };
    let view = if request.arrows { view.arrows() } else { view };
    match request.format {
        Format::Text => write!(out, "{view}"),
        Format::Json => view.write_json(out),
        Format::Dot => view.write_dot(out),
        Format::Svg => view.write_svg(out),
        Format::Html => view.write_html(out),
    }
}
