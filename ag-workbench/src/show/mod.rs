//! What the workbench prints.

pub mod automaton;
pub mod conflicts;
pub mod diagram;
pub mod json;
pub mod tables;
pub mod trees;

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

/// One long cell does not widen a column beyond this.
const MAX_COLUMN: usize = 100;

/// Writes rows in aligned columns. The columns in `right` are aligned to the right.
pub fn columns(rows: &[Vec<String>], right: &[usize], out: &mut dyn Write) -> io::Result<()> {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().min(MAX_COLUMN).max(*width);
        }
    }
    for row in rows {
        let mut line = String::new();
        for (index, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[index].saturating_sub(cell.width()));
            line.extend(if right.contains(&index) {
                ["  ", &padding, cell]
            } else {
                ["  ", cell, &padding]
            });
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
