//! A diagnostic before it has a line and a column.

use super::position::{Position, Positions, clamp};
use super::{Cause, Diagnostic, Label, Severity};
use crate::Span;

/// Findings sort in source order, and ties are broken fully, so that the order in which they were
/// made never shows.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finding {
    pub span: Span,
    pub severity: Severity,
    pub message: String,
    pub labels: Vec<(Span, String)>,
    pub cause: Cause,
}

impl Finding {
    pub fn new(severity: Severity, span: Span, message: String) -> Finding {
        Finding { span, severity, message, labels: Vec::new(), cause: Cause::default() }
    }

    pub fn error(span: Span, message: String) -> Finding {
        Finding::new(Severity::Error, span, message)
    }

    pub fn label(mut self, span: Span, message: String) -> Finding {
        self.labels.push((span, message));
        self
    }
}

/// Puts findings in source order and gives them lines and columns, in one pass over the text.
pub(crate) fn locate_findings(text: &str, mut found: Vec<Finding>) -> Vec<Diagnostic> {
    for finding in &mut found {
        finding.span = clamp(text, finding.span);
    }
    found.sort_unstable();
    let mut position = Position::start(text);
    let mut elsewhere = Positions::new(text);
    let mut label = |(span, message): (Span, String)| {
        let span = clamp(text, span);
        let Position { line, column, .. } = elsewhere.at(span.start);
        Label { span, line, column, message }
    };
    let place = |Finding { span, severity, message, labels, cause }| {
        position = position.advance(text, span.start);
        let Position { line, column, .. } = position;
        let labels = labels.into_iter().map(&mut label).collect();
        Diagnostic { severity, span, line, column, message, labels, __cause: cause }
    };
    found.into_iter().map(place).collect()
}
