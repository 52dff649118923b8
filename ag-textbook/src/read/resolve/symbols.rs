//! Numbers the symbols, and makes the productions without their rules.

use std::collections::{HashMap, HashSet};

use attrgram_engine::Span;

use super::mentions::{Mentions, Treatment};
use super::right_sides::{Sort, Spelt};
use crate::definition::{Level, Occurrence, Production, Symbol, SymbolId, SymbolKind};
use crate::read::faults::{Faults, shown};
use crate::read::layout::{Layout, Word};
use crate::read::names::{Name, class_of, is_slip};
use crate::{Definition, Fault};

/// What later steps need to know of how the symbols were written.
#[derive(Default)]
pub struct Written {
    /// The terminals that stand somewhere without quotes.
    pub bare: HashSet<SymbolId>,
    /// For each production, the index of the word of each symbol on its right side.
    pub words: Vec<Vec<usize>>,
}

#[derive(Default)]
struct Table {
    symbols: Vec<Symbol>,
    /// By name, and by whether it is a terminal.
    numbers: HashMap<(String, bool), SymbolId>,
}

impl Table {
    fn add(&mut self, name: &str, kind: SymbolKind, span: Span) -> SymbolId {
        let symbol = Symbol { name: name.into(), kind, span };
        *self.numbers.entry((name.into(), symbol.is_terminal())).or_insert_with(|| {
            self.symbols.push(symbol);
            SymbolId(self.symbols.len() - 1)
        })
    }

    fn find(&self, name: &str, is_terminal: bool) -> Option<SymbolId> {
        self.numbers.get(&(name.into(), is_terminal)).copied()
    }
}

pub fn define(
    layout: &Layout,
    spelt: &[Vec<Spelt>],
    mentions: &[Mentions],
    faults: &mut Faults,
) -> (Definition, Written) {
    let undefined = undefined(layout, spelt, mentions, faults);
    let mut table = Table::default();
    let mut written = Written::default();
    let mut productions = vec![];
    for (alternative, spelt) in layout.alternatives.iter().zip(spelt) {
        let mut occurrences = vec![];
        for Spelt { symbol, name, sort, span, .. } in spelt {
            let terminal = SymbolKind::Terminal(vec![]);
            let symbol = match sort {
                Sort::Nonterminal => table.add(symbol, SymbolKind::Nonterminal, *span),
                Sort::Bare if undefined.contains(&**symbol) => {
                    table.add(symbol, SymbolKind::Undefined, *span)
                }
                Sort::Bare => table.add(unangled(symbol), terminal, *span),
                Sort::Quoted => table.add(symbol, terminal, *span),
            };
            written.bare.extend((*sort == Sort::Bare).then_some(symbol));
            occurrences.push(Occurrence { symbol, name: name.clone(), span: *span });
        }
        written.words.push(spelt[1..].iter().map(|spelt| spelt.word).collect());
        productions.push(Production {
            occurrences,
            rules: vec![],
            precedence: None,
            span: alternative.span(),
        });
    }
    check_terminals(spelt, &table, faults);
    let precedence = precedence(layout, &mut table, &mut productions, faults);
    let definition = Definition {
        start: productions[0].occurrences[0].symbol,
        symbols: table.symbols,
        productions,
        attributes: vec![],
        variables: vec![],
        functions: vec![],
        end_marker: None,
        precedence,
        first_instruction: layout.first_instruction.unwrap_or(100),
    };
    (definition, written)
}

fn unangled(name: &str) -> &str {
    name.strip_prefix('<')
        .and_then(|name| name.strip_suffix('>'))
        .filter(|name| !name.is_empty())
        .unwrap_or(name)
}

/// The symbols that have no productions, though they look like nonterminals and rules treat them so.
fn undefined<'a>(
    layout: &Layout,
    spelt: &'a [Vec<Spelt>],
    mentions: &[Mentions],
    faults: &mut Faults,
) -> HashSet<&'a str> {
    let declared: HashSet<&str> = layout.tokens.iter().map(|(name, _)| &*name.text).collect();
    let mut sure = HashSet::new();
    // These count only where other productions are missing too.
    let mut unsure: Vec<&Spelt> = vec![];
    let mut words = vec![];
    for (occurrences, mentions) in spelt.iter().zip(mentions) {
        for occurrence in occurrences.iter().filter(|it| it.sort == Sort::Bare) {
            let symbol = &*occurrence.symbol;
            let is_capital = Name::new(symbol).is_capital();
            let is_capitalised =
                symbol.starts_with(char::is_uppercase) && symbol.contains(char::is_lowercase);
            let is_token = declared.contains(symbol) || class_of(unangled(symbol)).is_some();
            match mentions.get(&*occurrence.name) {
                _ if is_token => {}
                Some(Treatment::Nonterminal)
                    if !(is_capital || is_capitalised || symbol.starts_with('<')) =>
                {
                    words.push(symbol)
                }
                Some(Treatment::Nonterminal) => _ = sure.insert(symbol),
                Some(Treatment::Either) if is_capital => unsure.push(occurrence),
                _ => {}
            }
        }
    }
    if !sure.is_empty() {
        sure.extend(unsure.drain(..).map(|occurrence| &*occurrence.symbol).chain(words));
    }
    let mut told = HashSet::new();
    for Spelt { symbol, span, .. } in unsure.into_iter().filter(|it| told.insert(&it.symbol)) {
        let fault = Fault::warning(
            *span,
            format!("{} has no productions, so it is a terminal", shown(symbol)),
        );
        faults
            .push(fault.help(format!("give it productions, or declare it with `%token {symbol}`")));
    }
    sure
}

