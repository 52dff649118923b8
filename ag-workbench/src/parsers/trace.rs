//! The steps of a parse, as the rows of a table.

use attrgram_syntax::lr::Sym;

use crate::grammar::Grammar;

/// How much of a stack or an input a row shows, so that the table grows only with the steps.
pub const WINDOW: usize = 24;

/// Records nothing unless it has a grammar.
#[derive(Default)]
pub struct Trace<'a> {
    grammar: Option<&'a Grammar>,
    /// The head first.
    pub rows: Vec<Vec<String>>,
}

impl<'a> Trace<'a> {
    pub fn of(grammar: &'a Grammar) -> Self {
        Trace { grammar: Some(grammar), rows: vec![] }
    }

    pub fn head(&mut self, titles: &[&str]) {
        self.rows.push(titles.iter().map(|title| title.to_string()).collect());
    }

    pub fn row(&mut self, cells: impl FnOnce(&Grammar) -> Vec<String>) {
        self.rows.extend(self.grammar.map(cells));
    }
}

/// The first of some words, and `…` for any more.
pub fn window(words: impl Iterator<Item = impl ToString>) -> Vec<String> {
    let mut shown: Vec<_> = words.take(WINDOW + 1).map(|word| word.to_string()).collect();
    shown.iter_mut().skip(WINDOW).for_each(|last| *last = "…".into());
    shown
}

/// Symbols from the left, as the input and the stack of a top-down parser are written.
pub fn leading(grammar: &Grammar, symbols: impl Iterator<Item = Sym>) -> String {
    window(symbols.map(|symbol| grammar.name(symbol))).join(" ")
}

pub fn remaining(grammar: &Grammar, input: &[usize]) -> String {
    leading(grammar, input.iter().map(|&terminal| Sym::Terminal(terminal)))
}
