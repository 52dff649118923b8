//! The steps of a parse and its derivations as `tabular`s.

use std::io;

use super::cell::Cell;
use super::symbols::{Symbols, plain};
use super::tabular::{Table, check_lines};
use crate::grammar::Grammar;

/// `rows` starts with the heads, and each ends with the input and the action.
pub fn trace(grammar: &Grammar, rows: &[Vec<String>]) -> io::Result<Vec<String>> {
    check_lines(rows.len())?;
    let symbols = Symbols::of(grammar);
    let marks_handles = !symbols.has('«') && !symbols.has('»');
    let heads = &rows[0];
    let column = |head: &'_ String| if head == "input" { 'r' } else { 'l' };
    let columns = Vec::from_iter(heads.iter().map(|head| (column(head), head.as_str())));
    let cell = |(head, text): (&String, &String)| match head.as_str() {
        "states" => plain(text),
        "stack" if marks_handles => with_handle(&symbols, text),
        "action" => action(&symbols, text),
        _ => symbols.set(text),
    };
    let row = |row: &Vec<String>| heads.iter().zip(row).map(cell).collect();
    Ok(Table::new(&columns, rows[1..].iter().map(row)).blocks())
}

/// Underlines the handle, which is between `«` and `»` at the end of a stack.
fn with_handle(symbols: &Symbols, stack: &str) -> Cell {
    let Some((below, handle)) = stack.strip_suffix('»').and_then(|rest| rest.split_once('«'))
    else {
        return symbols.set(stack);
    };
    let mut cell = if below.is_empty() { Cell::default() } else { symbols.set(below.trim_end()) };
    cell.append(symbols.set(if handle.is_empty() { "ε" } else { handle }).within(r"\underline"));
    cell
}

/// The number in `shift 1` is no terminal, even where the grammar has one that looks like it.
fn action(symbols: &Symbols, text: &str) -> Cell {
    if text.starts_with("shift ") { plain(text) } else { symbols.set(text) }
}

/// Each row has `⇒` unless it is the first, a sentential form, and perhaps the production.
pub fn derivation(grammar: &Grammar, title: &str, rows: &[Vec<String>]) -> io::Result<Vec<String>> {
    check_lines(rows.len())?;
    let symbols = Symbols::of(grammar);
    let row = |row: &Vec<String>| {
        let cell =
            |index| row.get(index).map(|text: &String| symbols.set(text)).unwrap_or_default();
        (0..3).map(cell).collect()
    };
    let table = Table::new(&[('r', ""), ('l', ""), ('l', "")], rows.iter().map(row));
    Ok(table.titled(Cell::of(format!("{title} derivation"))).blocks())
}

/// A left or a right parse.
pub fn numbers(numbers: &str) -> Vec<String> {
    Table::new(&[('l', "")], [vec![plain(numbers)]]).blocks()
}
