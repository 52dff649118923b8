//! The findings of `agc check`, for programs. Every key is always there.

use std::io::{self, Write};

use attrgram_compiler::{Fault, Place};
use attrgram_engine::__private::Lines;
use attrgram_engine::Span;
use serde_json::{Value, json};

use super::answers::Answers;
use super::generated::Generated;
use super::summary::{Evaluator, Summary, Visit};
use super::text::meaning;
use crate::source::Text;

pub fn write(
    file: &str,
    summary: &Summary,
    faults: &[Fault],
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", document(file, summary, faults.iter().map(diagnostic).collect()))
}

pub fn write_definition(
    source: &Text,
    summary: &Summary,
    faults: &[attrgram_textbook::Fault],
    out: &mut dyn Write,
) -> io::Result<()> {
    let lines = Lines::default();
    let located = |span: Span, message: &str| {
        let start = lines.position(&source.text, span.start);
        let end = lines.position(&source.text, span.end);
        range((start.line, start.column), (end.line, end.column), message)
    };
    let diagnostic = |fault: &attrgram_textbook::Fault| {
        let labels = fault.labels.iter().map(|(span, text)| located(*span, text)).collect();
        let own = located(fault.span, &fault.message);
        complete(own, fault.is_error(), labels, &fault.notes, fault.help.as_deref())
    };
    writeln!(out, "{}", document(&source.name, summary, faults.iter().map(diagnostic).collect()))
}

/// For a file that is at fault as a whole, so that there is no place to give.
pub fn write_failure(file: &str, message: &str, out: &mut dyn Write) -> io::Result<()> {
    let (message, help) = message.split_once('\n').map_or((message, None), |(m, h)| (m, Some(h)));
    let failure = json!({
        "severity": "error", "message": message, "labels": [], "notes": [], "help": help,
        "line": null, "column": null, "end_line": null, "end_column": null,
    });
    writeln!(out, "{}", document(file, &Summary::default(), vec![failure]))
}

fn document(file: &str, summary: &Summary, diagnostics: Vec<Value>) -> Value {
    let visit = |v: &Visit| json!({"inherited": v.inherited, "synthesized": v.synthesized});
    let visits = summary
        .visits
        .iter()
        .map(|(name, visits)| (name, Value::from_iter(visits.iter().map(visit))));
    let generated = summary.generated.iter().map(|Generated { production, line, equation, by }| {
        json!({"production": production, "line": line, "equation": equation, "by": by})
    });
    let mut document = json!({
        "file": file,
        "spec": summary.name,
        "as_read": summary.as_read,
        "ok": diagnostics.iter().all(|found| found["severity"] != "error"),
        "class": summary.class.map(|class| class.name()),
        "meaning": summary.class.map(meaning),
        "why": summary.why,
        "evaluator": summary.evaluator.map(|evaluator| match evaluator {
            Evaluator::Scheduled => "scheduled",
            Evaluator::Mixed => "mixed",
            Evaluator::Interpreted => "interpreted",
            Evaluator::Asked | Evaluator::OnDemand => "on-demand",
        }),
        "inputs": summary.inputs,
        "attributes": Value::from_iter(summary.modes.iter().map(|mode| {
            json!({"name": mode.attribute, "static": mode.reason.is_none(), "why": mode.reason})
        })),
        "passes": Value::from_iter(summary.passes.iter().map(|pass| {
            let computes = pass.attributes.iter().map(|computed| {
                json!({"name": computed.name, "on": computed.symbols, "module": computed.module, "waits_for": computed.waits_for})
            });
            json!({"on_demand": pass.on_demand, "computes": Value::from_iter(computes)})
        })),
        "visits": Value::from_iter(visits),
        "generated": Value::from_iter(generated),
        "diagnostics": diagnostics,
    });
    for (key, value) in Answers::keys(summary.answers.as_ref()) {
        document[key] = value;
    }
    document
}

fn diagnostic(fault: &Fault) -> Value {
    let labels = fault.labels.iter().map(|(place, text)| located(*place, text)).collect();
    let own = located(fault.place, &fault.message);
    complete(own, fault.is_error, labels, &fault.notes, fault.help.as_deref())
}

/// Adds to a message and its place the other keys of a diagnostic.
fn complete(
    mut value: Value,
    is_error: bool,
    labels: Value,
    notes: &[String],
    help: Option<&str>,
) -> Value {
    value["severity"] = json!(if is_error { "error" } else { "warning" });
    value["labels"] = labels;
    value["notes"] = json!(notes);
    value["help"] = json!(help);
    value
}

fn located(place: Place, message: &str) -> Value {
    let start = place.first.start();
    let end = place.last.end();
    range((start.line, start.column + 1), (end.line, end.column + 1), message)
}

/// Each end is a line and a column, from 1.
fn range(start: (usize, usize), end: (usize, usize), message: &str) -> Value {
    json!({
        "message": message,
        "line": start.0, "column": start.1,
        "end_line": end.0, "end_column": end.1,
    })
}
