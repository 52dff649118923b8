//! Signs that stand in for `|` and for ε, as they come out of slides and PDF files.

use std::collections::HashSet;

use attrgram_textbook::spelling;

use super::faults::Faults;
use super::lines::Written;
use super::names::{EMPTY_NAMES, Names};
use super::words::{Placed, Word};

const BARS: [&str; 5] = ["∣", "│", "｜", "¦", "ǀ"];
/// Words that some mean as ε, and others as a terminal.
const MAYBE_EMPTY: [&str; 9] =
    ["empty", "lambda", "∅", "Ø", "ϕ", "φ", "<empty>", "<epsilon>", "<null>"];
/// A stand-in for ε is itself among the alternatives of its own kind, as in `C -> $ | € | £`.
const KINDS: [&str; 3] = ["€$£¥₹¢", "∈∊∉∋⊂⊆⊃⊇", "ЄєԑАаЕеЖжДдІі"];

/// Takes a sign that looks like `|` for it, unless the text has the real one too.
pub fn settle_bars(words: &mut [Placed], faults: &mut Faults) {
    let has_bar = words.iter().any(|(word, _)| *word == Word::Bar);
    let mut told = HashSet::new();
    for (word, span) in words.iter_mut().skip_while(|(word, _)| *word != Word::Arrow) {
        let Some(sign) = word.bare().filter(|sign| BARS.contains(sign)) else { continue };
        if !has_bar {
            *word = Word::Bar;
        }
        if told.insert(sign) {
            let taken = if has_bar { "a terminal" } else { "the bar between alternatives" };
            faults.warning(*span, format!("`{sign}` only looks like `|`, and is taken for {taken}; write `|` between alternatives, or `\"{sign}\"` for a terminal"));
        }
    }
}

/// Takes a stand-in for ε that is a whole right side for ε, unless the grammar plainly has it as a
/// terminal.
pub fn settle_empties(rules: &mut [Written], names: &Names, faults: &mut Faults) {
    let longer = rules.iter().filter(|rule| rule.right.len() > 1).flat_map(|rule| &rule.right);
    let among_others: HashSet<&str> = longer.filter_map(|(word, _)| word.bare()).collect();
    let lone_words: HashSet<(Option<&str>, &str)> =
        rules.iter().filter_map(|rule| Some((rule.left.0.name(), lone_word(rule)?))).collect();
    let mut told = HashSet::new();
    for rule in rules {
        let Some(word) = lone_word(rule).filter(|word| !names.is_nonterminal(word)) else {
            continue;
        };
        let has_kin = || {
            let kind = KINDS.iter().find(|kind| kind.contains(word)).unwrap_or(&"");
            let mut others = kind.split_inclusive(|_| true).filter(|other| *other != word);
            others.any(|other| lone_words.contains(&(rule.left.0.name(), other)))
        };
        let is_stand_in = spelling::is_epsilon_alone(word);
        let span = rule.right[0].1;
        if EMPTY_NAMES.contains(&word) {
            rule.right[0].0 = Word::Empty;
        } else if is_stand_in && has_kin() {
            continue;
        } else if is_stand_in && !among_others.contains(word) {
            rule.right[0].0 = Word::Empty;
            if told.insert(word) {
                faults.warning(span, format!("`{word}` is taken for ε, the empty string; write `ε` to say so, or `\"{word}\"` for a terminal"));
            }
        } else if (is_stand_in || MAYBE_EMPTY.contains(&word)) && told.insert(word) {
            faults.warning(span, format!("`{word}` is taken for a terminal; write `ε` for the empty string, or `\"{word}\"` for the terminal"));
        }
    }
}

fn lone_word<'a>(rule: &Written<'a>) -> Option<&'a str> {
    if let [(word, _)] = &rule.right[..] { word.bare() } else { None }
}
