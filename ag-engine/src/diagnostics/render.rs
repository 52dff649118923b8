//! Draws diagnostics, each as a [`Report`], and no more of them than anyone reads.

use super::{Diagnostic, Fix, Label, Positions, Report, Severity, Underline};
use crate::escape::cut;

/// The most faults that [`render_first`] draws.
const MAX_SHOWN: usize = 100;
/// How many characters of a fix's text are shown.
const NEW_TEXT_LIMIT: usize = 60;

/// Gives the text of a file, if it is at hand.
type TextOf<'f, 'a> = &'f dyn Fn(&str) -> Option<&'a str>;

/// Draws faults of any kind, in the order given.
///
/// Of more than 100 it draws the first 100 errors, fills any room left with the first warnings, and
/// says how many it left out.
pub fn render_first<'a, F>(
    faults: &'a [F],
    severity_of: impl Fn(&F) -> Severity,
    mut draw: impl FnMut(&'a F) -> String,
) -> String {
    let errors = faults.iter().filter(|fault| severity_of(fault) == Severity::Error).count();
    let warnings = faults.len() - errors;
    let mut error_room = errors.min(MAX_SHOWN);
    let mut warning_room = warnings.min(MAX_SHOWN - error_room);
    let left_out =
        [(errors - error_room, Severity::Error), (warnings - warning_room, Severity::Warning)];

    let mut out = String::new();
    for fault in faults {
        let room = match severity_of(fault) {
            Severity::Error => &mut error_room,
            Severity::Warning => &mut warning_room,
        };
        if *room > 0 {
            *room -= 1;
            out += &draw(fault);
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

/// Draws diagnostics against `text`, as many as [`render_first`] does.
pub fn render_all(diagnostics: &[Diagnostic], file_name: &str, text: &str, colour: bool) -> String {
    let mut positions = Positions::new(text);
    render_distinct(diagnostics, |own| own.render(file_name, &mut positions, &|_| None, colour))
}

/// The same for the diagnostics of many files, whose texts `text_of` gives. One whose file has no
/// text, since that could not be read, points at nothing.
pub fn render_files(diagnostics: &[Diagnostic], text_of: TextOf<'_, '_>, colour: bool) -> String {
    render_distinct(diagnostics, |own| {
        let Some(text) = text_of(&own.file) else { return own.render_unplaced(colour) };
        own.render(&own.file, &mut Positions::new(text), text_of, colour)
    })
}

fn render_distinct(
    diagnostics: &[Diagnostic],
    mut draw: impl FnMut(&Diagnostic) -> String,
) -> String {
    // Two copies of one subtree report the same.
    let mut diagnostics = Vec::from_iter(diagnostics);
    diagnostics.dedup();
    render_first(&diagnostics, |own| own.severity, |own| draw(own))
}

impl Diagnostic {
    /// Draws the message, its extras and its places in `text`, without colour. A label in another
    /// file becomes a note.
    pub fn report(&self, file_name: &str, text: &str) -> String {
        self.render(file_name, &mut Positions::new(text), &|_| None, false)
    }

    /// `own` has the text of its own file, and `file` is what to call that.
    fn render(
        &self,
        file: &str,
        own: &mut Positions<'_>,
        text_of: TextOf<'_, '_>,
        colour: bool,
    ) -> String {
        let primary = Underline { file, text: own.text, span: self.span, message: "" };
        let mut labels = Vec::new();
        let mut unseen = Vec::new();
        for Label { file, span, line, column, message } in &self.labels {
            if *file == self.file {
                labels.push(Underline { span: *span, message, ..primary });
            } else if let Some(text) = text_of(file) {
                labels.push(Underline { file, text, span: *span, message });
            } else {
                unseen.push(format!("{file}:{line}:{column}: {message}"));
            }
        }
        let advice = self.advice().join("\n");
        let report = Report {
            severity: self.severity,
            message: &self.message,
            labels: primary.before(labels),
            notes: unseen.iter().chain(&self.notes).map(String::as_str).collect(),
            help: Some(advice.as_str()).filter(|advice| !advice.is_empty()),
        };
        report.render_with(own, self.shown_code(), colour)
    }

    fn render_unplaced(&self, colour: bool) -> String {
        let report = Report {
            severity: self.severity,
            message: &self.message,
            labels: Vec::new(),
            notes: self.notes.iter().map(String::as_str).collect(),
            help: self.help.as_deref(),
        };
        report.render_with(&mut Positions::new(""), self.shown_code(), colour)
    }

    /// The code for a headline. That a syntax error is one goes without saying.
    pub(crate) fn shown_code(&self) -> Option<&str> {
        self.code.as_deref().filter(|&code| code != "syntax")
    }

    /// The help, and then a line for each fix.
    pub(crate) fn advice(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.help.clone());
        for (index, fix) in self.fixes.iter().enumerate() {
            let choice = if index == 0 { "" } else { "or " };
            lines.push(format!("{choice}{}", self.offer(fix)));
        }
        lines
    }

    /// A fix's message, with what that leaves unsaid: a distant place, and the new text.
    fn offer(&self, Fix { file, line, new_text, message, .. }: &Fix) -> String {
        let mut offer = message.clone();
        if *file != self.file {
            offer += &format!(" ({file}, line {line})");
        } else if *line != self.line {
            offer += &format!(" (line {line})");
        }
        let new_text = new_text.trim();
        let quotes = |quote| message.contains(&format!("{quote}{new_text}{quote}"));
        if !new_text.is_empty() && !quotes('`') && !quotes('"') {
            offer += ": `";
            // A string can always be written.
            let _ = cut(&mut offer, NEW_TEXT_LIMIT, |out| out.write_str(new_text));
            offer += "`";
        }
        offer
    }
}
