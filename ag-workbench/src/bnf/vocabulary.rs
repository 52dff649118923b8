//! The names that a text uses, before its rules are found, and the names that any grammar may use.

use std::collections::HashSet;

use attrgram_textbook::spelling;

use super::words::{Placed, Word};

/// Short words that are common as terminals, and so are not letters written together.
const USUAL: [&str; 62] = [
    "id", "if", "fi", "do", "od", "of", "or", "to", "in", "an", "op", "eq", "ne", "lt", "gt", "le",
    "ge", "num", "int", "str", "lit", "not", "and", "xor", "end", "for", "var", "val", "let",
    "def", "fun", "new", "nil", "add", "sub", "mul", "div", "mod", "dot", "eof", "the", "then",
    "else", "case", "bool", "char", "real", "true", "null", "name", "read", "false", "float",
    "while", "begin", "const", "digit", "ident", "other", "letter", "number", "string",
];

/// Whether a word is a common name for a terminal, in any letter case.
pub fn is_usual(word: &str) -> bool {
    USUAL.iter().any(|usual| usual.eq_ignore_ascii_case(word))
}

/// `E` for `E1`, `E_1` or `E₁`.
pub fn unsubscripted(name: &str) -> &str {
    name.trim_end_matches(spelling::is_subscript)
}

/// The words of a text's rules, comments aside.
pub struct Vocabulary<'a> {
    /// What stands before an arrow.
    pub nonterminals: HashSet<&'a str>,
    /// Every name and sign, from the first rule on.
    pub symbols: HashSet<&'a str>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(words: &[Placed<'a>]) -> Self {
        let lefts = words.windows(2).filter(|pair| pair[1].0 == Word::Arrow);
        let nonterminals: HashSet<_> = lefts.filter_map(|pair| pair[0].0.name()).collect();
        let in_rules = words.iter().skip_while(|(word, _)| *word != Word::Arrow);
        let mut symbols: HashSet<_> = in_rules.filter_map(|(word, _)| word.bare()).collect();
        symbols.extend(&nonterminals);
        Vocabulary { nonterminals, symbols }
    }

    pub fn is_nonterminal(&self, word: &Word) -> bool {
        word.name().is_some_and(|name| self.nonterminals.contains(name))
    }

    /// Whether a name is a nonterminal, with or without a subscript.
    pub fn is_occurrence(&self, name: &str) -> bool {
        self.nonterminals.contains(name) || self.nonterminals.contains(unsubscripted(name))
    }
}
