//! The wording of syntax errors.

use super::scanner::{Token, UNCLOSED, WRONG_CHARACTER};
use crate::escape::quoted;
use crate::schema::{Kind, Schema};
use attrgram_format::tables::Tables;

const END_OF_INPUT: &str = "end of input";

/// Says what was found, and which terminals could have come in its place.
pub(super) fn syntax_error(
    schema: &Schema,
    tables: &Tables,
    text: &str,
    found: Token,
    expected: &[usize],
) -> String {
    let symbol = |terminal: usize| tables.terminals.get(terminal).map(|&id| &schema.symbols[id]);
    let spelling = quoted(&text[found.start..found.end]);
    let found = match (found.terminal, symbol(found.terminal)) {
        (UNCLOSED, _) => return format!("unclosed comment: this {spelling} is never closed"),
        (WRONG_CHARACTER, _) => format!("character {spelling}"),
        (_, Some(token)) if token.kind == Kind::Pattern => format!("{} {spelling}", token.name),
        (_, Some(literal)) => literal.name.to_string(),
        (_, None) => END_OF_INPUT.to_string(),
    };

    let tokens = expected.iter().filter_map(|&terminal| symbol(terminal));
    let mut names: Vec<&str> = tokens.filter(|t| t.kind != Kind::Error).map(|t| t.name).collect();
    // The quote puts literals before names.
    names.sort_unstable();
    if expected.contains(&tables.end()) {
        names.push(END_OF_INPUT);
    }
    match names.as_slice() {
        [] => format!("unexpected {found}"),
        [only] => format!("unexpected {found}; expected {only}"),
        [most @ .., last] => format!("unexpected {found}; expected {} or {last}", most.join(", ")),
    }
}
