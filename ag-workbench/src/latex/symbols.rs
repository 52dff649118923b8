//! Sets the workbench's texts as books do: nonterminals in italics, terminals in typewriter type.

use std::collections::HashSet;

use attrgram_engine::__private::{Italic, Roman, Tex, printable};
use attrgram_syntax::lr::Sym;

use super::cell::{COLUMNS, Cell, Line};
use crate::grammar::Grammar;

/// From a word to its LaTeX.
type Font = fn(&str) -> String;

/// The words of a grammar's names. A name with blanks has several.
pub struct Symbols<'a> {
    terminals: HashSet<&'a str>,
    /// Without primes at the end, so that an added `S'` is known too.
    nonterminals: HashSet<&'a str>,
}

impl<'a> Symbols<'a> {
    pub fn of(grammar: &'a Grammar) -> Self {
        let terminals = (0..=grammar.cfg.end()).map(|id| grammar.name(Sym::Terminal(id)));
        Symbols::new(terminals, &grammar.cfg.nonterminals)
    }

    pub fn new(terminals: impl Iterator<Item = &'a str>, nonterminals: &'a [String]) -> Self {
        let nonterminals = nonterminals.iter().flat_map(|name| name.split(' '));
        Symbols {
            terminals: terminals.flat_map(|name| name.split(' ')).collect(),
            nonterminals: nonterminals.map(|word| word.trim_end_matches('\'')).collect(),
        }
    }

    /// Whether a terminal's name has this character.
    pub fn has(&self, c: char) -> bool {
        self.terminals.iter().any(|word| word.contains(c))
    }

    /// Symbols, productions and prose, with blanks between them.
    pub fn set(&self, text: &str) -> Cell {
        words(text, |word| self.classify(word))
    }

    /// An item, and after a comma its lookaheads.
    pub fn item(&self, (item, lookaheads): &(String, Vec<&str>)) -> Cell {
        let mut cell = self.set(item);
        if !lookaheads.is_empty() {
            cell.push_comma();
            cell.push(Line::default());
            lookaheads.iter().for_each(|terminal| cell.append(self.set(terminal)));
        }
        cell
    }

    /// A set of terminals, in braces.
    pub fn braced(&self, members: &[&str]) -> Cell {
        let mut cell = Cell::of(r"$\{$");
        for (index, member) in members.iter().enumerate() {
            if index > 0 {
                cell.push_comma();
            }
            cell.append(self.set(member));
        }
        cell.append(Cell::of(r"$\}$"));
        cell
    }

    fn classify<'w>(&self, word: &'w str) -> (&'w str, Font) {
        // An example's trees have brackets, as in `[E -> E + id]`.
        let bare = word.trim_matches(['[', ']']);
        match word {
            _ if self.terminals.contains(word) => (word, typewriter),
            "->" => ("→", prose),
            _ if self.nonterminals.contains(word.trim_end_matches('\'')) => (word, italic),
            _ if self.terminals.contains(bare) => (word, typewriter),
            _ if self.nonterminals.contains(bare.trim_end_matches('\'')) => (word, italic),
            _ => (word, prose),
        }
    }
}

fn typewriter(word: &str) -> String {
    format!(r"\texttt{{{}}}", Tex(word))
}

fn italic(name: &str) -> String {
    format!(r"\textit{{{}}}", Italic(name))
}

fn prose(word: &str) -> String {
    Roman(word).to_string()
}

/// Sets each word as `classify` says. A word that is longer than a line is broken.
fn words<'w>(text: &'w str, classify: impl Fn(&'w str) -> (&'w str, Font)) -> Cell {
    let mut cell = Cell::default();
    for (word, font) in text.split(' ').map(classify) {
        let characters = Vec::from_iter(printable(word).chars());
        if characters.is_empty() {
            cell.push(Line::default());
        }
        for part in characters.chunks(COLUMNS) {
            let width = part.iter().map(|c| if c.is_ascii() { 1 } else { 2 }).sum();
            cell.push(Line { tex: font(&String::from_iter(part)), width });
        }
    }
    cell
}

/// A text in which nothing is a symbol.
pub fn plain(text: &str) -> Cell {
    words(text, |word| (word, prose))
}
