//! What is wrong with a definition.

use attrgram_engine::{Severity, Span};

/// An error or a warning about the text of a definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Whether it refuses the definition.
    pub severity: Severity,
    /// What is wrong, on one line.
    pub message: String,
    /// The bytes at fault, in the text as it was given.
    pub span: Span,
    /// Places that bear on it, each with what to say there.
    pub labels: Vec<(Span, String)>,
    /// Why it is wrong.
    pub notes: Vec<String>,
    /// How to mend it.
    pub help: Option<String>,
}

impl Fault {
    /// A fault that refuses the definition.
    pub fn error(span: Span, message: impl Into<String>) -> Fault {
        let message = message.into();
        Fault {
            severity: Severity::Error,
            message,
            span,
            labels: vec![],
            notes: vec![],
            help: None,
        }
    }

    /// A fault that does not.
    pub fn warning(span: Span, message: impl Into<String>) -> Fault {
        Fault { severity: Severity::Warning, ..Fault::error(span, message) }
    }

    /// With one more place to show.
    #[must_use]
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Fault {
        self.labels.push((span, text.into()));
        self
    }

    /// With one more note.
    #[must_use]
    pub fn note(mut self, text: impl Into<String>) -> Fault {
        self.notes.push(text.into());
        self
    }

    /// With the way to mend it.
    #[must_use]
    pub fn help(mut self, text: impl Into<String>) -> Fault {
        self.help = Some(text.into());
        self
    }

    /// Whether it refuses the definition.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
