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
/// Where a rule goes on to another line, if it can.
const WIDTH: usize = 98;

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
        .map(|(it, number): (_, usize)| head(format!("{number:>digits$}"), it, &speller))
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
        let implied = implied.iter().map(|rule| format!("// implied: {}", rule.text));
        let mut cells = braced(&written, column).into_iter().chain(implied);
        let padding = column.saturating_sub(head.width());
        match (padding >= 3).then(|| cells.next()).flatten() {
            Some(cell) => lines.push(format!("{head}{}{cell}", " ".repeat(padding))),
            None => lines.push(head),
        }
        lines.extend(cells.map(|cell| format!("{}{cell}", " ".repeat(column))));
    }
    lines.join("\n") + "\n"
}

/// The lines of some rules in braces, which start at `column`.
fn braced(rules: &[&Rule], column: usize) -> Vec<String> {
    let mut lines: Vec<String> = vec![];
    for (index, rule) in rules.iter().enumerate() {
        let mut line = String::from(if index == 0 { "{ " } else { "  " });
        for (count, part) in parts(&rule.text).into_iter().enumerate() {
            if count > 0 && column + line.width() + part.width() > WIDTH {
                lines.push(std::mem::replace(&mut line, " ".repeat(5)));
            }
            line += part;
        }
        lines.push(line + if index + 1 == rules.len() { " }" } else { ";" });
    }
    lines
}

/// A rule cut before each `else` and `||`, where it may go on to another line.
fn parts(rule: &str) -> Vec<&str> {
    let mut parts = vec![];
    let mut start = 0;
    let mut quote = None;
    let mut characters = rule.char_indices();
    while let Some((at, c)) = characters.next() {
        match (quote, c) {
            (Some(_), '\\') => _ = characters.next(),
            (Some(open), _) if c == open => quote = None,
            // A prime follows its name, and a quote never does.
            (None, '\'' | '"') if rule[..at].ends_with([' ', '(', '[', '-']) => quote = Some(c),
            (None, ' ') if rule[at..].starts_with(" else ") || rule[at..].starts_with(" || ") => {
                parts.push(&rule[start..at]);
                start = at;
            }
            _ => {}
        }
    }
    parts.push(&rule[start..]);
    parts
}

fn declarations(definition: &Definition, speller: &Speller) -> Vec<String> {
    let mut lines = vec![];
    for symbol in &definition.symbols {
        let SymbolKind::Terminal(patterns) = &symbol.kind else { continue };
        let declared = patterns.iter().filter(|pattern| pattern.source == PatternSource::Declared);
        lines.extend(declared.map(|pattern| format!("%token {} /{}/", symbol.name, pattern.regex)));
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

/// A production with the actions that stand among its symbols. Long ones take a line for each rule.
fn head(number: String, production: &Production, speller: &Speller) -> String {
    let mut text = format!("{number}) {} ->", production.occurrences[0].name);
    let mut rules = production.rules.iter().peekable();
    for (symbol, at) in speller.right_side(production).into_iter().zip(1..) {
        let is_here = |rule: &&Rule| rule.placement == Placement::Before(at);
        let here: Vec<&Rule> = std::iter::from_fn(|| rules.next_if(is_here)).collect();
        if !here.is_empty() {
            let texts: Vec<&str> = here.iter().map(|rule| &*rule.text).collect();
            let inline = format!(" {{ {} }}", texts.join("; "));
            let column = text.rsplit('\n').next().map_or(0, UnicodeWidthStr::width) + 1;
            if column + inline.width() <= WIDTH {
                text += &inline;
            } else {
                let line_break = format!("\n{}", " ".repeat(column.min(MAX_COLUMN)));
                text += if column > MAX_COLUMN { &line_break } else { " " };
                text += &braced(&here, column.min(MAX_COLUMN)).join(&line_break);
            }
        }
        text += &format!(" {symbol}");
    }
    if production.occurrences.len() == 1 {
        text += " ε";
    }
    if let Some(terminal) = production.precedence {
        text += &format!(" %prec {}", speller.symbol(terminal));
    }
    text
}
