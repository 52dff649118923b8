//! A parse that can be taken back to any token since the last repair.
//!
//! A checkpoint is made every few tokens. It does not copy the stack, which may be deep: a symbol
//! is saved only when it is popped.
//!
//! ```text
//! stack        kept   saved
//! a b c        3               the checkpoint
//! a b c d      3
//! a X          1      c b      `b c d` is reduced; to go back, keep `a` and push `b c`
//! ```

use attrgram_format::tables::{ACCEPT, ERROR, REDUCE};

use super::Repairer;
use super::records::MISSING;
use crate::Span;
use crate::parse::Actions;
use crate::parse::builder::Symbol;
use crate::parse::stack::Frame;
use crate::scan::{Cursor, Token};
use crate::tree::record::NONE;

/// How many tokens lie between two checkpoints.
const INTERVAL: usize = 32;
/// Above this depth a token is tried before it is taken. Tables may reduce on a token that they
/// then reject, and undoing that for a whole stack at each error would take quadratic time.
const DEEP: usize = 256;

struct Checkpoint {
    cursor: Cursor,
    taken: usize,
    /// How many words the tree had.
    written: usize,
    /// How many symbols of its stack were never popped before the next checkpoint.
    kept: usize,
    /// Where the others start in `saved`.
    first_saved: usize,
}

#[derive(Default)]
pub(super) struct History {
    checkpoints: Vec<Checkpoint>,
    /// In the order in which they were popped.
    saved: Vec<(Frame, Symbol)>,
    furthest: usize,
}

impl History {
    /// The first token to which the parser can go back.
    pub fn earliest(&self) -> usize {
        self.checkpoints[0].taken
    }

    /// A token to which it can go back, and which is not after this offset if that can be helped.
    pub fn before(&self, offset: usize) -> usize {
        let later = self.checkpoints.partition_point(|own| own.cursor.position <= offset);
        self.checkpoints[later.saturating_sub(1)].taken
    }

    /// The offset of the last error so far.
    pub fn furthest(&self) -> usize {
        self.furthest
    }
}

impl Repairer<'_> {
    /// Makes all that was parsed final.
    pub(super) fn forget_history(&mut self) {
        self.history.checkpoints.clear();
        self.history.saved.clear();
        self.checkpoint();
    }

    fn checkpoint(&mut self) {
        self.history.checkpoints.push(Checkpoint {
            cursor: self.cursor,
            taken: self.taken,
            written: self.builder.written(),
            kept: self.context.stack.depth(),
            first_saved: self.history.saved.len(),
        });
    }

    /// Takes tokens until the text is accepted, or stops before one that does not fit and gives it.
    pub(super) fn advance(&mut self) -> Option<Option<Token>> {
        loop {
            let (token, fits) = self.step()?;
            if !fits {
                self.history.furthest = self.history.furthest.max(token.start);
                let stuck_at = self.taken;
                self.go_back(stuck_at);
                self.go_to(stuck_at)?;
                return Some(Some(token));
            }
            if token.terminal == self.tables.end() {
                return Some(None);
            }
        }
    }

    /// Puts the parser just before a token that it has reached since the last repair.
    pub(super) fn go_to(&mut self, taken: usize) -> Option<()> {
        if taken < self.taken {
            self.go_back(taken);
        }
        for _ in self.taken..taken {
            self.step()?;
        }
        Some(())
    }

    /// Goes back to the last checkpoint that is not after a token.
    fn go_back(&mut self, taken: usize) {
        while let Some(last) = self.history.checkpoints.pop() {
            let stack = &mut self.context.stack;
            stack.pop(stack.depth() - last.kept);
            self.builder.truncate(last.kept);
            for (frame, symbol) in self.history.saved.drain(last.first_saved..).rev() {
                stack.restore(frame);
                self.builder.push(symbol);
                self.steps += 1;
            }
            if last.taken <= taken {
                self.unwrite(last.written);
                self.cursor = last.cursor;
                self.taken = last.taken;
                return self.checkpoint();
            }
        }
    }

    /// The next token, and whether it was taken. If not, it may have caused reductions.
    #[inline(always)]
    fn step(&mut self) -> Option<(Token, bool)> {
        let (token, after) = self.peek();
        let stack = &mut self.context.stack;
        if token.is_fault() || (stack.depth() > DEEP && !stack.allows(token.terminal)) {
            return Some((token, false));
        }
        let symbol = Symbol { node: NONE, start: token.start as u32, end: token.end as u32 };
        let fits = self.take(token.terminal, symbol)?;
        if fits {
            self.cursor = after;
            self.taken += 1;
            if self.taken.is_multiple_of(INTERVAL) {
                self.checkpoint();
            }
        }
        Some((token, fits))
    }

    /// Takes a terminal that the stack allows and the text lacks.
    pub(super) fn take_missing(&mut self, terminal: usize) -> Option<bool> {
        let here = self.builder.last_end() as u32;
        self.take(terminal, Symbol { node: MISSING, start: here, end: here })
    }

    /// Puts `%error` in the place of some symbols and of the skipped text after them.
    pub(super) fn take_error(&mut self, popped: usize, skipped: Option<Span>) -> Option<bool> {
        let covered = self.covered(popped, skipped);
        (0..popped).for_each(|_| self.discard());
        let here = self.builder.last_end();
        let Span { start, end } = covered.unwrap_or(Span::new(here, here));
        let symbol = Symbol { node: NONE, start: start as u32, end: end as u32 };
        self.take(self.parser.error_terminal()?, symbol)
    }

    /// The text that such an `%error` covers.
    pub(super) fn covered(&self, popped: usize, skipped: Option<Span>) -> Option<Span> {
        let depth = self.context.stack.depth();
        let spans = (depth - popped..depth).map(|below| self.builder.span_at(below + 1));
        spans.chain(skipped).filter(|span| !span.is_empty()).reduce(Span::to)
    }

    /// Drops the top symbol with its records. This cannot be taken back.
    pub(super) fn discard(&mut self) {
        self.context.stack.pop(1);
        self.builder.truncate(self.context.stack.depth());
        self.unwrite(self.context.stack.top().written);
        self.forget_history();
    }

    /// Reduces and then shifts or accepts, and tells whether the terminal fitted.
    #[inline(always)]
    fn take(&mut self, terminal: usize, symbol: Symbol) -> Option<bool> {
        let entries = &*self.tables.entries;
        loop {
            match entries[self.context.stack.top().state as usize + terminal] {
                ERROR => return Some(false),
                ACCEPT => return Some(true),
                state if state < REDUCE => {
                    self.builder.push(symbol);
                    self.context.stack.push(state, self.builder.written());
                    return Some(true);
                }
                action => {
                    let number = (action - REDUCE) as usize;
                    let rule = &self.tables.rules[number];
                    self.save_above(self.context.stack.depth() - rule.length);
                    self.reduce(number)?;
                    let stack = &mut self.context.stack;
                    stack.pop(rule.length);
                    let state = entries[stack.top().state as usize + rule.goto_column];
                    stack.push(state, self.builder.written());
                }
            }
        }
    }

    /// Saves what the last checkpoint is about to lose.
    #[inline(always)]
    fn save_above(&mut self, height: usize) {
        let History { checkpoints, saved, .. } = &mut self.history;
        let Some(last) = checkpoints.last_mut() else { return };
        while last.kept > height {
            saved.push((self.context.stack.frame_at(last.kept), self.builder.stack[last.kept]));
            last.kept -= 1;
        }
    }
}
