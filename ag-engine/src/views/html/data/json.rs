//! Writes JSON that is safe inside a `<script>`.

use std::fmt::{self, Display, Write};

use crate::escape::Json;

/// Writes one more member of an object: an array with these rows.
pub(super) fn table<Row>(
    out: &mut dyn Write,
    name: &str,
    rows: impl IntoIterator<Item = Row>,
    mut write_row: impl FnMut(&mut dyn Write, Row) -> fmt::Result,
) -> fmt::Result {
    write!(out, ",\n\"{name}\":[")?;
    for (index, row) in rows.into_iter().enumerate() {
        out.write_str(if index == 0 { "" } else { "," })?;
        write_row(out, row)?;
    }
    out.write_char(']')
}

/// Ends a row with an object of the facts that few rows have, unless this has none of them.
pub(super) fn end_row(out: &mut dyn Write, extras: &[(&str, Option<String>)]) -> fmt::Result {
    let member =
        |(name, value): &(&str, Option<String>)| Some(format!("\"{name}\":{}", value.as_ref()?));
    let members = Vec::from_iter(extras.iter().filter_map(member));
    if members.is_empty() {
        out.write_char(']')
    } else {
        write!(out, ",{{{}}}]", members.join(","))
    }
}

/// An extra that is there only if it is true.
pub(super) fn flag(is_set: bool) -> Option<String> {
    is_set.then(|| true.to_string())
}

/// An extra that is there only if it is not 0.
pub(super) fn count(count: usize) -> Option<String> {
    (count > 0).then(|| count.to_string())
}

/// An extra that is there only if it is not empty. Its items are numbers, or arrays of them.
pub(super) fn list(items: &[impl fmt::Debug]) -> Option<String> {
    (!items.is_empty()).then(|| format!("{items:?}"))
}

/// Displays as a JSON string with no `<`, the only character that means anything inside `<script>`.
pub(super) struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for (index, part) in self.0.split('<').enumerate() {
            f.write_str(if index == 0 { "" } else { r"\u003c" })?;
            Json(&mut *f).write_str(part)?;
        }
        f.write_char('"')
    }
}

pub(super) struct OrNull<T>(pub Option<T>);

impl<T: Display> Display for OrNull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.write_str("null"),
        }
    }
}
