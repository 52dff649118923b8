//! The lexer's automaton once more, for the scan that finds nearly every token.
//!
//! It has the same rows. But it has no way on from a contest, so that a scan stops at the first, and
//! a step into the inside of a string or a comment is marked as the start of a [`Run`].

use super::{Lexeme, Lexer, Run};

/// The automaton for a scan that never backs up.
pub struct PlainLexer {
    /// The bytes that are skipped whatever follows them.
    pub blank: [bool; 256],
    /// A row starts with what a scan has found if it is stuck there. Each other entry is 0, a state,
    /// or the complement of an index into `runs`.
    pub entries: Box<[i32]>,
    /// Each with the state in which the automaton stays.
    pub runs: Box<[(Run, usize)]>,
}

impl PlainLexer {
    /// Found: nothing, or what a plain scan cannot decide. A terminal is not negative.
    pub const UNDECIDED: i32 = -1;
    /// Found: text to ignore.
    pub const SKIP: i32 = -2;

    /// Derives it from the full automaton.
    pub(super) fn new(lexer: &Lexer) -> PlainLexer {
        let mut runs = Vec::new();
        let mut renamed = Vec::new();
        let wide = wide_columns(lexer);
        for state in (0..lexer.entries.len()).step_by(lexer.width) {
            let run = run_in(lexer, state, &wide);
            renamed.push(if run.is_some() { !(runs.len() as i32) } else { state as i32 });
            runs.extend(run.map(|run| (run, state)));
        }
        let mut entries = vec![0; lexer.entries.len()].into_boxed_slice();
        for (state, row) in (0..).step_by(lexer.width).zip(entries.chunks_mut(lexer.width)) {
            row[0] = match lexeme(lexer, state) {
                Some(&Lexeme::Token(terminal)) => terminal as i32,
                Some(Lexeme::Skip) => Self::SKIP,
                _ => Self::UNDECIDED,
            };
            if !is_contest(lexer, state) {
                for (entry, &next) in row[1..].iter_mut().zip(onward(lexer, state)) {
                    *entry = renamed[next as usize / lexer.width];
                }
            }
        }
        let blank = std::array::from_fn(|byte| byte < 128 && is_blank(lexer, byte));
        PlainLexer { blank, entries, runs: runs.into() }
    }
}

fn lexeme(lexer: &Lexer, state: usize) -> Option<&Lexeme> {
    (lexer.entries[state] as usize).checked_sub(1).map(|pattern| &lexer.lexemes[pattern])
}

fn is_contest(lexer: &Lexer, state: usize) -> bool {
    matches!(lexeme(lexer, state), Some(Lexeme::Contest(_)))
}

fn onward(lexer: &Lexer, state: usize) -> &[u32] {
    &lexer.entries[state + 1..state + lexer.width]
}

/// The columns that have a character outside ASCII.
fn wide_columns(lexer: &Lexer) -> Vec<u32> {
    let first = lexer.ranges.partition_point(|&(first, _)| first <= 128) - 1;
    lexer.ranges[first..].iter().map(|&(_, column)| column).collect()
}

fn run_in(lexer: &Lexer, state: usize, wide: &[u32]) -> Option<Run> {
    let stays = |column: u32| lexer.entries[state + column as usize] as usize == state;
    if state == 0 || is_contest(lexer, state) || !wide.iter().all(|&column| stays(column)) {
        return None;
    }
    Run::until(&Vec::from_iter((0..128).filter(|&byte| !stays(lexer.ascii_columns[byte as usize]))))
}

/// Whether a byte is a skip, which goes on only with characters that would begin it again.
fn is_blank(lexer: &Lexer, byte: usize) -> bool {
    let state = lexer.entries[lexer.ascii_columns[byte] as usize];
    let mut steps = onward(lexer, state as usize).iter().zip(onward(lexer, 0));
    lexeme(lexer, state as usize) == Some(&Lexeme::Skip)
        && steps.all(|(&next, &first)| next == 0 || (next == state && first == state))
}
