//! Faults on their way to the user, and how they are drawn.

use attrgram_compiler::{Fault, Place};
use attrgram_engine::__private::{Report, Underline, render_all, render_first};
use attrgram_engine::{Diagnostic, Severity, Span};

use crate::failure::Failure;
use crate::source::{Source, Text};

/// What a command has to say beside its result. A list of faults may be empty.
pub enum Message<'a> {
    /// The faults of a spec, and the files that they point into.
    Spec(&'a [Fault], &'a SourceMap),
    /// The faults of an input, or of a grammar in plain BNF.
    Text(&'a [Diagnostic], &'a Text),
    /// The faults of a definition in the textbook's notation.
    Definition(&'a [attrgram_textbook::Fault], &'a Text),
    /// Faults that may point into both a definition and its input.
    Reports(&'a [Report<'a>]),
    /// A fault that has no place.
    Failure(&'a Failure),
}

impl Message<'_> {
    /// Each fault with its places, for a host that underlines them itself. A failure has no place.
    pub fn reports(&self) -> Vec<Report<'_>> {
        match *self {
            Message::Spec(faults, sources) => {
                faults.iter().map(|fault| of_spec(fault, sources)).collect()
            }
            Message::Definition(faults, source) => {
                faults.iter().map(|fault| of_definition(fault, source)).collect()
            }
            Message::Text(faults, text) => faults.iter().map(|own| of_text(own, text)).collect(),
            Message::Reports(reports) => reports.to_vec(),
            Message::Failure(failure) => vec![of_failure(failure)],
        }
    }

    /// As a terminal shows it, with excerpts of the text.
    pub fn render(&self, colour: bool) -> String {
        match *self {
            Message::Spec(..) | Message::Definition(..) | Message::Reports(_) => {
                render_first(&self.reports(), |own| own.severity, |own| own.render(colour))
            }
            Message::Text(faults, Text { name, text }) => render_all(faults, name, text, colour),
            Message::Failure(failure) => {
                let mut bytes = Vec::new();
                let _status = failure.write(&mut bytes);
                String::from_utf8_lossy(&bytes).into_owned()
            }
        }
    }
}

/// Tells which file a fault's place is in.
pub struct SourceMap {
    own: Source,
    /// The files in which bases were sought, each with the span of one of its tokens.
    others: Vec<(proc_macro2::Span, Source)>,
}

impl SourceMap {
    pub(crate) fn new(own: &Source) -> SourceMap {
        SourceMap { own: own.clone(), others: Vec::new() }
    }

    pub(crate) fn add(&mut self, token: proc_macro2::Span, source: Source) {
        self.others.push((token, source));
    }

    /// The file that has this place, and the bytes that it covers there.
    pub fn locate(&self, place: Place) -> (&Source, Span) {
        // Spans join only within one file.
        let other = self.others.iter().find(|(token, _)| token.join(place.first).is_some());
        let source = other.map_or(&self.own, |(_, source)| source);
        (source, Span::new(place.first.byte_range().start, place.last.byte_range().end))
    }
}

fn of_spec<'a>(fault: &'a Fault, sources: &'a SourceMap) -> Report<'a> {
    let label = |place, message| {
        let (source, span) = sources.locate(place);
        Underline { file: &source.file_name, text: &source.text, span, message }
    };
    let others = fault.labels.iter().map(|(at, text)| label(*at, text));
    Report {
        severity: if fault.is_error { Severity::Error } else { Severity::Warning },
        message: &fault.message,
        labels: label(fault.place, "").before(others.collect()),
        notes: fault.notes.iter().map(String::as_str).collect(),
        help: fault.help.as_deref(),
    }
}

fn of_definition<'a>(fault: &'a attrgram_textbook::Fault, source: &'a Text) -> Report<'a> {
    let label = |span, message| Underline { file: &source.name, text: &source.text, span, message };
    let others = fault.labels.iter().map(|(at, text)| label(*at, text));
    Report {
        severity: fault.severity,
        message: &fault.message,
        labels: label(fault.span, "").before(others.collect()),
        notes: fault.notes.iter().map(String::as_str).collect(),
        help: fault.help.as_deref(),
    }
}

fn of_text<'a>(fault: &'a Diagnostic, Text { name, text }: &'a Text) -> Report<'a> {
    let label = |span, message| Underline { file: name, text, span, message };
    let others = fault.labels.iter().map(|own| label(own.span, &own.message));
    Report {
        severity: fault.severity,
        message: &fault.message,
        labels: label(fault.span, "").before(others.collect()),
        notes: fault.notes.iter().map(String::as_str).collect(),
        help: fault.help.as_deref(),
    }
}

fn of_failure(failure: &Failure) -> Report<'_> {
    let (message, help) = match failure.message.split_once('\n') {
        Some((message, help)) => (message, Some(help)),
        None => (failure.message.as_str(), None),
    };
    Report { severity: Severity::Error, message, labels: vec![], notes: vec![], help }
}
