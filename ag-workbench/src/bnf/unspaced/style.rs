//! Judges from the rest of a grammar whether a word is one terminal or several symbols.

use std::collections::HashSet;

use attrgram_textbook::spelling::{self, Part};

use crate::bnf::lines::Written;
use crate::bnf::names::Names;
use crate::bnf::vocabulary::is_usual;
use crate::bnf::words::Word;

/// The letters that exercises take their terminals from.
const EXERCISE_LETTERS: &str = "abcdxyz";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// One terminal.
    Whole,
    /// One terminal, with a warning.
    Doubted,
    /// Several symbols, with a warning.
    Guessed,
    /// Several symbols.
    Cut,
}

/// What the whole grammar shows of how it is written.
pub struct Style<'n, 'a> {
    names: &'n Names<'a>,
    /// Each nonterminal is one capital, perhaps with primes.
    has_capitals: bool,
    /// Some word is plainly a nonterminal and more.
    is_unspaced: bool,
    /// Some terminal is a usual word.
    has_words: bool,
    /// Every longer terminal could be spelt with `letters`.
    has_only_letters: bool,
    /// The terminals of one letter or digit.
    letters: HashSet<char>,
    /// Those of them that stand next to another name, so that they are parts of strings.
    strung: HashSet<char>,
    /// Some digit is strung, other than where it might be a subscript.
    has_digits: bool,
}

