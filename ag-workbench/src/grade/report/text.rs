//! The marks, for reading.

use std::io::{self, Write};

use attrgram_engine::__private::printable;

use crate::grade::cases::Cases;
use crate::grade::marks::{Marks, Verdict};
use crate::show::{columns, plural};

/// Writes a row for each submission, and then why each failed that did.
pub fn table(cases: &Cases, all: &[Marks], out: &mut dyn Write) -> io::Result<()> {
    let mut rows = vec![["submission", "cases", "class", "verdict"].map(String::from).to_vec()];
    rows.extend(all.iter().map(|marks| {
        vec![
            printable(&marks.name),
            format!("{}/{}", marks.passed(), cases.list.len()),
            marks.class.clone().unwrap_or_else(|| "-".into()),
            marks.verdict.name().into(),
        ]
    }));
    columns(&rows, &[1], out)?;
    let failed = Vec::from_iter(all.iter().filter(|marks| marks.verdict != Verdict::Passed));
    for marks in &failed {
        writeln!(out, "\n{}", printable(&marks.name))?;
        if let Some(problem) = &marks.problem {
            writeln!(out, "  {problem}")?;
        }
        for (case, result) in cases.list.iter().zip(&marks.cases) {
            if let Err(reason) = result {
                writeln!(out, "  {}: {reason}", case.title())?;
            }
        }
    }
    writeln!(out, "\n{} of {} passed", all.len() - failed.len(), plural(all.len(), "submission"))
}

/// Writes a line for each case of one submission.
pub fn list(cases: &Cases, marks: &Marks, out: &mut dyn Write) -> io::Result<()> {
    for (case, result) in cases.list.iter().zip(&marks.cases) {
        match result {
            Ok(()) => writeln!(out, "{}: ok", case.title())?,
            Err(reason) => writeln!(out, "{}: FAILED: {reason}", case.title())?,
        }
    }
    if let Some(problem) = &marks.problem {
        writeln!(out, "{}: FAILED: {problem}", printable(&marks.name))?;
    }
    writeln!(out, "{} of {} passed", marks.passed(), plural(cases.list.len(), "case"))
}
