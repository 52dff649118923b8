//! The longest match of some of the patterns, in linear time over a whole text.
//!
//! Longest match is quadratic if many scans run far and fail. With the tokens `/` and `*` and a
//! pattern for comments, each `/` of `/* /* /* ...` reads to the end of the text in search of `*/`.
//! So a failed scan notes its state at each multiple of 32 bytes that it crossed, as a *dead end*. The
//! automaton is deterministic, so a later scan that is in the same state at the same place must
//! fail too:
//!
//! ```text
//! scan from 0    reads to the end, notes its states at 32, 64, ..., and gives `/`
//! scan from 3    is in the noted state at 32, stops there, and gives `/`
//! ```
//!
//! A scan may also have failed because it did not want what it found, such as a soft token. So a
//! dead end lists the matches that lie beyond it, and stops only a scan that wants none of them.

use std::collections::HashMap;

use attrgram_format::tables::{Lexeme, Lexer};

use super::Scanner;

/// Dead ends are noted this many bytes apart.
const BLOCK: usize = 32;
/// A scan that crossed fewer in vain, as to the end of a line, costs less to repeat than to note.
const MIN_CROSSINGS: usize = 4;

#[derive(Default)]
pub(super) struct DeadEnds {
    /// By a position and a state: all that the automaton accepts from there on.
    known: HashMap<(u32, u32), Box<[u32]>>,
    /// None lies past this position.
    pub last: usize,
}

/// What a scan has read since its last match.
#[derive(Default)]
struct Tail {
    /// A position and a state for each block that it entered.
    crossings: Vec<(u32, u32)>,
    /// Each thing that the automaton accepted and the scan did not want, with its last position.
    refused: Vec<(u32, u32)>,
}

impl Tail {
    fn refuse(&mut self, accepted: u32, position: u32) {
        // Only what lies at or past a crossing is noted.
        if self.crossings.is_empty() {
            return;
        }
        match self.refused.iter_mut().find(|(known, _)| *known == accepted) {
            Some((_, last)) => *last = position,
            None => self.refused.push((accepted, position)),
        }
    }
}

impl DeadEnds {
    fn note(&mut self, tail: Tail) {
        if tail.crossings.len() < MIN_CROSSINGS {
            return;
        }
        for (position, state) in tail.crossings {
            let beyond = tail.refused.iter().filter(|&&(_, last)| last >= position);
            self.known.insert((position, state), beyond.map(|&(accepted, _)| accepted).collect());
            self.last = self.last.max(position as usize);
        }
    }
}

/// The patterns behind an entry of the automaton's first column, the winner of a tie first.
pub(super) fn patterns(lexer: &Lexer, accepted: u32) -> impl Iterator<Item = usize> {
    let lexeme = accepted as usize - 1;
    let (lone, contest) = match &lexer.lexemes[lexeme] {
        Lexeme::Contest(patterns) => (None, &patterns[..]),
        _ => (Some(lexeme), &[][..]),
    };
    lone.into_iter().chain(contest.iter().copied())
}

impl Scanner<'_> {
    /// What the automaton accepts at the longest match of a wanted pattern, and where that ends.
    pub(super) fn longest_match(
        &mut self,
        start: usize,
        is_wanted: &mut dyn FnMut(usize) -> bool,
    ) -> Option<(u32, usize)> {
        let lexer = self.lexer;
        // Most runs of characters accept one thing throughout, and asking the parser takes time.
        let mut last_answer = (0, false);
        let mut wants = |accepted: u32| {
            if last_answer.0 != accepted {
                last_answer = (accepted, patterns(lexer, accepted).any(&mut *is_wanted));
            }
            last_answer.1
        };
        let mut state = 0;
        let mut position = start;
        let mut longest = None;
        let mut tail = Tail::default();
        while position < self.length {
            let (column, after) = self.column_at(position);
            state = lexer.entries[(state + column) as usize];
            if state == 0 {
                break;
            }
            let is_crossing = after / BLOCK != position / BLOCK;
            position = after;
            let accepted = lexer.entries[state as usize];
            if accepted != 0 && wants(accepted) {
                longest = Some((accepted, position));
                tail.crossings.clear();
                tail.refused.clear();
                continue;
            }
            let here = (position as u32, state);
            if is_crossing {
                if let Some(beyond) = self.dead_ends.known.get(&here)
                    && !beyond.iter().any(|&accepted| wants(accepted))
                {
                    beyond.iter().for_each(|&accepted| tail.refuse(accepted, here.0));
                    break;
                }
                tail.crossings.push(here);
            }
            if accepted != 0 {
                tail.refuse(accepted, here.0);
            } else if position == self.length && !self.cut_short.contains(&start) {
                self.cut_short.push(start);
            }
        }
        self.dead_ends.note(tail);
        longest
    }
}
