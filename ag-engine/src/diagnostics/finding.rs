//! A diagnostic before it has a file, a line and a column.

use super::position::Position;
use super::{Cause, Diagnostic, Fix, Label, Severity, Sources};
use crate::Span;

/// Findings sort in source order, and ties are broken fully, so that the order in which they were
/// made never shows.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finding {
    pub span: Span,
    pub severity: Severity,
    pub message: String,
    pub code: Option<String>,
    pub labels: Vec<(Span, String)>,
    pub notes: Vec<String>,
    pub help: Option<String>,
    /// Each has its place, the new text and a message.
    pub fixes: Vec<(Span, String, String)>,
    /// The attribute and the record of the instance whose equation reported it.
    pub instance: Option<(u32, u32)>,
    /// Whether that equation failed with it.
    pub is_fatal: bool,
}

impl Finding {
    pub fn new(severity: Severity, span: Span, message: String) -> Finding {
        Finding {
            span,
            severity,
            message,
            code: None,
            labels: Vec::new(),
            notes: Vec::new(),
            help: None,
            fixes: Vec::new(),
            instance: None,
            is_fatal: false,
        }
    }

    pub fn error(span: Span, message: String) -> Finding {
        Finding::new(Severity::Error, span, message)
    }

    pub fn label(mut self, span: Span, message: String) -> Finding {
        self.labels.push((span, message));
        self
    }

    pub fn code(self, code: &str) -> Finding {
        Finding { code: Some(code.into()), ..self }
    }
}

/// The same as [`Sources::locate`], for a text without a name.
pub(crate) fn locate_findings(text: &str, found: Vec<Finding>) -> Vec<Diagnostic> {
    Sources::new("", text).locate(found)
}

impl Sources<'_> {
    /// Puts findings in source order and gives them lines and columns, in one pass over the text.
    pub(crate) fn locate(&self, mut found: Vec<Finding>) -> Vec<Diagnostic> {
        for finding in &mut found {
            let file = self.file_at(finding.span.start);
            let Span { start, end } = file.within(finding.span);
            finding.span = Span::new(file.start + start, file.start + end);
        }
        found.sort_unstable();
        let mut file = &self.first;
        let mut position = Position::start(file.text);
        let place = |finding: Finding| {
            let own = self.file_at(finding.span.start);
            if own.start != file.start {
                file = own;
                position = Position::start(file.text);
            }
            let span = file.within(finding.span);
            position = position.advance(file.text, span.start);
            let fix = |(span, new_text, message)| {
                let Label { file, span, line, column, message } = self.label((span, message));
                Fix { file, span, line, column, new_text, message }
            };
            Diagnostic {
                severity: finding.severity,
                file: file.name.into(),
                span,
                line: position.line,
                column: position.column,
                message: finding.message,
                code: finding.code,
                labels: finding.labels.into_iter().map(|label| self.label(label)).collect(),
                notes: finding.notes,
                help: finding.help,
                fixes: finding.fixes.into_iter().map(fix).collect(),
                __cause: Cause { instance: finding.instance, is_fatal: finding.is_fatal },
            }
        };
        found.into_iter().map(place).collect()
    }

    fn label(&self, (span, message): (Span, String)) -> Label {
        let file = self.file_at(span.start);
        let span = file.within(span);
        let Position { line, column, .. } = file.position(span.start);
        Label { file: file.name.into(), span, line, column, message }
    }
}
