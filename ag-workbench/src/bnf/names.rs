//! Which names of a grammar have rules, and how its terminals are spelt.

use std::collections::{HashMap, HashSet};

use attrgram_engine::__private::printable;

use super::words::{Word, words};

/// Names that mean an empty right side where they stand alone.
pub const EMPTY_NAMES: [&str; 4] = ["epsilon", "eps", "λ", "Λ"];
/// Longer names are not tried for symbols written together.
const MAX_JOINED: usize = 32;

/// Tells the names of one grammar apart.
pub struct Names<'a> {
    pub(super) nonterminals: HashMap<&'a str, usize>,
    /// The bare names that are terminals by themselves.
    terminals: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    pub fn new(
        nonterminals: impl IntoIterator<Item = &'a str>,
        terminals: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let mut numbers = HashMap::new();
        for name in nonterminals {
            let next = numbers.len();
            numbers.entry(name).or_insert(next);
        }
        Names { nonterminals: numbers, terminals: terminals.into_iter().collect() }
    }

    pub(super) fn is_nonterminal(&self, name: &str) -> bool {
        self.nonterminals.contains_key(name)
    }

    /// The symbols that a name without rules may have been meant as, as `Term Tail` for `TermTail`.
    pub(super) fn pieces<'w>(&self, word: &'w str) -> Option<Vec<&'w str>> {
        let mut pieces = vec![];
        let mut rest = word;
        let mut has_rules = false;
        while let Some(first) = rest.chars().next().filter(|_| word.len() <= MAX_JOINED) {
            let length = if first.is_uppercase() {
                has_rules = true;
                (1..=rest.len()).rfind(|&end| {
                    rest.get(..end).is_some_and(|name| self.nonterminals.contains_key(name))
                })?
            } else {
                let run = &rest[..rest.find(char::is_uppercase).unwrap_or(rest.len())];
                // `Name` is a word, even where `N` has rules.
                (run.chars().count() < 3 && !run.contains('_') || self.terminals.contains(run))
                    .then_some(run.len())?
            };
            pieces.push(&rest[..length]);
            rest = &rest[length..];
        }
        (has_rules && pieces.len() > 1).then_some(pieces)
    }

    /// Whether a terminal would be taken for something else in any grammar with these names.
    pub(super) fn needs_quotes(&self, text: &str) -> bool {
        match &words(text)[..] {
            [(Word::Name(name), _)] => {
                *name != text
                    || self.is_nonterminal(name)
                    || EMPTY_NAMES.contains(name)
                    || self.pieces(name).is_some()
            }
            [(Word::Sign(sign), _)] => {
                *sign != text
                    || ["#", ";", "<", "⟨", "`"].contains(sign)
                    || printable(sign) != *sign
            }
            _ => true,
        }
    }

    /// A terminal, in quotes if it needs them.
    pub fn spell(&self, text: &str) -> String {
        if self.needs_quotes(text) { quoted(text) } else { text.into() }
    }
}

/// A terminal in quotes.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(&text.replace('\\', r"\\").replace('"', "\\\"")))
}

/// Whether a nonterminal's name reads back as one.
pub fn is_name(name: &str) -> bool {
    matches!(&words(name)[..], [(Word::Name(_) | Word::Angled(_), span)] if span.len() == name.len())
}
