//! A parser stack that can try a token without being changed by it.
//!
//! Tables may reduce on a token that they then reject, and those reductions would hide other tokens
//! that could have come next. In a grammar of sums and products, take the text `1 )`:
//!
//! ```text
//! frames   trial   action on `)`
//! num              reduce: `)` may follow a number, though only inside brackets
//!          T       reduce
//!          E       error
//! ```
//!
//! After `E` only `+` or the end would be expected, though `1 * 2` is right too. So a trial pushes
//! its states onto a stack of its own, and pops the real one only by lowering an index.

use std::collections::HashMap;

use attrgram_format::tables::{ACCEPT, ERROR, REDUCE, Tables};

/// A trial notes its outcome each time that it unwinds past a multiple of this depth. Without that,
/// many errors on a deep stack would take quadratic time.
const STRIDE: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub state: u32,
    /// How many words the tree had when this was pushed.
    pub written: usize,
    /// No two pushes have the same, so it stands for all of the stack up to here.
    serial: u64,
}

pub(super) struct Stack<'a> {
    tables: &'a Tables,
    frames: Vec<Frame>,
    pushes: u64,
    /// By the serial of a frame, the state pushed onto it, and the terminal.
    outcomes: HashMap<(u64, u32, usize), bool>,
    /// The states that the current trial has pushed.
    trial: Vec<u32>,
}

impl<'a> Stack<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        let frames = vec![Frame { state: 0, written: 0, serial: 0 }];
        Stack { tables, frames, pushes: 0, outcomes: HashMap::new(), trial: Vec::new() }
    }

    pub fn top(&self) -> Frame {
        self.frames[self.frames.len() - 1]
    }

    /// How many symbols it holds.
    pub fn depth(&self) -> usize {
        self.frames.len() - 1
    }

    pub fn push(&mut self, state: u32, written: usize) {
        self.pushes += 1;
        self.frames.push(Frame { state, written, serial: self.pushes });
    }

    pub fn pop(&mut self, count: usize) {
        self.frames.truncate(self.frames.len() - count);
    }

    /// Whether `terminal` would be shifted or accepted, after any reductions.
    pub fn allows(&mut self, terminal: usize) -> bool {
        if terminal > self.tables.end() {
            return false;
        }
        let entries = &*self.tables.entries;
        let rules = &*self.tables.rules;
        let mut depth = self.depth();
        let mut state = self.top().state;
        let mut passed = Vec::new();
        self.trial.clear();
        let outcome = loop {
            let action = entries[state as usize + terminal];
            if action < REDUCE || action == ACCEPT {
                break action != ERROR;
            }
            let rule = &rules[(action - REDUCE) as usize];
            let from_trial = rule.length.min(self.trial.len());
            self.trial.truncate(self.trial.len() - from_trial);
            let depth_before = depth;
            depth -= rule.length - from_trial;
            let below = self.trial.last().copied().unwrap_or(self.frames[depth].state);
            state = entries[below as usize + rule.goto_column];
            self.trial.push(state);
            if depth / STRIDE != depth_before / STRIDE {
                let configuration = (self.frames[depth].serial, state, terminal);
                if let Some(&known) = self.outcomes.get(&configuration) {
                    break known;
                }
                passed.push(configuration);
            }
        };
        // The first is left out, so that the many short trials cost no memory.
        if passed.len() > 1 {
            self.outcomes.extend(passed[1..].iter().map(|&configuration| (configuration, outcome)));
        }
        outcome
    }
}
