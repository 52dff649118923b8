//! The marks, for a spreadsheet: a row for each submission, and a column for each case.

use std::io::{self, Write};

use attrgram_engine::__private::printable;
use csv::{QuoteStyle, WriterBuilder};

use crate::grade::cases::Cases;
use crate::grade::marks::Marks;

const HEADINGS: [&str; 6] = ["submission", "verdict", "passed", "total", "class", "problem"];
/// What starts a formula, also in the wide forms of East Asian keyboards.
const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Writes a line of headings, and one line for each submission.
pub fn csv(cases: &Cases, all: &[Marks], out: &mut dyn Write) -> io::Result<()> {
    let mut table = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(vec![]);
    let titles = cases.list.iter().map(|case| cell(&case.title()));
    table.write_record(HEADINGS.map(String::from).into_iter().chain(titles))?;
    for marks in all {
        let summary = [
            cell(&marks.name),
            marks.verdict.name().to_owned(),
            marks.passed().to_string(),
            cases.list.len().to_string(),
            cell(marks.class.as_deref().unwrap_or_default()),
            cell(marks.problem.as_deref().unwrap_or_default()),
        ];
        let results = (0..cases.list.len()).map(|index| match marks.cases.get(index) {
            Some(Ok(())) => "ok".to_owned(),
            Some(Err(reason)) => cell(&format!("failed: {reason}")),
            None => "not run".to_owned(),
        });
        table.write_record(summary.into_iter().chain(results))?;
    }
    out.write_all(&table.into_inner().map_err(|error| error.into_error())?)
}

/// One line, which a spreadsheet takes for text. An apostrophe tells it so where it might not.
fn cell(text: &str) -> String {
    let line = printable(text);
    let is_formula = line.trim_start().starts_with(FORMULA);
    // Such as `007`, `1e5` and `3-4`.
    let is_number_or_date = line.contains(|c: char| c.is_ascii_digit())
        && line.chars().all(|c| !c.is_alphabetic() || matches!(c, 'e' | 'E'));
    if is_formula || is_number_or_date { format!("'{line}") } else { line }
}
