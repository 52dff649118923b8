//! What the tables do not say, worked out from them at the first syntax error: the items of each
//! state, and the shortest sentence and the FIRST set of each symbol. A symbol is its column.

use std::collections::HashSet;

use attrgram_format::tables::{ACCEPT, ERROR, REDUCE, Tables};

use crate::schema::{Kind, Schema};

/// The length of the shortest sentence of a symbol that has none.
pub(super) const ENDLESS: usize = usize::MAX / 2;
/// What `%error` counts as, so that a sentence has it only if there is no other.
const ERROR_LENGTH: usize = 1 << 10;

/// A rule of which `dot` symbols are on the stack.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Item {
    pub rule: usize,
    pub dot: usize,
}

pub(super) struct Items {
    /// The start symbol.
    pub start: usize,
    width: usize,
    /// By symbol: whether it is a terminal that ends a rule which a terminal starts, as `)` does.
    closers: Vec<bool>,
    /// By the number of a state: those of its items that have begun.
    kernels: Vec<Vec<Item>>,
    /// By symbol: how many tokens its shortest sentence has.
    lengths: Vec<usize>,
    /// By nonterminal: the rule with which that sentence is derived.
    shortest_rules: Vec<usize>,
    /// By symbol: the terminals that can start it, 64 to a word.
    first: Vec<Vec<u64>>,
}

impl Items {
    pub fn new(tables: &Tables, schema: &Schema) -> Items {
        let (lengths, shortest_rules) = shortest_sentences(tables, schema);
        let accepts = |state: u32| tables.entries[state as usize + tables.end()] == ACCEPT;
        let mut nonterminals = tables.end() + 1..tables.width();
        let start = nonterminals.find(|&symbol| accepts(tables.entries[symbol]));
        Items {
            start: start.expect("the first state goes to one that accepts"),
            closers: closers(tables),
            width: tables.width(),
            kernels: kernels(tables),
            first: first_sets(tables, &lengths),
            lengths,
            shortest_rules,
        }
    }

    pub fn kernel(&self, state: u32) -> &[Item] {
        &self.kernels[state as usize / self.width]
    }

    /// The symbol on which the parser comes to a state.
    pub fn symbol_of(&self, tables: &Tables, state: u32) -> Option<usize> {
        let item = self.kernel(state).first()?;
        Some(tables.rules[item.rule].symbols[item.dot - 1])
    }

    pub fn closes(&self, terminal: usize) -> bool {
        self.closers[terminal]
    }

    /// The rule with which a nonterminal derives its shortest sentence.
    pub fn shortest_rule(&self, nonterminal: usize) -> usize {
        self.shortest_rules[nonterminal]
    }

    pub fn can_start(&self, symbol: usize, terminal: usize) -> bool {
        self.first[symbol][terminal / 64] >> (terminal % 64) & 1 != 0
    }

    /// How many tokens the shortest sentence of these symbols has.
    pub fn length(&self, symbols: &[usize]) -> usize {
        total(&self.lengths, symbols)
    }

    /// The terminals of that sentence, which must exist.
    pub fn sentence(&self, tables: &Tables, symbols: &[usize]) -> impl Iterator<Item = usize> {
        let mut pending = Vec::from_iter(symbols.iter().rev().copied());
        std::iter::from_fn(move || {
            loop {
                let symbol = pending.pop()?;
                if symbol < tables.end() {
                    return Some(symbol);
                }
                if self.lengths[symbol] > 0 {
                    pending.extend(tables.rules[self.shortest_rules[symbol]].symbols.iter().rev());
                }
            }
        })
    }
}

fn total(lengths: &[usize], symbols: &[usize]) -> usize {
    symbols.iter().fold(0, |sum, &symbol| (sum + lengths[symbol]).min(ENDLESS))
}

fn closers(tables: &Tables) -> Vec<bool> {
    let mut closers = vec![false; tables.width()];
    for rule in &tables.rules {
        if let [first, .., last] = *rule.symbols {
            closers[last] |= first.max(last) < tables.end();
        }
    }
    closers
}

/// Follows each rule from each state that can go on after its left side.
fn kernels(tables: &Tables) -> Vec<Vec<Item>> {
    let width = tables.width();
    let mut kernels = vec![Vec::new(); tables.entries.len() / width];
    let mut seen = HashSet::new();
    for row in tables.entries.chunks(width) {
        for (number, rule) in tables.rules.iter().enumerate() {
            if row[rule.goto_column] == ERROR {
                continue;
            }
            let mut row = row;
            for (index, &symbol) in rule.symbols.iter().enumerate() {
                let state = row[symbol];
                let item = Item { rule: number, dot: index + 1 };
                // Precedence may have taken the shift away.
                if state == ERROR || state >= REDUCE || !seen.insert((state, item)) {
                    break;
                }
                kernels[state as usize / width].push(item);
                row = &tables.entries[state as usize..][..width];
            }
        }
    }
    kernels.iter_mut().for_each(|kernel| kernel.sort_unstable());
    kernels
}

/// Of two that are equally short it takes the one with pattern tokens, which make up no value when
/// a repair puts them in, and of those the one with the earlier tokens.
fn shortest_sentences(tables: &Tables, schema: &Schema) -> (Vec<usize>, Vec<usize>) {
    let mut lengths = vec![ENDLESS; tables.width()];
    let mut penalties = vec![0; tables.width()];
    for (terminal, &symbol) in tables.terminals.iter().enumerate() {
        let kind = schema.symbols[symbol].kind;
        lengths[terminal] = if kind == Kind::Error { ERROR_LENGTH } else { 1 };
        penalties[terminal] = terminal + if kind == Kind::Pattern { 0 } else { tables.end() };
    }
    let mut rules = vec![0; tables.width()];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        // Grammars are mostly written from the top down, and lengths flow up.
        for (number, rule) in tables.rules.iter().enumerate().rev() {
            let left_side = rule.goto_column;
            let cost = (total(&lengths, &rule.symbols), total(&penalties, &rule.symbols));
            if cost < (lengths[left_side], penalties[left_side]) {
                (lengths[left_side], penalties[left_side]) = cost;
                rules[left_side] = number;
                has_changed = true;
            }
        }
    }
    (lengths, rules)
}

fn first_sets(tables: &Tables, lengths: &[usize]) -> Vec<Vec<u64>> {
    let words = tables.end() / 64 + 1;
    let mut first = vec![vec![0; words]; tables.width()];
    for terminal in 0..tables.end() {
        first[terminal][terminal / 64] = 1 << (terminal % 64);
    }
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for rule in tables.rules.iter().rev() {
            for &symbol in &rule.symbols {
                // A left-recursive rule adds nothing here.
                if let Ok([from, to]) = first.get_disjoint_mut([symbol, rule.goto_column]) {
                    for (from, to) in from.iter().zip(to) {
                        has_changed |= from & !*to != 0;
                        *to |= from;
                    }
                }
                if lengths[symbol] > 0 {
                    break;
                }
            }
        }
    }
    first
}
