//! Keeps layout in step with the parser while that recovers from errors.
//!
//! Recovery throws tokens away, but the lexer still closes each level that it opened. So the
//! `%dedent` of a lost `%indent` is lost too, and a lost `%dedent` is made up for. With
//! `Stmt -> %error %newline`:
//!
//! ```text
//! line      tokens                what recovery does
//! a         a %newline
//! ··b       %indent b %newline    drops `%indent` and `b`
//! c         %dedent c %newline    passes over `%dedent`, which would be a second error
//! ```
//!
//! A bracket that is never closed would hide every later line end, so it is forgotten.

use super::context::Context;
use crate::scan::{Cursor, Token};

#[derive(Default)]
pub(super) struct Balance {
    /// How many levels the lexer has open.
    depth: usize,
    /// The depths of those whose `%indent` the parser has.
    blocks: Vec<usize>,
    /// How many blocks the lexer has closed and the parser has not.
    owed: usize,
    /// The brackets that are open before this offset are known to close.
    closed_at: usize,
    /// A search for a closing bracket has failed. More of those would take quadratic time.
    has_unclosed: bool,
    /// The end of the input has been given a `%newline`. It comes again and again, so one must do.
    has_ended_input: bool,
}

impl Balance {
    /// Counts a token that the lexer gave, and that the parser took or dropped.
    pub fn count(&mut self, context: &Context, token: Token, is_taken: bool) {
        let rules = &context.stack.tables.lexer.rules;
        if Some(token.terminal) == rules.indent {
            self.depth += 1;
            if is_taken {
                self.blocks.push(self.depth);
            }
        } else if Some(token.terminal) == rules.dedent {
            let was_block = self.blocks.pop_if(|depth| *depth == self.depth).is_some();
            self.owed += usize::from(was_block && !is_taken);
            self.depth = self.depth.saturating_sub(1);
        }
    }

    /// Counts the symbol that was popped with this state.
    pub fn count_popped(&mut self, context: &Context, state: u32) {
        let tables = context.stack.tables;
        let below = context.stack.top().state as usize;
        let was_pushed_by = |terminal: usize| tables.entries[below + terminal] == state;
        if tables.lexer.rules.dedent.is_some_and(was_pushed_by) {
            self.owed += 1;
        } else if tables.lexer.rules.indent.is_some_and(was_pushed_by) {
            match self.owed {
                0 => drop(self.blocks.pop()),
                _ => self.owed -= 1,
            }
        }
    }

    /// Whether this is the `%dedent` of a level whose `%indent` was lost.
    pub fn is_stray(&self, context: &Context, token: Token) -> bool {
        let is_dedent = Some(token.terminal) == context.stack.tables.lexer.rules.dedent;
        is_dedent && self.depth > self.blocks.last().copied().unwrap_or(0)
    }

    /// A `%dedent` in the place of one that was lost, as soon as the parser can take it.
    pub fn repay(&mut self, context: &mut Context, cursor: &Cursor) -> Option<Token> {
        let terminal = context.stack.tables.lexer.rules.dedent?;
        if self.owed == 0 || !context.stack.allows(terminal) {
            return None;
        }
        self.owed -= 1;
        Some(Token { terminal, start: cursor.last_end, end: cursor.last_end })
    }

    /// A `%newline` for an error that runs into the end of its block or of the input, since its last
    /// line ends there too.
    pub fn end_line(&mut self, context: &mut Context, dropped: usize) -> Option<usize> {
        let tables = context.stack.tables;
        let terminal = tables.lexer.rules.newline?;
        let is_last = dropped == tables.end() && !self.has_ended_input;
        let ends_block = is_last || Some(dropped) == tables.lexer.rules.dedent;
        if !ends_block || !context.stack.allows(terminal) {
            return None;
        }
        self.has_ended_input |= is_last;
        Some(terminal)
    }

    /// Forgets brackets that are never closed, if the parser is waiting for a line end.
    pub fn forget_unclosed(&mut self, context: &mut Context, cursor: &mut Cursor) {
        let tables = context.stack.tables;
        let Some(newline) = tables.lexer.rules.newline else { return };
        let is_in_doubt = cursor.open_brackets > 0 && cursor.position >= self.closed_at;
        if !is_in_doubt || !context.stack.allows(newline) {
            return;
        }
        let mut ahead = *cursor;
        while ahead.open_brackets > 0 && !self.has_unclosed {
            self.has_unclosed = context.next(&mut ahead).terminal == tables.end();
        }
        if self.has_unclosed {
            cursor.open_brackets = 0;
        } else {
            self.closed_at = ahead.position;
        }
    }
}
