//! One error or warning, with all that it says.

use std::fmt::{self, Write};

use super::{Cause, Severity};
use crate::escape::OneLine;
use crate::span::Span;

/// One error or warning about a place in the input. It prints as `LINE:COLUMN: message`, after its
/// file if that has a name.
///
/// ```
/// use attrgram::Diagnostic;
///
/// fn culprit<'a>(diagnostic: &Diagnostic, text: &'a str) -> &'a str {
///     &text[diagnostic.span.range()]
/// }
/// ```
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether this is an error or a warning.
    pub severity: Severity,
    /// The name of its file in a workspace. Elsewhere it is empty.
    pub file: String,
    /// The place, which always lies in the file's text and on character boundaries.
    pub span: Span,
    /// The line where the span starts, from 1. A line ends with LF or CRLF.
    pub line: usize,
    /// The column where the span starts, from 1, in characters.
    pub column: usize,
    /// What is wrong, as it was given: escaping happens on printing.
    pub message: String,
    /// A name for its kind. That of an error from the lexer or the parser is `syntax`.
    pub code: Option<String>,
    /// Other places that bear on it, such as the bracket that is not closed.
    pub labels: Vec<Label>,
    /// Background.
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
    /// Changes to the text, any one of which would mend it.
    pub fixes: Vec<Fix>,
    #[doc(hidden)]
    pub __cause: Cause,
}

/// A further place that a [`Diagnostic`] points at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The name of its file, which need not be the diagnostic's.
    pub file: String,
    /// The place, which always lies in the file's text and on character boundaries.
    pub span: Span,
    /// The line where the span starts, from 1.
    pub line: usize,
    /// The column where the span starts, from 1, in characters.
    pub column: usize,
    /// What it has to do with the diagnostic.
    pub message: String,
}

/// An offer to mend a [`Diagnostic`] by replacing the text of one place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// The name of its file, which need not be the diagnostic's.
    pub file: String,
    /// What is replaced. For an insertion it is empty.
    pub span: Span,
    /// The line where the span starts, from 1.
    pub line: usize,
    /// The column where the span starts, from 1, in characters.
    pub column: usize,
    /// What takes its place.
    pub new_text: String,
    /// What the change is, for a menu.
    pub message: String,
}

// Most diagnostics have no extras, and those are left out.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields: [(&str, &dyn fmt::Debug, bool); 11] = [
            ("severity", &self.severity, true),
            ("file", &self.file, !self.file.is_empty()),
            ("span", &self.span, true),
            ("line", &self.line, true),
            ("column", &self.column, true),
            ("message", &self.message, true),
            ("code", &self.code, self.code.is_some()),
            ("labels", &self.labels, !self.labels.is_empty()),
            ("notes", &self.notes, !self.notes.is_empty()),
            ("help", &self.help, self.help.is_some()),
            ("fixes", &self.fixes, !self.fixes.is_empty()),
        ];
        let mut shown = f.debug_struct("Diagnostic");
        for (name, value, _) in fields.into_iter().filter(|&(.., is_shown)| is_shown) {
            shown.field(name, value);
        }
        shown.finish()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.file.is_empty() {
            write!(OneLine(&mut *f), "{}:", self.file)?;
        }
        write!(f, "{}:{}: ", self.line, self.column)?;
        if self.severity == Severity::Warning {
            f.write_str("warning: ")?;
        }
        OneLine(f).write_str(&self.message)
    }
}
