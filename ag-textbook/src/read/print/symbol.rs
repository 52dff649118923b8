//! Spells symbols and texts so that they read back as they are.

use std::collections::HashSet;

use attrgram_engine::__private::printable;

use crate::Definition;
use crate::definition::{
    ExpressionKind, Occurrence, Origin, PatternSource, Production, SymbolId, SymbolKind, Target,
};
use crate::read::builtins;
use crate::read::layout::OPERATORS;
use crate::read::names::{Name, SUBSCRIPTS, class_of, is_name};
use crate::read::page::plain;
use crate::spelling::is_epsilon_alone;

pub fn quoted(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let escaped = |c: char| match c {
        _ if c == quote || c == '\\' => format!("\\{c}"),
        _ if plain(c).is_some() && c != '\n' && c != '\r' => c.escape_unicode().to_string(),
        _ => c.to_string(),
    };
    format!("{quote}{}{quote}", printable(&text.chars().map(escaped).collect::<String>()))
}

pub struct Speller<'a> {
    definition: &'a Definition,
    nonterminals: HashSet<&'a str>,
    /// Whether a digit is a terminal, so that `S1` might be two symbols.
    has_digits: bool,
}

impl<'a> Speller<'a> {
    pub fn new(definition: &'a Definition) -> Self {
        let nonterminals = definition.symbols.iter().filter(|symbol| !symbol.is_terminal());
        let has_digits = definition
            .symbols
            .iter()
            .any(|symbol| symbol.name.starts_with(|c: char| c.is_ascii_digit()));
        Speller {
            definition,
            nonterminals: nonterminals.map(|symbol| &*symbol.name).collect(),
            has_digits,
        }
    }

    /// Whether a symbol is a word that matches more than its spelling.
    fn is_token(&self, id: SymbolId) -> bool {
        let SymbolKind::Terminal(patterns) = &self.definition[id].kind else { return false };
        patterns.iter().any(|pattern| pattern.source != PatternSource::ValueIsRead)
    }

    pub fn symbol(&self, id: SymbolId) -> String {
        let name = &*self.definition[id].name;
        let is_word = name.chars().all(char::is_lowercase)
            && class_of(name).is_none()
            && !builtins::is_command(name)
            && !["predicate", "condition"].contains(&name.trim_end_matches('s'));
        let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
        let is_sign = name.chars().count() == 1
            && !name.starts_with(is_name)
            && !"{}|'\"`\\.…→⟶⩴➔➝".contains(name)
            && quoted(name).len() == name.len() + 2;
        let is_plain =
            (is_word || is_number || is_sign || (OPERATORS.contains(&name) && name != "..."))
                && !name.contains(char::is_whitespace)
                && !is_epsilon_alone(name)
                && !self.nonterminals.contains(name);
        if is_plain || self.is_token(id) || !self.definition[id].is_terminal() {
            name.into()
        } else {
            quoted(name)
        }
    }

    /// Each symbol of a right side.
    pub fn right_side(&self, production: &Production) -> Vec<String> {
        let mut mentioned = HashSet::new();
        for rule in production.rules.iter().filter(|rule| rule.origin == Origin::Written) {
            rule.statement.targets(&mut |target| {
                if let Target::Slot(slot) = target {
                    mentioned.insert(slot.at);
                }
            });
            rule.statement.expressions(&mut |expression| {
                if let ExpressionKind::Attribute(slot) = expression.kind {
                    mentioned.insert(slot.at);
                }
            });
        }
        let occurrences = production.occurrences.iter().enumerate().skip(1);
        occurrences
            .map(|(at, occurrence)| self.occurrence(occurrence, mentioned.contains(&at)))
            .collect()
    }

    fn occurrence(&self, occurrence: &Occurrence, is_mentioned: bool) -> String {
        let symbol = &self.definition[occurrence.symbol];
        if occurrence.name == symbol.name {
            return self.symbol(occurrence.symbol);
        }
        let name = Name::new(&occurrence.name);
        let is_clear = match symbol.kind {
            SymbolKind::Nonterminal => is_mentioned || !(self.has_digits && name.is_capital()),
            _ => self.is_token(occurrence.symbol) || (is_mentioned && name.subscript.len() == 1),
        };
        if is_clear || name.stem() != symbol.name {
            return occurrence.name.clone();
        }
        let lowered = name
            .subscript
            .bytes()
            .filter_map(|digit| SUBSCRIPTS.chars().nth(usize::from(digit - b'0')));
        name.stem().chars().chain(lowered).collect()
    }
}
