//! Writes, as comments, what was inferred about the names of a definition.

use super::symbol::Speller;
use crate::Definition;
use crate::definition::{AttributeKind, PatternSource, SymbolId, SymbolKind};
use crate::read::patterns::describe;
use crate::read::unknown::{Unknown, unknown_names};

/// Where a list of names goes on to another line.
const WIDTH: usize = 96;
const HEADING: usize = 16;

pub fn inferred(definition: &Definition) -> String {
    let speller = Speller::new(definition);
    let attributes = |kind| {
        let mut listed: Vec<_> =
            definition.attributes.iter().filter(|it| it.kind == kind).collect();
        listed.sort_by_key(|attribute| (attribute.symbol, &attribute.name));
        wrapped(listed.iter().map(|it| format!("{}.{}", definition[it.symbol].name, it.name)))
    };
    let symbols = |kind: SymbolKind| {
        let ids = (0..definition.symbols.len())
            .map(SymbolId)
            .filter(move |&id| definition[id].kind == kind);
        ids.filter(|&id| definition.end_marker != Some(id)).map(|id| speller.symbol(id))
    };
    let variables = |is_shared| {
        wrapped(
            definition
                .variables
                .iter()
                .filter(|it| it.is_shared == is_shared)
                .map(|it| it.name.clone()),
        )
    };
    let names = |unknown: Vec<Unknown>| wrapped(unknown.iter().map(|it| it.name.to_string()));
    let (constants, constructors) = unknown_names(definition);
    let mut terminals = wrapped(symbols(SymbolKind::Terminal(vec![])));
    terminals.extend(tokens(definition, &speller));

    let sections = [
        ("synthesized", attributes(AttributeKind::Synthesized)),
        ("inherited", attributes(AttributeKind::Inherited)),
        ("input, number", attributes(AttributeKind::Number)),
        ("input, text", attributes(AttributeKind::Text)),
        ("terminals", terminals),
        ("no productions", wrapped(symbols(SymbolKind::Undefined))),
        ("constants", names(constants)),
        ("constructors", names(constructors)),
        ("local", variables(false)),
        ("shared", variables(true)),
    ];
    let mut text = String::from("\n");
    for (heading, lines) in sections {
        for (index, line) in lines.iter().enumerate() {
            let heading = if index == 0 { format!("{heading}:") } else { String::new() };
            text += &format!("// {heading:HEADING$}{line}\n");
        }
    }
    text
}

/// A line for each terminal that is more than its spelling.
fn tokens(definition: &Definition, speller: &Speller) -> Vec<String> {
    let mut lines = vec![];
    for (symbol, id) in definition.symbols.iter().zip((0..).map(SymbolId)) {
        let SymbolKind::Terminal(patterns) = &symbol.kind else { continue };
        let matches: Vec<String> = patterns
            .iter()
            .map(|pattern| match pattern.source {
                PatternSource::Declared => format!("/{}/", pattern.regex),
                PatternSource::Name => describe(&pattern.regex).into(),
                PatternSource::ValueIsRead => {
                    format!("{}, as its value is read", describe(&pattern.regex))
                }
            })
            .collect();
        if definition.end_marker == Some(id) {
            lines.push(format!("{} ends the input, and may be left out", speller.symbol(id)));
        } else if !matches.is_empty() {
            lines.push(format!("{} matches {}", speller.symbol(id), matches.join("; or ")));
        }
    }
    lines
}

fn wrapped(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = vec![];
    for name in names {
        match lines.last_mut().filter(|line| HEADING + line.len() + name.len() < WIDTH - 4) {
            Some(line) => *line += &format!("  {name}"),
            None => lines.push(name),
        }
    }
    lines
}
