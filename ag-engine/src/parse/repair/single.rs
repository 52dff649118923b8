//! The edits of one token, in the order of how likely they are to be what was meant.

use attrgram_format::tables::ERROR;

use super::search::{Point, Search};
use super::{Edit, Repairer};
use crate::scan::Token;

/// The likeliest first. What the user wrote is kept if it can be, and a name or a number is put in
/// before an operator, since it makes up no value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Guess {
    Misspelling,
    LostCloser,
    LostPattern,
    StrayLiteral,
    LostSign,
    LostWord,
    StrayPattern,
    WrongCloser,
    WrongToken,
}

/// They sort in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Single {
    /// It drops something that fitted, or makes up much.
    is_rough: bool,
    guess: Guess,
    /// Tokens are mostly lost at the end of a line.
    is_within_line: bool,
    /// How many tokens it is before the error.
    distance: usize,
    skips: bool,
    inserts: Option<usize>,
}

impl Single {
    pub fn is_gentle(&self) -> bool {
        !self.is_rough
    }
}

impl Search<'_, '_> {
    /// The edits at some of the points, in order.
    pub(super) fn singles(&mut self, is_wanted: impl Fn(usize) -> bool) -> Vec<Single> {
        let repairer = &mut *self.repairer;
        let insertions = repairer.insertions();
        let mut singles = Vec::new();
        for (index, point) in self.points.iter().enumerate().filter(|&(index, _)| is_wanted(index))
        {
            let distance = self.points.len() - 1 - index;
            let is_within_line = !repairer.is_at_line_end(point.cursor, point.next);
            let mut add = |guess, skips: bool, inserts| {
                let drops_fitting = skips && distance > 0 && guess != Guess::Misspelling;
                let is_rough = drops_fitting || guess > Guess::LostSign;
                let is_within_line = is_within_line || skips;
                singles.push(Single { is_rough, guess, is_within_line, distance, skips, inserts });
            };
            let found = point.next;
            let is_layout = repairer.is_layout(found.terminal);
            if !is_layout || Some(found.terminal) == repairer.tables.lexer.rules.indent {
                let is_pattern = !found.is_fault() && repairer.literal(found.terminal).is_none();
                add(if is_pattern { Guess::StrayPattern } else { Guess::StrayLiteral }, true, None);
            }
            let top = repairer.context.stack.top_of(&point.trial) as usize;
            for &(terminal, guess) in &insertions {
                if repairer.tables.entries[top + terminal] == ERROR {
                    continue;
                }
                add(guess, false, Some(terminal));
                if !is_layout && terminal != found.terminal {
                    add(repairer.replacement(found, terminal, guess), true, Some(terminal));
                }
            }
            repairer.steps += insertions.len() / 8;
        }
        singles.sort_unstable();
        singles
    }

    pub(super) fn try_singles(&mut self, singles: &[Single]) {
        for single in singles {
            if self.is_over() {
                return;
            }
            let Point { at, trial, cursor, .. } =
                &self.points[self.points.len() - 1 - single.distance];
            let mut trial = trial.clone();
            let mut edit = Edit::new(*at, *cursor);
            if single.skips {
                self.repairer.skip(&trial, &mut edit);
            }
            if single.inserts.is_none_or(|own| self.repairer.insert(&mut trial, &mut edit, own)) {
                self.consider(&edit, trial, 1);
            }
        }
    }
}

impl Repairer<'_> {
    /// The terminals that may be put in alone. `%indent` and `%dedent` come only in pairs.
    fn insertions(&self) -> Vec<(usize, Guess)> {
        let rules = &self.tables.lexer.rules;
        let excluded = [rules.indent, rules.dedent, self.parser.error_terminal()];
        let terminals = (0..self.tables.end()).filter(|&own| !excluded.contains(&Some(own)));
        let guess = |terminal| match self.literal(terminal) {
            None => Guess::LostPattern,
            Some("," | ";") => Guess::LostCloser,
            Some(_) if self.parser.items().closes(terminal) => Guess::LostCloser,
            Some(text) if text.starts_with(|c: char| !c.is_alphabetic()) => Guess::LostSign,
            Some(_) => Guess::LostWord,
        };
        let mut insertions = Vec::from_iter(terminals.map(|terminal| (terminal, guess(terminal))));
        // Two statements on one line are rare.
        for (terminal, guess) in &mut insertions {
            if Some(*terminal) == rules.newline {
                *guess = Guess::LostWord;
            }
        }
        insertions
    }

    fn replacement(&self, found: Token, terminal: usize, if_inserted: Guess) -> Guess {
        let typed = &self.text[found.span().range()];
        let is_name = self.literal(found.terminal).is_none();
        match self.literal(terminal) {
            Some(word) if is_name && is_misspelling(typed, word) => Guess::Misspelling,
            _ if if_inserted == Guess::LostCloser => Guess::WrongCloser,
            _ => Guess::WrongToken,
        }
    }
}

/// Whether two words differ in their case, in one letter, or in the order of two neighbours.
fn is_misspelling(typed: &str, word: &str) -> bool {
    if typed.eq_ignore_ascii_case(word) {
        return true;
    }
    let (typed, word) = (typed.as_bytes(), word.as_bytes());
    let start = typed.iter().zip(word).take_while(|(a, b)| a == b).count();
    let (typed_rest, word_rest) = (&typed[start..], &word[start..]);
    let ends = typed_rest.iter().rev().zip(word_rest.iter().rev());
    let end = ends.take_while(|(a, b)| a == b).count();
    match (&typed_rest[..typed_rest.len() - end], &word_rest[..word_rest.len() - end]) {
        ([a, b], [c, d]) => (a, b) == (d, c),
        // Any short name is one letter from a short word.
        ([] | [_], [] | [_]) => word.len() > 2 && typed.len() > 2,
        _ => false,
    }
}
