//! The marks, for programs. Every key is always there.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::grade::cases::Cases;
use crate::grade::marks::Marks;

/// Writes one object.
pub fn json(cases: &Cases, all: &[Marks], out: &mut dyn Write) -> io::Result<()> {
    let submissions = Value::from_iter(all.iter().map(|marks| submission(cases, marks)));
    let class = cases.class.map(|class| class.name());
    writeln!(out, "{}", json!({"required_class": class, "submissions": submissions}))
}

fn submission(cases: &Cases, marks: &Marks) -> Value {
    let results = cases.list.iter().enumerate().map(|(index, case)| {
        let reason = match marks.cases.get(index) {
            Some(result) => result.as_ref().err().map(String::as_str),
            None => Some("not run"),
        };
        json!({"name": case.name, "input": case.input, "ok": reason.is_none(), "reason": reason})
    });
    json!({
        "submission": marks.name,
        "verdict": marks.verdict.name(),
        "passed": marks.passed(),
        "total": cases.list.len(),
        "class": marks.class,
        "problem": marks.problem,
        "cases": Value::from_iter(results),
    })
}
