//! The diagnostics that a page holds.

use std::fmt::{self, Write};

use super::json::{OrNull, end_row, list, table};
use super::source::Source;
use super::texts::Texts;
use super::values::Values;
use crate::{Diagnostic, Label, Span};

pub(super) fn write(
    diagnostics: &[Diagnostic],
    source: &Source,
    values: &Values,
    texts: &mut Texts,
    out: &mut dyn Write,
) -> fmt::Result {
    let by_key = if diagnostics.is_empty() { None } else { Some(values.provenance.by_key()) };
    let number = |(attribute, record): (u32, u32)| {
        values.numbers[*by_key.as_ref()?.get(&(attribute as usize, record))?]
    };
    table(out, "diagnostics", diagnostics, |out, diagnostic| {
        let Diagnostic { severity, file, span, message, .. } = diagnostic;
        let Span { start, end } = source.span(file, *span);
        let message = texts.add(message);
        let cause = OrNull(diagnostic.__cause.instance.and_then(number));
        write!(out, r#"["{severity}",{start},{end},{message},{cause}"#)?;

        let labels = Vec::from_iter(diagnostic.labels.iter().map(|label| {
            let Span { start, end } = source.span(&label.file, label.span);
            [start, end, texts.add(&label.message), texts.add(&place(label, file))]
        }));
        let notes = Vec::from_iter(diagnostic.notes.iter().map(|note| texts.add(note)));
        let advice = Vec::from_iter(diagnostic.advice().iter().map(|line| texts.add(line)));
        let extras = [
            ("code", diagnostic.shown_code().map(|code| texts.add(&code).to_string())),
            ("labels", list(&labels)),
            ("notes", list(&notes)),
            ("advice", list(&advice)),
        ];
        end_row(out, &extras)
    })
}

fn place(Label { file, line, column, .. }: &Label, own_file: &str) -> String {
    if file == own_file { format!("{line}:{column}") } else { format!("{file}:{line}:{column}") }
}
