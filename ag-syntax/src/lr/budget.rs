//! Stops an automaton while it is being built, before its size costs time or memory.

use std::fmt;

use super::Cfg;

const MAX_STATES: usize = 30_000;
/// The most states times symbols. The runtime unpacks the table in full.
const MAX_ENTRIES: usize = 1 << 26;
/// The most words in all item sets. With n levels of expressions they grow as n³.
const MAX_WORDS: usize = 1 << 25;

/// The limit that an automaton would pass. It displays as "more than ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TooLarge {
    /// On the number of states.
    States,
    /// On the size of the table.
    Entries,
    /// On the size of the item sets.
    Items,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TooLarge::States => write!(f, "more than {MAX_STATES} states"),
            TooLarge::Entries => write!(f, "more than {MAX_ENTRIES} table entries"),
            TooLarge::Items => write!(f, "more than {} MiB of item sets", MAX_WORDS >> 17),
        }
    }
}

/// What one automaton has used so far.
pub(super) struct Budget {
    symbols: usize,
    words_per_slot: usize,
    words: usize,
}

impl Budget {
    pub fn new(cfg: &Cfg) -> Self {
        let terminals = cfg.end() + 1;
        // A slot has a set of lookaheads, and two vectors.
        let words_per_slot = terminals.div_ceil(64) + 6;
        Budget { symbols: terminals + cfg.nonterminals.len(), words_per_slot, words: 0 }
    }

    /// Counts a finished state of this size, at a time when `states` have been found.
    pub fn spend(&mut self, slots: usize, items: usize, states: usize) -> Result<(), TooLarge> {
        self.words += slots * self.words_per_slot + items * 3;
        if states > MAX_STATES {
            Err(TooLarge::States)
        } else if states.saturating_mul(self.symbols) > MAX_ENTRIES {
            Err(TooLarge::Entries)
        } else if self.words > MAX_WORDS {
            Err(TooLarge::Items)
        } else {
            Ok(())
        }
    }
}
