//! Cuts the words that are symbols written without blanks.
//!
//! A word with a nonterminal in it, such as `aSb`, speaks for itself. Whether `ab` is one terminal
//! or two depends on the rest of the grammar:
//!
//! ```text
//! S -> aSb | ab        two: the grammar has no blanks
//! S -> a S b | ab      two, with a warning: the grammar has nothing but letters
//! S -> a S b | ab | id one, with a warning: the grammar has words too
//! S -> i S d | id      one: `id` is a usual word
//! ```

mod style;

use std::collections::HashMap;

use attrgram_engine::Span;
use attrgram_textbook::spelling;

use super::faults::Faults;
use super::lines::Written;
use super::names::Names;
use super::words::{Placed, Word};
use style::{Reading, Style};

pub fn cut<'a>(rules: &mut [Written<'a>], names: &Names<'a>, faults: &mut Faults) {
    let style = Style::new(rules, names);
    let mut readings = HashMap::new();
    for rule in rules {
        let is_alone = rule.right.len() == 1;
        for (word, span) in std::mem::take(&mut rule.right) {
            let Some(name) = style.unknown(&word) else {
                rule.right.push((word, span));
                continue;
            };
            let (reading, symbols) = readings.entry((name, is_alone)).or_insert_with(|| {
                let (reading, symbols) = style.read(name, is_alone);
                if let Some(message) = warning(name, reading, &symbols, names) {
                    faults.warning(span, message);
                }
                (reading, symbols)
            });
            match reading {
                Reading::Whole | Reading::Doubted => rule.right.push((word, span)),
                Reading::Guessed | Reading::Cut => rule.right.extend(placed(symbols, span)),
            }
        }
    }
}

fn placed<'a>(symbols: &[&'a str], whole: Span) -> Vec<Placed<'a>> {
    let mut end = whole.start;
    let place = |&symbol: &&'a str| {
        let word = if spelling::is_epsilon(symbol) { Word::Empty } else { Word::Name(symbol) };
        end += symbol.len();
        (word, Span::new(end - symbol.len(), end))
    };
    symbols.iter().map(place).collect()
}

fn warning(word: &str, reading: Reading, symbols: &[&str], names: &Names) -> Option<String> {
    let spaced = symbols.join(" ");
    let lacks_rules =
        |symbol: &&&str| symbol.starts_with(char::is_uppercase) && !names.is_nonterminal(symbol);
    match (reading, symbols.iter().find(lacks_rules)) {
        (Reading::Whole | Reading::Cut, _) => None,
        (Reading::Guessed, _) => Some(format!(
            "`{word}` is taken for the symbols `{spaced}`; write them with blanks to say so, or write `\"{word}\"` for one terminal"
        )),
        (Reading::Doubted, None) => Some(format!(
            "`{word}` is taken for one terminal; write `{spaced}` with blanks if it is several, or `\"{word}\"` if it is one"
        )),
        (Reading::Doubted, Some(capital)) => Some(format!(
            "`{word}` is taken for one terminal, since `{capital}` has no rules; give it some, or write `{spaced}` with blanks, or `\"{word}\"` if it is one"
        )),
    }
}
