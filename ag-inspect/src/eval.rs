//! `agc eval`: prints the annotated tree of a text, its trace, or one result.

use std::fmt::{self, Write as _};
use std::io::{self, BufWriter, Write};

use attrgram_engine::__private::internals::{
    Figure, Provenance, Sheet, quoted, read_values, with_diagnostics, with_targets,
};
use attrgram_engine::__private::{Inspect, Runnable, render_all, trace as recording};
use attrgram_engine::{Diagnostic, Severity, View};

use crate::request::Wanted;
use crate::{Format, Request, Status, print_sheet, trace};

/// Evaluates `text`, and writes the result to `out` and the diagnostics to `err`.
pub(crate) fn eval(
    language: &Runnable,
    request: &Request,
    text: &str,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Status {
    let mut out = BufWriter::new(out);
    let (written, diagnostics) = match request.wanted(language.schema) {
        Ok(wanted @ (Wanted::Output(_) | Wanted::Outermost(_))) if request.format.is_picture() => {
            match draw_value(language, request, wanted, text, &mut out) {
                Ok(outcome) => outcome,
                Err(message) => return Status::BadCall.report(&message, err),
            }
        }
        Ok(Wanted::Output(output)) => print_output(language, output, text, &mut out),
        Ok(Wanted::Outermost(name)) => match print_outermost(language, name, text, &mut out) {
            Ok(outcome) => outcome,
            Err(message) => return Status::BadCall.report(&message, err),
        },
        Ok(Wanted::Tree) => print_tree(language, request, text, &mut out),
        Err(message) => return Status::BadCall.report(&message, err),
    };
    // Flushed first, so that on a terminal the diagnostics are the last thing shown.
    let written = written.and_then(|()| out.flush());
    let report = render_all(&diagnostics, &request.file_name, text, request.colour);
    // If this fails there is nowhere left to say so.
    let _ = err.write_all(report.as_bytes());
    let status = if has_error(&diagnostics) { Status::BadInput } else { Status::Fine };
    status.after_writing(written, err)
}

/// How the printing went, and what there is to report about the text.
type Outcome = (io::Result<()>, Vec<Diagnostic>);

fn print_output(language: &Runnable, output: usize, text: &str, out: &mut dyn Write) -> Outcome {
    let mut shown = String::new();
    let mut formatted = Ok(());
    let (outcome, targets) = with_targets(|| {
        (language.run)(text, output, &mut |_, value| formatted = write!(shown, "{value}"))
    });
    if !targets.is_empty() {
        // A run keeps no tree, and only a tree knows where references point.
        language.inspect(text, &mut |view| {
            read_values(view, output, view.root().__id(), &mut |_, value| {
                shown.clear();
                formatted = write!(shown, "{value}");
            });
        });
    }
    match outcome {
        Ok(warnings) => (write_value(formatted.map(|()| shown), out), warnings),
        Err(error) => (Ok(()), error.diagnostics().to_vec()),
    }
}

fn print_outermost(
    language: &Runnable,
    name: &str,
    text: &str,
    out: &mut dyn Write,
) -> Result<Outcome, String> {
    let mut shown = Ok(Err(fmt::Error));
    let diagnostics = language.inspect(text, &mut |view| shown = outermost(view, name));
    if has_error(&diagnostics) {
        return Ok((Ok(()), diagnostics));
    }
    Ok((write_value(shown?, out), diagnostics))
}

fn draw_value(
    language: &Runnable,
    request: &Request,
    wanted: Wanted,
    text: &str,
    out: &mut dyn Write,
) -> Result<Outcome, String> {
    let mut figure = None;
    let diagnostics =
        language.inspect(text, &mut |view| figure = Some(figure_of_value(view, request, wanted)));
    let written = match figure {
        Some(figure) if !has_error(&diagnostics) => {
            print_sheet(&Sheet::One(figure?), request.format, out)
        }
        _ => Ok(()),
    };
    Ok((written, diagnostics))
}

/// The picture of the value that `--attr` names.
pub fn figure_of_value(view: &View, request: &Request, wanted: Wanted) -> Result<Figure, String> {
    let name = request.attr.as_deref().unwrap_or_default();
    let draw = |value: &dyn fmt::Display| Figure::of_value(name, value, request.dag);
    let Wanted::Output(output) = wanted else { return with_outermost(view, name, draw) };
    let mut figure = None;
    read_values(view, output, view.root().__id(), &mut |_, value| figure = Some(draw(value)));
    figure.ok_or_else(|| format!("on this input, no rule sets {} at the root", quoted(name)))
}

/// The value with this name, of the first node in pre-order that has one. It may fail to print.
pub fn outermost(view: &View, name: &str) -> Result<Result<String, fmt::Error>, String> {
    with_outermost(view, name, |value| {
        let mut text = String::new();
        write!(text, "{value}").map(|()| text)
    })
}

fn with_outermost<T>(
    view: &View,
    name: &str,
    show: impl Fn(&dyn fmt::Display) -> T,
) -> Result<T, String> {
    let provenance = Provenance::new(view);
    let mut shown = None;
    if let Some(index) = view.root().descendants().find_map(|node| provenance.find(node, name)) {
        provenance.value(index, &mut |value| shown = Some(show(value)));
    }
    shown.ok_or_else(|| format!("no node in the tree has a value for {}", quoted(name)))
}

fn write_value(shown: Result<String, fmt::Error>, out: &mut dyn Write) -> io::Result<()> {
    let Ok(mut shown) = shown else {
        let kind = io::ErrorKind::InvalidData;
        return Err(io::Error::new(kind, "the value's own formatting failed"));
    };
    if !shown.ends_with('\n') {
        shown.push('\n');
    }
    out.write_all(shown.as_bytes())
}

fn has_error(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|found| found.severity == Severity::Error)
}

fn print_tree(language: &Runnable, request: &Request, text: &str, out: &mut dyn Write) -> Outcome {
    let (tree, mut diagnostics) = (language.parse)(text);
    let mut written = Ok(());
    if let Some(tree) = tree {
        if request.trace {
            recording::start();
        }
        (language.annotate)(&tree, &mut |view| {
            diagnostics.extend_from_slice(view.diagnostics());
            diagnostics.sort_by_key(|diagnostic| diagnostic.span);
            written = print_view(with_diagnostics(view, &diagnostics), request, out);
        });
    }
    (written, diagnostics)
}

/// Prints an annotated tree in the request's format, or the trace that was just recorded.
pub fn print_view(view: View, request: &Request, out: &mut dyn Write) -> io::Result<()> {
    if request.trace {
        return trace::write(&view, &recording::finish(), request.only.as_deref(), out);
    }
    let view = shape(view, request);
    match request.format {
        Format::Text => write!(out, "{view}"),
        Format::Json => view.write_json(out),
        Format::Dot => view.write_dot(out),
        Format::Svg => view.write_svg(out),
        Format::Tikz => view.write_tikz(out),
        Format::Html => view.write_html(out),
    }
}

/// The view with what the request wants to see of it.
pub fn shape<'a, 'src>(mut view: View<'a, 'src>, request: &Request) -> View<'a, 'src> {
    if let Some(names) = &request.only {
        view = view.only(names);
    }
    if let Some(levels) = request.depth {
        view = view.depth(levels);
    }
    if request.fold {
        view = view.fold();
    }
    if request.ascii {
        view = view.ascii();
    }
    if request.arrows {
        view = view.arrows();
    }
    view
}