/// Looks for terminals that were meant as nonterminals.
fn check_terminals(spelt: &[Vec<Spelt>], table: &Table, faults: &mut Faults) {
    let nonterminals = table.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Nonterminal);
    let nonterminals: Vec<&Symbol> = nonterminals.take(200).collect();
    let mut told = HashSet::new();
    let bare = spelt.iter().flatten().filter(|it| it.sort == Sort::Bare && told.insert(&it.symbol));
    for Spelt { symbol, span, .. } in
        bare.filter(|it| table.find(&it.symbol, false).is_none()).take(1000)
    {
        let message = format!("{} has no productions, so it is a terminal", shown(symbol));
        let inside = unangled(symbol);
        let is_angled = inside != symbol;
        let is_near = |other: &&&Symbol| {
            is_slip(symbol, &other.name) && !symbol.eq_ignore_ascii_case(&other.name)
        };
        if is_angled && table.find(inside, false).is_some() {
            let message =
                format!("{} has no productions, but {} has", shown(symbol), shown(inside));
            faults.push(Fault::error(*span, message).help("spell them alike"));
        } else if class_of(inside).is_some() {
            // It says what it matches.
        } else if let Some(meant) = nonterminals.iter().find(is_near) {
            let help = format!("did you mean {}? If not, put it in quotes", shown(&meant.name));
            faults.push(Fault::warning(*span, message).help(help));
        } else if is_angled || symbol.ends_with('\'') {
            faults.push(
                Fault::warning(*span, message).help("give it productions, or put it in quotes"),
            );
        }
    }
}

fn precedence(
    layout: &Layout,
    table: &mut Table,
    productions: &mut [Production],
    faults: &mut Faults,
) -> Vec<Level> {
    let named: HashSet<&str> =
        layout.alternatives.iter().flat_map(|it| &it.precedence).map(|word| &*word.text).collect();
    let mut declared: HashMap<SymbolId, Span> = HashMap::new();
    let mut levels = vec![];
    for (associativity, words) in &layout.levels {
        let mut terminals = vec![];
        for Word { text, is_quoted, span } in words {
            if !is_quoted && table.find(text, false).is_some() {
                let fault = Fault::error(
                    *span,
                    format!("{} is a nonterminal, so it has no precedence", shown(text)),
                );
                faults.push(fault.help("list the operators, as in `%left + -`"));
                continue;
            }
            if table.find(text, true).is_none() && !named.contains(&**text) {
                let fault = Fault::warning(*span, format!("{} is in no production", shown(text)));
                faults.push(fault.help("leave it out, or spell it as the productions do"));
                continue;
            }
            let terminal = table.add(text, SymbolKind::Terminal(vec![]), *span);
            if let Some(first) = declared.insert(terminal, *span) {
                let fault =
                    Fault::error(*span, format!("{} already has a precedence", shown(text)));
                faults.push(
                    fault
                        .label(first, "it is given here")
                        .help("for a second use of a sign, name a level of its own with `%prec`"),
                );
            }
            terminals.push(terminal);
        }
        levels.extend(
            (!terminals.is_empty()).then_some(Level { associativity: *associativity, terminals }),
        );
    }
    for (production, alternative) in productions.iter_mut().zip(&layout.alternatives) {
        let Some(Word { text, span, .. }) = &alternative.precedence else { continue };
        production.precedence =
            table.find(text, true).filter(|terminal| declared.contains_key(terminal));
        if production.precedence.is_none() {
            let fault = Fault::error(*span, format!("{} has no precedence", shown(text)));
            faults.push(fault.help(format!(
                "give it one with a line such as {}",
                shown(&format!("%right {text}"))
            )));
        }
    }
    levels
}