impl<'n, 'a> Style<'n, 'a> {
    pub fn new(rules: &[Written<'a>], names: &'n Names<'a>) -> Self {
        let mut style = Style {
            names,
            has_capitals: rules.iter().all(|rule| rule.left.0.name().is_some_and(is_capital)),
            is_unspaced: false,
            has_words: false,
            has_only_letters: false,
            letters: HashSet::new(),
            strung: HashSet::new(),
            has_digits: false,
        };
        let mut longer = vec![];
        for Written { right, .. } in rules {
            for (index, (word, _)) in right.iter().enumerate() {
                let neighbours = [index.wrapping_sub(1), index + 1].map(|at| right.get(at));
                let is_strung = neighbours.iter().flatten().any(|(word, _)| word.name().is_some());
                match (word, style.unknown(word)) {
                    (Word::Quoted(text), _) => style.has_words |= is_usual(text),
                    (_, Some(name)) => longer.extend(style.note(name, is_strung)),
                    _ => {}
                }
            }
        }
        let is_spelt = |word: &&str| word.chars().all(|c| style.letters.contains(&c));
        style.has_only_letters =
            style.has_capitals && !style.has_words && longer.iter().all(is_spelt);
        style
    }

    /// Learns from a word, and gives it back if it is a longer terminal.
    fn note(&mut self, word: &'a str, is_strung: bool) -> Option<&'a str> {
        if let Some(letter) = only_char(word) {
            self.letters.insert(letter);
            self.strung.extend(is_strung.then_some(letter));
            self.has_digits |= is_strung && letter.is_ascii_digit();
            return None;
        }
        // `01` is no number.
        self.has_digits |= word.starts_with('0') && word.chars().all(|c| c.is_ascii_digit());
        if is_keyword(word) {
            self.has_words = true;
            return Some(word);
        }
        if spelling::cut(word, |name| self.names.is_nonterminal(name)).is_none() {
            return Some(word);
        }
        self.is_unspaced = true;
        self.has_digits |= word.starts_with(|c: char| c.is_ascii_digit());
        for run in runs(&self.parts(word)?) {
            self.has_words |= is_usual(run);
            let letters = run.chars().filter(|_| !is_usual(run));
            self.letters.extend(letters.clone());
            self.strung.extend(letters);
        }
        None
    }

    /// A bare name that has no rules.
    pub fn unknown(&self, word: &Word<'a>) -> Option<&'a str> {
        match *word {
            Word::Name(name) if !self.names.is_nonterminal(name) => Some(name),
            _ => None,
        }
    }

    fn parts(&self, word: &'a str) -> Option<Vec<Part<'a>>> {
        spelling::parts(word, |name| self.names.is_nonterminal(name))
    }

    /// How a word is read, and the symbols that it is if it is cut.
    pub fn read(&self, word: &'a str, is_alone: bool) -> (Reading, Vec<&'a str>) {
        if only_char(word).is_some() {
            return (Reading::Whole, vec![]);
        }
        if word.chars().all(|c| c.is_lowercase() || c.is_ascii_digit()) {
            return (self.read_letters(word), characters(word).collect());
        }
        let parts = self.parts(word).filter(|parts| runs(parts).count() < parts.len());
        let Some(parts) = parts else {
            let symbols = spelling::cut(word, is_capital).unwrap_or_default();
            return (self.read_undefined(word, &symbols), symbols);
        };
        let symbols = parts.iter().flat_map(|part| match *part {
            Part::Run(run) if !is_usual(run) => characters(run).collect(),
            Part::Run(whole) | Part::Nonterminal(whole) => vec![whole],
        });
        (self.read_mixed(word, &parts, is_alone), symbols.collect())
    }

    /// A word such as `ab` or `01`.
    fn read_letters(&self, word: &str) -> Reading {
        let length = word.chars().count();
        let count = |set: &HashSet<char>| word.chars().filter(|c| set.contains(c)).count();
        let is_spelt = count(&self.letters) == length;
        let strung = count(&self.strung);
        let is_likely = self.is_in_alphabet(word) || 2 * strung >= length;
        let is_number = word.chars().all(|c| c.is_ascii_digit()) && !word.starts_with('0');
        if is_number && !self.has_digits && !self.is_unspaced {
            Reading::Whole
        } else if is_usual(word) {
            if self.is_unspaced && is_spelt { Reading::Doubted } else { Reading::Whole }
        } else if self.is_unspaced {
            match (is_likely || length == 2, self.has_words) {
                _ if self.is_in_alphabet(word) => Reading::Cut,
                (true, false) => Reading::Guessed,
                (false, true) => Reading::Whole,
                _ => Reading::Doubted,
            }
        } else if strung > 0 && self.has_only_letters {
            Reading::Guessed
        } else if strung > 0 && is_spelt || is_likely && self.has_capitals && !self.has_words {
            Reading::Doubted
        } else {
            Reading::Whole
        }
    }

    /// A word with a nonterminal in it, such as `aS`, `abcS` or `Name`.
    fn read_mixed(&self, word: &str, parts: &[Part], is_alone: bool) -> Reading {
        // What is left whole and has such pieces is refused later, with advice.
        let pieces = self.names.pieces(word);
        let is_long = |piece: &&str| self.names.is_nonterminal(piece) && !is_capital(piece);
        let is_digits = |run: &str| run.chars().all(|c| c.is_ascii_digit());
        let is_subscripted =
            matches!(parts, [Part::Nonterminal(_), Part::Run(run)] if is_digits(run));
        if pieces.iter().flatten().any(is_long) || is_subscripted && !is_alone {
            return Reading::Whole;
        }
        if spelling::cut(word, |name| self.names.is_nonterminal(name)).is_some() {
            let may_be_subscript = !self.has_digits && runs(parts).any(is_digits);
            let is_plain = self.has_capitals && !is_keyword(word) && !may_be_subscript;
            return if is_plain { Reading::Cut } else { Reading::Guessed };
        }
        let is_letters = runs(parts).all(|run| self.is_in_alphabet(run) && !is_usual(run));
        let is_known = runs(parts).all(|run| self.is_in_alphabet(run) || is_usual(run));
        let starts_small = matches!(parts, [Part::Run(_), ..]);
        if !self.has_capitals || is_keyword(word) {
            Reading::Whole
        } else if self.is_unspaced && is_known {
            Reading::Cut
        } else if is_letters || self.is_unspaced && starts_small {
            Reading::Guessed
        } else if pieces.is_none() && (is_known || starts_small || self.is_unspaced) {
            Reading::Doubted
        } else {
            Reading::Whole
        }
    }

    /// A word with a capital that has no rules, which would be these symbols if it had.
    fn read_undefined(&self, word: &str, symbols: &[&str]) -> Reading {
        let is_short = symbols.len() <= 3;
        let has_nonterminal = symbols.iter().any(|symbol| self.names.is_nonterminal(symbol));
        let starts_small = !word.starts_with(char::is_uppercase);
        let is_likely = self.is_unspaced && is_short
            || !self.has_words && (starts_small || has_nonterminal && is_short);
        let is_doubted = self.has_capitals && !symbols.is_empty() && !is_keyword(word) && is_likely;
        if is_doubted { Reading::Doubted } else { Reading::Whole }
    }

    fn is_in_alphabet(&self, word: &str) -> bool {
        word.chars().all(|c| {
            self.letters.contains(&c)
                || EXERCISE_LETTERS.contains(c)
                || self.has_digits && c.is_ascii_digit()
        })
    }
}

/// Whether a word is a usual one, written as `else`, `Else` or `ELSE`. `iF` is two symbols.
fn is_keyword(word: &str) -> bool {
    is_usual(word) && (word.starts_with(char::is_uppercase) || !word.contains(char::is_uppercase))
}

/// Whether a name is one capital, perhaps with primes and a subscript.
fn is_capital(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && spelling::nonterminal_at(name, |_| true) == Some(name)
}

fn only_char(word: &str) -> Option<char> {
    word.parse().ok()
}

fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

fn runs<'a>(parts: &[Part<'a>]) -> impl Iterator<Item = &'a str> {
    parts.iter().filter_map(|part| if let Part::Run(run) = *part { Some(run) } else { None })
}
