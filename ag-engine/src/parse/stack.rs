//! A parser stack that can try tokens without being changed by them.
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
//! After `E` only `+` or the end would be expected, though `1 * 2` is right too. So a [`Trial`] pushes
//! its states onto a stack of its own, and pops the real one only by lowering an index.

use std::collections::HashMap;

use attrgram_format::tables::{ACCEPT, ERROR, REDUCE, Tables};

/// A trial notes how far it got each time that it unwinds past a multiple of this depth. Without
/// that, many trials on a deep stack would take quadratic time.
const STRIDE: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub state: u32,
    /// How many words the tree had when this was pushed.
    pub written: usize,
    /// No two pushes have the same, so it stands for all of the stack up to here.
    serial: u64,
}

/// A stack that might be: the real one up to a depth, and then more states.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Trial {
    pub depth: usize,
    pub pushed: Vec<u32>,
}

impl Trial {
    /// How many symbols it holds.
    pub fn height(&self) -> usize {
        self.depth + self.pushed.len()
    }

    pub fn pop(&mut self, count: usize) {
        let own = count.min(self.pushed.len());
        self.pushed.truncate(self.pushed.len() - own);
        self.depth -= count - own;
    }
}

pub(super) struct Stack<'a> {
    pub tables: &'a Tables,
    frames: Vec<Frame>,
    pushes: u64,
    /// By the serial of a frame, the state pushed onto it, and a terminal: the lowest depth to
    /// which that terminal unwinds the stack, and the state pushed there.
    shortcuts: HashMap<(u64, u32, usize), (usize, u32)>,
    /// Kept for its memory.
    scratch: Trial,
}

impl<'a> Stack<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        let frames = vec![Frame { state: 0, written: 0, serial: 0 }];
        Stack { tables, frames, pushes: 0, shortcuts: HashMap::new(), scratch: Trial::default() }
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

    /// The frame that it has after this many symbols.
    pub fn frame_at(&self, height: usize) -> Frame {
        self.frames[height]
    }

    /// Pushes a frame again, onto the same stack from which it was popped.
    pub fn restore(&mut self, frame: Frame) {
        self.frames.push(frame);
    }

    pub fn pop(&mut self, count: usize) {
        self.frames.truncate(self.frames.len() - count);
    }

    /// A trial that has done nothing yet.
    pub fn trial(&self) -> Trial {
        Trial { depth: self.depth(), pushed: Vec::new() }
    }

    /// The state that a trial has after this many symbols.
    pub fn state_at(&self, trial: &Trial, height: usize) -> u32 {
        match height.checked_sub(trial.depth + 1) {
            Some(own) => trial.pushed[own],
            None => self.frames[height].state,
        }
    }

    pub fn top_of(&self, trial: &Trial) -> u32 {
        self.state_at(trial, trial.height())
    }

    /// Whether `terminal` would be shifted or accepted, after any reductions.
    pub fn allows(&mut self, terminal: usize) -> bool {
        self.allows_after(&self.trial(), terminal)
    }

    /// The same, after what a trial has done.
    pub fn allows_after(&mut self, trial: &Trial, terminal: usize) -> bool {
        let mut copy = std::mem::take(&mut self.scratch);
        copy.depth = trial.depth;
        copy.pushed.clone_from(&trial.pushed);
        let is_allowed = self.advance(&mut copy, terminal);
        self.scratch = copy;
        is_allowed
    }

    /// Moves a trial past `terminal`. If that is not allowed, the trial is of no more use.
    pub fn advance(&mut self, trial: &mut Trial, terminal: usize) -> bool {
        self.advance_visiting(trial, terminal, |_| {})
    }

    /// The same, and tells of the states that come to the top before the shift. On the way down a
    /// deep stack some may be left out.
    pub fn advance_visiting(
        &mut self,
        trial: &mut Trial,
        terminal: usize,
        mut visit: impl FnMut(u32),
    ) -> bool {
        if terminal > self.tables.end() {
            return false;
        }
        let entries = &*self.tables.entries;
        let mut state = self.top_of(trial);
        let mut passed = Vec::new();
        let mut lowest = (trial.depth, state);
        let action = loop {
            visit(state);
            let action = entries[state as usize + terminal];
            if action < REDUCE || action == ACCEPT {
                break action;
            }
            let rule = &self.tables.rules[(action - REDUCE) as usize];
            let depth_before = trial.depth;
            trial.pop(rule.length);
            state = entries[self.top_of(trial) as usize + rule.goto_column];
            if trial.depth / STRIDE != depth_before / STRIDE {
                let configuration = (self.frames[trial.depth].serial, state, terminal);
                match self.shortcuts.get(&configuration) {
                    Some(&known) => (trial.depth, state) = known,
                    None => passed.push(configuration),
                }
            }
            if trial.depth < depth_before {
                lowest = (trial.depth, state);
            }
            trial.pushed.push(state);
        };
        // The first is left out, so that the many short trials cost no memory.
        self.shortcuts.extend(passed.into_iter().skip(1).map(|known| (known, lowest)));
        if action != ERROR && action != ACCEPT {
            trial.pushed.push(action);
        }
        action != ERROR
    }
}
