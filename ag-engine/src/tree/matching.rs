//! Finds the production of a built node, which may have been made by a base of this grammar.
//!
//! An extension that restates `E -> E1 ("+" | "-") E2 as sum` with one member splits it into a
//! production for each token. Both are named `sum`, so the token decides between them.

use super::record::{Nodes, Records};
use crate::schema::{Child, Kind, Operand, Schema};

const UNKNOWN: &str = "a built tree has only productions of this grammar";

/// Whether the lexer would read `text` as this literal.
pub(super) fn spells(schema: &Schema, literal: &str, text: &str) -> bool {
    literal == text || schema.ignores_case && literal.chars().map(fold).eq(text.chars().map(fold))
}

/// One letter for all its cases: `s` for `S` and for `ſ`. A case of several letters does not count,
/// and the dotless `ı` is a letter of its own.
fn fold(letter: char) -> char {
    fn only(mut letters: impl Iterator<Item = char>) -> Option<char> {
        letters.next().filter(|_| letters.next().is_none())
    }
    let upper = only(letter.to_uppercase()).filter(|_| letter != 'ı').unwrap_or(letter);
    only(upper.to_lowercase()).unwrap_or(upper)
}

/// The production of `symbol` with this name. `text` gives that of the token at an index, if any.
pub(super) fn named<'a>(
    schema: &Schema,
    symbol: usize,
    name: &str,
    text: &dyn Fn(usize) -> Option<&'a str>,
) -> usize {
    let all = schema.symbols[symbol].productions.iter().copied();
    let candidates = all.filter(|&id| schema.productions[id].name == name);
    // A literal with the very text fits best, and then a pattern.
    let misfit =
        |(index, child): (usize, &Child)| match (schema.symbols[child.symbol].kind, text(index)) {
            (Kind::Literal(literal), Some(text)) if !spells(schema, literal, text) => 2,
            (Kind::Pattern, _) => 1,
            _ => 0,
        };
    let misfits = |id: usize| -> usize {
        schema.productions[id].children.iter().enumerate().map(misfit).sum()
    };
    let better = |best, other| if misfits(other) < misfits(best) { other } else { best };
    candidates.reduce(better).expect(UNKNOWN)
}

/// The production of `symbol` for a node of a base's tree, whose own production is `theirs`.
pub(super) fn counterpart(
    schema: &Schema,
    symbol: usize,
    records: &Records,
    node: u32,
    theirs: usize,
) -> usize {
    let base = records.schema;
    let production = &base.productions[theirs];
    let mut all = schema.symbols[symbol].productions.iter().copied();
    if let Some(same) = all.clone().find(|&id| schema.productions[id].text == production.text) {
        return same;
    }
    let is_parsed = |child: &&Child| !matches!(child.operand, Operand::Computed(_));
    let fits = |(at, (ours, child)): (usize, (&Child, &Child))| {
        let name = schema.symbols[ours.symbol].name;
        let member = records.token_symbol(node, theirs, at);
        name == base.symbols[child.symbol].name || name == base.symbols[member].name
    };
    let is_split = |&id: &usize| {
        let ours = schema.productions[id].children.iter().filter(is_parsed);
        let children = production.children.iter().filter(is_parsed);
        ours.clone().count() == children.clone().count() && (1..).zip(ours.zip(children)).all(fits)
    };
    all.find(is_split).expect(UNKNOWN)
}
