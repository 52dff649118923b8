//! The findings of `agc check`, for programs. Every key is always there.

use std::io::{self, Write};

use attrgram_compiler::{Fault, Place};
use serde_json::{Value, json};

use super::answers::Answers;
use super::generated::Generated;
use super::summary::{Evaluator, Summary, Visit};

pub fn write(
    file: &str,
    summary: &Summary,
    faults: &[Fault],
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", document(file, summary, faults.iter().map(diagnostic).collect()))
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
        "ok": diagnostics.iter().all(|found| found["severity"] != "error"),
        "class": summary.class.map(|class| class.name()),
        "why": summary.why,
        "evaluator": summary.evaluator.map(|evaluator| match evaluator {
            Evaluator::Scheduled => "scheduled",
            Evaluator::Mixed => "mixed",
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
    let mut value = located(fault.place, &fault.message);
    value["severity"] = json!(if fault.is_error { "error" } else { "warning" });
    value["labels"] = fault.labels.iter().map(|(place, text)| located(*place, text)).collect();
    value["notes"] = json!(fault.notes);
    value["help"] = json!(fault.help);
    value
}

fn located(place: Place, message: &str) -> Value {
    let start = place.first.start();
    let end = place.last.end();
    json!({
        "message": message,
        "line": start.line, "column": start.column + 1,
        "end_line": end.line, "end_column": end.column + 1,
    })
}
