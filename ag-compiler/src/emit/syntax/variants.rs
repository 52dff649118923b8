//! Finds the variants of a nonterminal, and names them.
//!
//! | production | variant |
//! |---|---|
//! | `S -> id "=" E as set_local` | `SetLocal` |
//! | `E -> E1 "+" T` | `EPlusT` |
//! | `E -> ("+" \| "-") E1` | `PlusOrMinusE` |
//! | `S -> "do" S* ("until" E)?` | `DoSListUntilEOption` |

use std::collections::{BTreeMap, HashSet};

use proc_macro2::{Ident, Span};

use crate::model::{Grammar, ProductionId, SymbolId, SymbolKind};
use crate::notation::escape::identifier;

#[rustfmt::skip]
const PUNCTUATION: &[(char, &str)] = &[
    ('!', "Bang"), ('"', "Quote"), ('#', "Hash"), ('$', "Dollar"), ('%', "Percent"), ('&', "Amp"),
    ('\'', "Apostrophe"), ('(', "LParen"), (')', "RParen"), ('*', "Star"), ('+', "Plus"), (',', "Comma"),
    ('-', "Minus"), ('.', "Dot"), ('/', "Slash"), (':', "Colon"), (';', "Semi"), ('<', "Lt"), ('=', "Eq"),
    ('>', "Gt"), ('?', "Question"), ('@', "At"), ('[', "LBracket"), ('\\', "Backslash"), (']', "RBracket"),
    ('^', "Caret"), ('_', "Underscore"), ('`', "Backtick"), ('{', "LBrace"), ('|', "Bar"), ('}', "RBrace"),
    ('~', "Tilde"), (' ', "Space"), ('\t', "Tab"), ('\n', "Newline"), ('\r', "Cr"),
];

/// One production as the user wrote it.
pub struct Variant {
    pub name: Ident,
    /// More than one if a restatement split a choice.
    pub productions: Vec<ProductionId>,
}

/// The variants of a nonterminal, in the order of their statements.
pub fn variants(grammar: &Grammar, symbol: SymbolId) -> Vec<Variant> {
    let mut by_statement = BTreeMap::<usize, Vec<ProductionId>>::new();
    for &id in &grammar.symbols[symbol].productions {
        by_statement.entry(grammar.productions[id].form.statement).or_default().push(id);
    }
    let firsts: Vec<ProductionId> = by_statement.values().map(|parts| parts[0]).collect();
    let named = names(grammar, &firsts).into_iter().zip(by_statement.into_values());
    named.map(|(name, productions)| Variant { name, productions }).collect()
}

/// Where several productions want the same name, one with `as` has it, or else the first, and the
/// others get a number from 2.
fn names(grammar: &Grammar, productions: &[ProductionId]) -> Vec<Ident> {
    let mut names: Vec<String> = productions.iter().map(|&id| wanted(grammar, id)).collect();
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_key(|&index| grammar.productions[productions[index]].name.is_none());
    let mut taken = HashSet::new();
    order.retain(|&index| !taken.insert(names[index].clone()));
    for index in order {
        let mut number = 2;
        while !taken.insert(format!("{}{number}", names[index])) {
            number += 1;
        }
        names[index].push_str(&number.to_string());
    }
    names.iter().map(|name| Ident::new(name, Span::call_site())).collect()
}

fn wanted(grammar: &Grammar, id: ProductionId) -> String {
    let name = match &grammar.productions[id].name {
        Some((name, _)) => camel_case(&name.text),
        None => right_side(grammar, id, 1),
    };
    match name.chars().next() {
        None => "Empty".into(),
        Some('0'..='9') => format!("_{name}"),
        // Of the keywords, only `Self` starts with a capital.
        Some(_) => identifier(&name, Span::call_site()).to_string(),
    }
}

/// The words for the parsed occurrences from `first` on.
fn right_side(grammar: &Grammar, id: ProductionId, first: usize) -> String {
    let production = &grammar.productions[id];
    let parsed = production.parsed().filter(|&(at, _)| at >= first);
    parsed.map(|(at, _)| word(grammar, production.unsplit(at))).collect()
}

fn word(grammar: &Grammar, id: SymbolId) -> String {
    let symbol = &grammar.symbols[id];
    match &symbol.kind {
        SymbolKind::Literal(text) => spelled(text),
        SymbolKind::Layout(token) => camel_case(token.word()),
        SymbolKind::Error => "Error".into(),
        SymbolKind::Pattern(..) | SymbolKind::Nonterminal => camel_case(&symbol.name),
        SymbolKind::Choice(members) => {
            members.iter().map(|&member| word(grammar, member)).collect::<Vec<_>>().join("Or")
        }
        SymbolKind::Group(group) => {
            let members = right_side(grammar, symbol.productions[1], group.first_member());
            members + if group.is_list() { "List" } else { "Option" }
        }
    }
}

/// Only ASCII changes case, and only an underscore before it goes, so the result is still a name.
fn camel_case(name: &str) -> String {
    let mut result = String::new();
    for (index, part) in name.split('_').enumerate() {
        let mut rest = part.chars();
        match rest.next() {
            Some(first) if first.is_ascii() => {
                result.push(first.to_ascii_uppercase());
                result.extend(rest);
            }
            Some(_) if index > 0 => result.extend(["_", part]),
            _ => result.push_str(part),
        }
    }
    result
}

/// A literal's text in ASCII. Any other letter could make rustc warn of a confusable name.
fn spelled(text: &str) -> String {
    let mut result = String::new();
    let mut in_word = false;
    for c in text.chars() {
        match PUNCTUATION.iter().find(|(mark, _)| *mark == c) {
            Some(('_', _)) if in_word => {}
            Some((_, name)) => result.push_str(name),
            None if !c.is_ascii_alphanumeric() => result.push_str(&format!("U{:04X}", c as u32)),
            None if in_word => result.push(c),
            None => result.push(c.to_ascii_uppercase()),
        }
        in_word = c.is_ascii_alphanumeric();
    }
    result
}
