//! `agc eval`: prints the annotated tree of a text, its trace, or one result.

use std::fmt::{self, Write as _};
use std::io::{self, BufWriter, Write};

use attrgram_engine::__private::internals::{
    Figure, Provenance, Sheet, quoted, read_values, with_diagnostics, with_targets,
};
use attrgram_engine::__private::{Inspect, Runnable, trace as recording};
use attrgram_engine::{Diagnostic, Severity, View};

use crate::request::Wanted;
use crate::subject::Subject;
use crate::{Format, Request, Status, print_sheet, trace};

/// Evaluates the subject, and writes the result to `out` and the diagnostics to `err`.
pub(crate) fn eval(
    language: &Runnable,
    subject: Subject,
    request: &Request,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Status {
    let mut out = BufWriter::new(out);
    // The text, unless a workspace evaluates it.
    let plain = match subject {
        Subject::Text { text, .. } if !request.recover => Some(text),
        _ => None,
    };
    let outcome = request.wanted(language.schema).and_then(|wanted| match (wanted, plain) {
        (Wanted::Tree, None) => Ok(print_repaired(subject, request, &mut out)),
        (Wanted::Tree, Some(text)) => Ok(print_tree(language, subject, request, text, &mut out)),
        _ if request.format.is_picture() => draw_value(subject, request, wanted, &mut out),
        (Wanted::Output(output), Some(text)) => Ok(print_output(language, output, text, &mut out)),
        _ => print_value(subject, request, wanted, &mut out),
    });
    let (written, diagnostics) = match outcome {
        Ok(outcome) => outcome,
        Err(message) => return Status::BadCall.report(&message, err),
    };
    // Flushed first, so that on a terminal the diagnostics are the last thing shown.
    let written = written.and_then(|()| out.flush());
    let report = subject.render(&diagnostics, request.colour);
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
        language.run(text, output, &mut |_, value| formatted = write!(shown, "{value}"))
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

fn print_value(
    subject: Subject,
    request: &Request,
    wanted: Wanted,
    out: &mut dyn Write,
) -> Result<Outcome, String> {
    let mut shown = None;
    let diagnostics =
        subject.inspect(&mut |view| shown = Some(with_value(view, request, wanted, spell)));
    let shown = if_printable(shown, request, &diagnostics)?;
    Ok((shown.map_or(Ok(()), |shown| write_value(shown, out)), diagnostics))
}

fn draw_value(
    subject: Subject,
    request: &Request,
    wanted: Wanted,
    out: &mut dyn Write,
) -> Result<Outcome, String> {
    let mut figure = None;
    let diagnostics =
        subject.inspect(&mut |view| figure = Some(figure_of_value(view, request, wanted)));
    let figure = if_printable(figure, request, &diagnostics)?;
    let print = |figure| print_sheet(&Sheet::One(figure), request.format, out);
    Ok((figure.map_or(Ok(()), print), diagnostics))
}

/// An error in the text withholds a value, unless the request recovers. It also explains a lack of one.
fn if_printable<T>(
    value: Option<Result<T, String>>,
    request: &Request,
    diagnostics: &[Diagnostic],
) -> Result<Option<T>, String> {
    match has_error(diagnostics) {
        true => Ok(value.and_then(Result::ok).filter(|_| request.recover)),
        false => value.transpose(),
    }
}

/// The picture of the value that `--attr` names.
pub fn figure_of_value(view: &View, request: &Request, wanted: Wanted) -> Result<Figure, String> {
    let name = request.attr.as_deref().unwrap_or_default();
    with_value(view, request, wanted, |value| Figure::of_value(name, value, request.dag))
}

/// The value with this name, of the first node in pre-order that has one. It may fail to print.
pub fn outermost(view: &View, name: &str) -> Result<Result<String, fmt::Error>, String> {
    with_outermost(view, name, spell)
}

fn spell(value: &dyn fmt::Display) -> Result<String, fmt::Error> {
    let mut text = String::new();
    write!(text, "{value}").map(|()| text)
}

/// Shows the value that `--attr` names.
fn with_value<T>(
    view: &View,
    request: &Request,
    wanted: Wanted,
    show: impl Fn(&dyn fmt::Display) -> T,
) -> Result<T, String> {
    let name = request.attr.as_deref().unwrap_or_default();
    let Wanted::Output(output) = wanted else { return with_outermost(view, name, show) };
    let mut shown = None;
    read_values(view, output, view.root().__id(), &mut |_, value| shown = Some(show(value)));
    shown.ok_or_else(|| format!("on this input, no rule sets {} at the root", quoted(name)))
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

pub(crate) fn has_error(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|found| found.severity == Severity::Error)
}

fn print_tree(
    language: &Runnable,
    subject: Subject,
    request: &Request,
    text: &str,
    out: &mut dyn Write,
) -> Outcome {
    let (tree, mut diagnostics) = (language.parse)(text);
    let mut written = Ok(());
    if let Some(tree) = tree {
        if request.trace {
            recording::start();
        }
        language.annotate(&tree, &mut |view| {
            diagnostics.extend_from_slice(view.diagnostics());
            diagnostics.sort_by_key(|diagnostic| diagnostic.span);
            written = print_subject(subject, with_diagnostics(view, &diagnostics), request, out);
        });
    }
    (written, diagnostics)
}

fn print_repaired(subject: Subject, request: &Request, out: &mut dyn Write) -> Outcome {
    if request.trace {
        recording::start();
    }
    let mut written = Ok(());
    let diagnostics =
        subject.inspect(&mut |view| written = print_subject(subject, view.clone(), request, out));
    (written, diagnostics)
}

fn print_subject(
    subject: Subject,
    view: View,
    request: &Request,
    out: &mut dyn Write,
) -> io::Result<()> {
    match (subject, request.format) {
        (Subject::Text { name, .. }, Format::Json) => {
            let diagnostics = in_file(view.diagnostics(), name);
            print_view(with_diagnostics(view, &diagnostics), request, out)
        }
        _ => print_view(view, request, out),
    }
}

/// The diagnostics of a single text, with the name that reports give it.
pub fn in_file(diagnostics: &[Diagnostic], name: &str) -> Vec<Diagnostic> {
    let mut diagnostics = diagnostics.to_vec();
    for Diagnostic { file, labels, fixes, .. } in &mut diagnostics {
        let labels = labels.iter_mut().map(|label| &mut label.file);
        let fixes = fixes.iter_mut().map(|fix| &mut fix.file);
        labels.chain(fixes).chain([file]).for_each(|file| name.clone_into(file));
    }
    diagnostics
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
