//! Writes the declarations, the helpers, and the productions with their rules.

use unicode_width::UnicodeWidthStr;

use super::rule::Printer;
use super::symbol::Speller;
use crate::Definition;
use crate::definition::{
    Associativity, Origin, PatternSource, Placement, Production, Rule, SymbolKind,
};

/// The widest production that has its rules beside it.
const MAX_COLUMN: usize = 40;

pub fn listing(definition: &Definition) -> String {
    let speller = Speller::new(definition);
    let mut lines = declarations(definition, &speller);
    lines.extend(
        definition.functions.iter().map(|function| Printer::new(definition).function(function)),
    );
    lines.extend((!lines.is_empty()).then(String::new));

    let digits = definition.productions.len().to_string().len();
    let numbered = definition.productions.iter().zip(1..);
    let heads: Vec<String> = numbered
        .map(|(it, number): (_, usize)| format!("{number:>digits$}) {}", head(it, &speller)))
        .collect();
    let column = heads
        .iter()
        .map(|head| head.width())
        .filter(|&width| width <= MAX_COLUMN)
        .max()
        .unwrap_or(digits + 2)
        + 3;
    for (production, head) in definition.productions.iter().zip(heads) {
        let at_end = production.rules.iter().filter(|rule| rule.placement == Placement::End);
        let (written, implied): (Vec<&Rule>, Vec<&Rule>) =
            at_end.partition(|rule| rule.origin == Origin::Written);
        let mut cells: Vec<String> = vec![];
        for (index, rule) in written.iter().enumerate() {
            let open = if index == 0 { "{" } else { " " };
            let close = if index + 1 == written.len() { " }" } else { ";" };
            cells.push(format!("{open} {}{close}", rule.text));
        }
        cells.extend(implied.iter().map(|rule| format!("// implied: {}", rule.text)));
        let mut cells = cells.into_iter();
        let padding = column.saturating_sub(head.width());
        match (padding >= 3).then(|| cells.next()).flatten() {
            Some(cell) => lines.push(format!("{head}{}{cell}", " ".repeat(padding))),
            None => lines.push(head),
        }
        lines.extend(cells.map(|cell| format!("{}{cell}", " ".repeat(column))));
    }
    lines.join("\n") + "\n"
}

fn declarations(definition: &Definition, speller: &Speller) -> Vec<String> {
    let mut lines = vec![];
    for symbol in &definition.symbols {
        let SymbolKind::Terminal(patterns) = &symbol.kind else { continue };
        let declared = patterns.iter().filter(|pattern| pattern.source == PatternSource::Declared);
        lines.extend(
            declared.map(|pattern| format!("%token {} /{}/", symbol.name, visible(&pattern.regex))),
        );
    }
    for level in &definition.precedence {
        let keyword = match level.associativity {
            Associativity::Left => "%left",
            Associativity::Right => "%right",
            Associativity::None => "%nonassoc",
        };
        let terminals: Vec<String> =
            level.terminals.iter().map(|&terminal| speller.symbol(terminal)).collect();
        lines.push(format!("{keyword} {}", terminals.join(" ")));
    }
    if definition.first_instruction != 100 {
        lines.push(format!("%first {}", definition.first_instruction));
    }
    lines
}

/// A regular expression with escapes for the characters that would steer a terminal.
pub fn visible(regex: &str) -> String {
    attrgram_engine::__private::printable(regex)
}

/// A production with the actions that stand among its symbols.
fn head(production: &Production, speller: &Speller) -> String {
    let mut words = vec![production.occurrences[0].name.clone(), "->".into()];
    let mut rules = production.rules.iter().peekable();
    for (symbol, at) in speller.right_side(production).into_iter().zip(1..) {
        let here =
            std::iter::from_fn(|| rules.next_if(|rule| rule.placement == Placement::Before(at)));
        let texts: Vec<&str> = here.map(|rule| &*rule.text).collect();
        words.extend((!texts.is_empty()).then(|| format!("{{ {} }}", texts.join("; "))));
        words.push(symbol);
    }
    words.extend((production.occurrences.len() == 1).then(|| "ε".into()));
    words.extend(
        production.precedence.map(|terminal| format!("%prec {}", speller.symbol(terminal))),
    );
    words.join(" ")
}
