//! Patterns, and the finished automaton.

use super::alphabet::class_in;

/// The text that a token matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Exactly this text.
    Literal(String),
    /// This text in any letter case, as under `(?i)`.
    Caseless(String),
    /// A regular expression in the syntax of the `regex` crate. It takes its longest match, unless
    /// it has a lazy repeat: then it takes the match that that crate would.
    Regex(String),
}

/// The most states that an automaton may have before it is minimised.
pub const MAX_STATES: usize = 10_000;

/// A minimal automaton over classes of characters. State 0 starts and is never entered again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dfa {
    /// Sorted pairs of a first code point and the class from there on. They cover `0..=0x10FFFF`.
    pub classes: Vec<(u32, usize)>,
    /// The number of classes.
    pub class_count: usize,
    /// By state, then by class. `None` where reading on can lead to no match.
    pub next: Vec<Vec<Option<usize>>>,
    /// For each state, the pattern that wins if the token ends there. The numbers after the last
    /// pattern's stand for the `contests`.
    pub accepts: Vec<Option<usize>>,
    /// Lists of patterns that match one text, in order, of which some may step aside. Of the
    /// others only the first is listed.
    pub contests: Vec<Vec<usize>>,
    /// For each pattern that can never win, the one that wins on its example.
    pub beaten_by: Vec<Option<usize>>,
    /// For each pattern, a short and readable text on which it wins, or else one that it matches.
    pub examples: Vec<String>,
}

impl Dfa {
    /// The class of a character.
    pub fn class_of(&self, c: char) -> usize {
        class_in(&self.classes, c)
    }

    /// The winning pattern and the length in bytes of the longest token at the start of `text`.
    pub fn longest(&self, text: &str) -> Option<(usize, usize)> {
        let mut state = 0;
        let mut longest = None;
        for (offset, c) in text.char_indices() {
            let Some(next) = self.next[state][self.class_of(c)] else { break };
            state = next;
            if let Some(pattern) = self.accepts[state] {
                longest = Some((pattern, offset + c.len_utf8()));
            }
        }
        longest
    }
}
