//! What is wrong with a text of BNF, or unclear in it.

use attrgram_engine::{Severity, Span};

#[derive(Default)]
pub struct Faults(pub Vec<(Severity, Span, String)>);

impl Faults {
    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.0.push((Severity::Error, span, message.into()));
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>) {
        self.0.push((Severity::Warning, span, message.into()));
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|(severity, ..)| *severity == Severity::Error)
    }
}
