//! Finds what a failed scan was in the middle of, for its message.

use std::collections::{HashSet, VecDeque};

use attrgram_format::tables::{Lexeme, Lexer};

use super::Scanner;
use super::dead_ends::patterns;

/// A token or a skip that begins, and does not end.
#[derive(Clone, Copy)]
pub(crate) struct Unfinished {
    /// `None` for a skip.
    pub terminal: Option<usize>,
    pub start: usize,
    /// Where the automaton was stuck.
    pub stuck: usize,
}

impl Scanner<'_> {
    /// What begins at `start`, if the automaton is stuck in the middle of it.
    pub(crate) fn unfinished(&self, start: usize) -> Option<Unfinished> {
        let entries = &*self.lexer.entries;
        let mut state = 0;
        let mut stuck = start;
        while stuck < self.length {
            let (column, after) = self.column_at(stuck);
            match entries[state + column as usize] {
                0 => break,
                next => (state, stuck) = (next as usize, after),
            }
        }
        if state == 0 || entries[state] != 0 {
            return None;
        }
        let terminal = match *nearest_match(self.lexer, state)? {
            Lexeme::Token(terminal) => Some(terminal),
            Lexeme::Skip => None,
            _ => return None,
        };
        Some(Unfinished { terminal, start, stuck })
    }

    /// Takes the starts of the scans that the end of the text cut short, up to an offset.
    pub(crate) fn take_cut_short(&mut self, up_to: usize) -> Vec<usize> {
        self.cut_short.extract_if(.., |start| *start <= up_to).collect()
    }
}

/// What would match after the fewest characters more: a breadth-first search.
fn nearest_match(lexer: &Lexer, state: usize) -> Option<&Lexeme> {
    let mut seen = HashSet::from([0, state]);
    let mut queue = VecDeque::from([state]);
    while let Some(state) = queue.pop_front() {
        let row = &lexer.entries[state..state + lexer.width];
        if row[0] != 0 {
            return patterns(lexer, row[0]).next().map(|pattern| &lexer.lexemes[pattern]);
        }
        let onward = row[1..].iter().map(|&next| next as usize);
        queue.extend(onward.filter(|&next| seen.insert(next)));
    }
    None
}
