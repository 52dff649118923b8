//! Errors and warnings about a text, and their rendering for people.
//!
//! [`Error`] and [`Diagnostic`] are what parsing and evaluation give. [`Report`] draws any message
//! against its source, and [`render_all`] draws a list of diagnostics with it.

use std::fmt::{self, Write};

use crate::escape::OneLine;
use crate::span::Span;

mod cause;
mod excerpt;
mod finding;
mod gutter;
mod position;
mod report;
mod severity;
#[cfg(test)]
mod tests;

pub use cause::Cause;
pub(crate) use finding::{Finding, locate_findings};
pub use position::Lines;
pub use position::{Position, Positions};
pub use report::{Report, Underline};
pub use severity::Severity;

/// The most diagnostics that [`render_all`] draws.
const MAX_SHOWN: usize = 100;

/// One error or warning about a place in the input. It prints as `LINE:COLUMN: message`.
///
/// ```
/// use attrgram::Diagnostic;
///
/// fn culprit<'a>(diagnostic: &Diagnostic, text: &'a str) -> &'a str {
///     &text[diagnostic.span.range()]
/// }
/// ```
#[derive(Clone, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether this is an error or a warning.
    pub severity: Severity,
    /// The place, which always lies in the text and on character boundaries.
    pub span: Span,
    /// The line where the span starts, from 1. A line ends with LF or CRLF.
    pub line: usize,
    /// The column where the span starts, from 1, in characters.
    pub column: usize,
    /// What is wrong, as it was given: escaping happens on printing.
    pub message: String,
    /// Other places that bear on it, such as the bracket that is not closed.
    pub labels: Vec<Label>,
    #[doc(hidden)]
    pub __cause: Cause,
}

/// A further place that a [`Diagnostic`] points at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The place, which always lies in the text and on character boundaries.
    pub span: Span,
    /// The line where the span starts, from 1.
    pub line: usize,
    /// The column where the span starts, from 1, in characters.
    pub column: usize,
    /// What it has to do with the diagnostic.
    pub message: String,
}

// The cause is known only to some evaluations, so it is neither compared nor printed.
impl PartialEq for Diagnostic {
    fn eq(&self, other: &Self) -> bool {
        let facts = |own: &Self| (own.severity, own.span, own.line, own.column);
        facts(self) == facts(other) && self.message == other.message && self.labels == other.labels
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Diagnostic")
            .field("severity", &self.severity)
            .field("span", &self.span)
            .field("line", &self.line)
            .field("column", &self.column)
            .field("message", &self.message)
            .field("labels", &self.labels)
            .finish()
    }
}

impl Diagnostic {
    /// Draws the message and its place in `text`, without colour.
    pub fn report(&self, file_name: &str, text: &str) -> String {
        self.to_report(file_name, text).render(false)
    }

    fn to_report<'a>(&'a self, file: &'a str, text: &'a str) -> Report<'a> {
        let primary = Underline { file, text, span: self.span, message: "" };
        let underline =
            |label: &'a Label| Underline { file, text, span: label.span, message: &label.message };
        Report {
            severity: self.severity,
            message: &self.message,
            labels: [primary].into_iter().chain(self.labels.iter().map(underline)).collect(),
            notes: Vec::new(),
            help: None,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: ", self.line, self.column)?;
        if self.severity == Severity::Warning {
            f.write_str("warning: ")?;
        }
        OneLine(f).write_str(&self.message)
    }
}

/// Why an input was rejected. It prints a line for each diagnostic.
///
/// ```
/// fn finish(result: Result<i64, attrgram::Error>, text: &str) {
///     match result {
///         Ok(value) => println!("{value}"),
///         Err(error) => eprint!("{}", error.report("input.calc", text)),
///     }
/// }
/// # finish(Ok(3), "1 + 2");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// The diagnostics must be in source order, as [`locate`] gives them.
    pub(crate) fn new(diagnostics: Vec<Diagnostic>) -> Self {
        Error { diagnostics }
    }

    /// Errors that something else found in `text`, such as another parser, each at its bytes.
    ///
    /// ```
    /// let error = attrgram::Error::from_messages("a\nb ?", [(4..5, "a stray `?`")]);
    /// assert_eq!(error.to_string(), "2:3: a stray `?`");
    /// ```
    pub fn from_messages(
        text: &str,
        messages: impl IntoIterator<Item = (impl Into<Span>, impl fmt::Display)>,
    ) -> Self {
        let errors = messages
            .into_iter()
            .map(|(span, message)| (Severity::Error, span.into(), message.to_string()));
        Error::new(locate(text, errors.collect()))
    }

    /// The errors and warnings, in source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Draws the diagnostics against `text`, without colour.
    ///
    /// Of more than 100 it draws the first 100, errors before warnings, and counts the rest.
    pub fn report(&self, file_name: &str, text: &str) -> String {
        render_all(&self.diagnostics, file_name, text, false)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for diagnostic in &self.diagnostics {
            write!(f, "{separator}{diagnostic}")?;
            separator = "\n";
        }
        Ok(())
    }
}

// `unwrap`, and `?` in `main`, show this form to people.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Puts findings in source order and gives them lines and columns, in one pass over the text.
pub fn locate(text: &str, found: Vec<(Severity, Span, String)>) -> Vec<Diagnostic> {
    let finding = |(severity, span, message)| Finding::new(severity, span, message);
    locate_findings(text, found.into_iter().map(finding).collect())
}

/// Draws diagnostics against `text`, in the order given.
///
/// Of more than 100 it draws the first 100 errors, fills any room left with the first warnings, and
/// says how many it left out.
pub fn render_all(diagnostics: &[Diagnostic], file_name: &str, text: &str, colour: bool) -> String {
    // Two copies of one subtree report the same.
    let mut diagnostics = Vec::from_iter(diagnostics);
    diagnostics.dedup();
    let errors = diagnostics.iter().filter(|d| d.severity == Severity::Error).count();
    let warnings = diagnostics.len() - errors;
    let mut error_room = errors.min(MAX_SHOWN);
    let mut warning_room = warnings.min(MAX_SHOWN - error_room);
    let left_out =
        [(errors - error_room, Severity::Error), (warnings - warning_room, Severity::Warning)];

    let mut out = String::new();
    let mut positions = Positions::new(text);
    for diagnostic in diagnostics {
        let room = match diagnostic.severity {
            Severity::Error => &mut error_room,
            Severity::Warning => &mut warning_room,
        };
        if *room > 0 {
            *room -= 1;
            out += &diagnostic.to_report(file_name, text).render_with(&mut positions, colour);
        }
    }
    for (count, severity) in left_out {
        match count {
            0 => {}
            1 => out += &format!("… and 1 more {severity}\n"),
            _ => out += &format!("… and {count} more {severity}s\n"),
        }
    }
    out
}
