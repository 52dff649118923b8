//! Errors and warnings about a text, and their rendering for people.
//!
//! [`Error`] and [`Diagnostic`] are what parsing and evaluation give. [`Report`] draws any message
//! against its source, and [`render_all`] draws a list of diagnostics with it.

use std::fmt;

use crate::span::Span;

mod cause;
mod diagnostic;
mod excerpt;
mod finding;
mod gutter;
mod position;
mod render;
mod report;
mod severity;
mod sources;
#[cfg(test)]
mod tests;

pub use cause::Cause;
pub use diagnostic::{Diagnostic, Fix, Label};
pub(crate) use finding::{Finding, locate_findings};
pub use position::Lines;
pub use position::{Position, Positions};
pub use render::{render_all, render_files, render_first};
pub use report::{Report, Underline};
pub use severity::Severity;
pub use sources::{SourceFile, Sources};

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
