//! The workbench's host: it collects faults, at the offsets that the editors count in.

use std::cell::RefCell;

use attrgram_engine::__private::{Report, Underline};
use attrgram_engine::{Diagnostic, Fix, Severity};
use attrgram_workbench::{Failure, Host, Message, Source, Text};
use serde_json::{Value, json};

use crate::advice::for_the_page;
use crate::request::INPUT;

/// The most errors, and the most warnings, that are kept.
const MAX_KEPT: usize = 50;
/// The most places of one fault.
const MAX_PLACES: usize = 20;

#[derive(Default)]
pub struct Faults(RefCell<Vec<(Severity, Value)>>);

impl Faults {
    pub fn has(&self, severity: Severity) -> bool {
        self.count(severity) > 0
    }

    /// Gives a command's result. Its failure is a fault, unless it only sums up those before it.
    pub fn accept<T>(&self, result: Result<T, Failure>) -> Option<T> {
        let note = |failure: Failure| {
            if !self.has(Severity::Error) || failure.message.contains('\n') {
                self.report(Message::Failure(&failure));
            }
        };
        result.map_err(note).ok()
    }

    pub fn append(&self, later: Faults) {
        self.0.borrow_mut().extend(later.0.into_inner());
    }

    /// The errors first.
    pub fn into_json(self) -> Value {
        let mut faults = self.0.into_inner();
        faults.sort_by_key(|(severity, _)| *severity != Severity::Error);
        faults.into_iter().map(|(_, fault)| fault).collect()
    }

    fn count(&self, severity: Severity) -> usize {
        self.0.borrow().iter().filter(|(own, _)| *own == severity).count()
    }
}

impl Host for Faults {
    /// There are no other files, so a base must be pasted beside its extension.
    fn bases(&self, _own: &Source) -> Vec<Result<Source, Failure>> {
        Vec::new()
    }

    fn report(&self, message: Message) {
        for (index, report) in message.reports().iter().enumerate() {
            if self.count(report.severity) == MAX_KEPT {
                continue;
            }
            let mut fault = fault(report);
            if let Message::Text(diagnostics, text) = message {
                add_extras(&mut fault, &diagnostics[index], text);
            }
            self.0.borrow_mut().push((report.severity, fault));
        }
    }
}

fn fault(report: &Report) -> Value {
    json!({
        "severity": report.severity.to_string(),
        "code": null,
        "message": for_the_page(report.message),
        "notes": Value::from_iter(report.notes.iter().map(|note| for_the_page(note))),
        "help": report.help.map(for_the_page),
        "places": Value::from_iter(report.labels.iter().take(MAX_PLACES).map(place)),
        "fixes": [],
    })
}

/// What only the diagnostic of a text has.
fn add_extras(fault: &mut Value, diagnostic: &Diagnostic, Text { name, text }: &Text) {
    let fix = |fix: &Fix| {
        let replaced = Underline { file: name, text, span: fix.span, message: &fix.message };
        json!({ "place": place(&replaced), "text": fix.new_text })
    };
    fault["code"] = json!(diagnostic.code);
    fault["fixes"] = diagnostic.fixes.iter().map(fix).collect();
}

fn place(&Underline { file, text, span, message }: &Underline) -> Value {
    let in_utf16 = |offset| text[..text.floor_char_boundary(offset)].encode_utf16().count();
    json!({
        "editor": if file == INPUT { "input" } else { "grammar" },
        "from": in_utf16(span.start),
        "to": in_utf16(span.end),
        "label": message,
    })
}
