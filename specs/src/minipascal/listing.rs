//! The finished symbol table, and how it prints.

use std::sync::Arc;
use std::{array, fmt, iter};

use attrgram::Span;
use unicode_width::UnicodeWidthStr;

use super::table::{Kind, Symbol, Table};
use super::text::{brief, joined};
use super::types::{POINTER_SIZE, Shape, Value};

const HEADINGS: [&str; 11] =
    ["name", "kind", "block", "level", "type", "size", "dims", "bounds", "value", "offset", "line"];
/// A wider cell pushes the rest of its own row aside, and does not widen every row.
const MAX_WIDTH: usize = 64;

/// Every symbol of a program, in the order of the text. It prints as a table.
#[derive(Clone, Debug)]
pub struct Symbols<'src>(Vec<(Arc<Symbol<'src>>, usize)>);

impl<'src> Symbols<'src> {
    /// `text` is the program's, which lies at `span` and starts on `line`.
    pub(super) fn new(table: &Table<'src>, text: &str, span: Span, mut line: usize) -> Self {
        let mut symbols = Vec::from_iter(table.symbols().cloned());
        symbols.sort_by_key(|symbol| symbol.site.span.start);
        let mut counted = 0;
        let with_line = |symbol: Arc<Symbol<'src>>| {
            let offset = symbol.site.span.start.saturating_sub(span.start);
            line += text[counted..offset].matches('\n').count();
            counted = offset;
            (symbol, line)
        };
        Symbols(symbols.into_iter().map(with_line).collect())
    }

    /// Each symbol, with the line that declares it.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Symbol<'src>, usize)> {
        self.0.iter().map(|(symbol, line)| (&**symbol, *line))
    }
}

fn cells(symbol: &Symbol, line: usize) -> [String; HEADINGS.len()] {
    let Symbol { site, kind, ty, value, offset, .. } = symbol;
    let is_data = *kind == Kind::Type || offset.is_some();
    let size = if *kind == Kind::VarParameter { POINTER_SIZE } else { ty.size() };
    let bounds = match ty.shape() {
        Some(Shape::Subrange { .. }) => ty.bounds(),
        _ => brief(joined(ty.indices().map(|index| index.bounds()), ", ")),
    };
    // An enumerated constant would otherwise repeat its own name.
    let shown = if matches!(ty.shape(), Some(Shape::Enumeration(_))) {
        value.to_string()
    } else {
        ty.show(*value)
    };
    let only = |applies: bool, cell: String| if applies { cell } else { String::new() };
    [
        site.name.to_owned(),
        kind.to_string(),
        brief(site.block),
        site.level.to_string(),
        symbol.description(),
        only(is_data, size.to_string()),
        only(is_data && ty.dimensions() > 0, ty.dimensions().to_string()),
        only(is_data, bounds),
        only(*value != Value::Varying, shown),
        offset.map(|offset| offset.to_string()).unwrap_or_default(),
        line.to_string(),
    ]
    .map(|cell| if cell.is_empty() { "-".into() } else { cell })
}

impl fmt::Display for Symbols<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.iter().map(|(symbol, line)| cells(symbol, line));
        let rows = Vec::from_iter(iter::once(HEADINGS.map(String::from)).chain(rows));
        let widths: [usize; HEADINGS.len()] = array::from_fn(|column| {
            let widths = rows.iter().map(|row| row[column].width());
            widths.filter(|&width| width <= MAX_WIDTH).max().unwrap_or(0)
        });
        let mut separator = "";
        for [padded @ .., last] in &rows {
            f.write_str(separator)?;
            for (cell, width) in padded.iter().zip(widths) {
                write!(f, "{cell}{:1$}", "", width.saturating_sub(cell.width()) + 2)?;
            }
            f.write_str(last)?;
            separator = "\n";
        }
        Ok(())
    }
}
