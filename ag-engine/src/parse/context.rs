//! Parsing in which the lexer asks the parser what it can take.
//!
//! Where a soft keyword and a name can both be taken, the token after decides. With
//! `Field -> "map" "<" ... | id id` and `soft "map"`:
//!
//! ```text
//! text     as "map", then    as id, then    so it is
//! map<     `<` fits                         "map"
//! map m    `m` does not      `m` fits       id
//! ```

use attrgram_format::tables::{ACCEPT, ERROR, REDUCE, Tables};

use super::Actions;
use super::stack::{Stack, Trial};
use crate::scan::{Cursor, Due, Token, Tokens, UNDECIDED};

/// A parser's stack, and the tokens that depend on it.
pub(super) struct Context<'a> {
    pub stack: Stack<'a>,
    pub tokens: Tokens<'a>,
}

impl<'a> Context<'a> {
    /// A parser that has read nothing, and its place in the text.
    pub fn new(tables: &'a Tables, text: &'a str) -> (Self, Cursor) {
        let (tokens, start) = Tokens::new(tables, text);
        (Context { stack: Stack::new(tables), tokens }, start)
    }

    /// Moves the cursor past the token that the parser gets next.
    pub fn next(&mut self, cursor: &mut Cursor) -> Token {
        let plain = self.tokens.take_plain(cursor);
        if plain.terminal != UNDECIDED {
            return plain;
        }
        self.next_after(&self.stack.trial(), cursor)
    }

    /// The same, for a parser with a stack of its own. Up to the height `unchanged`, that is as it
    /// was at the last call.
    #[cold]
    pub fn next_above(&mut self, states: &[u32], unchanged: usize, cursor: &mut Cursor) -> Token {
        self.stack.pop(self.stack.depth() - unchanged);
        states[unchanged + 1..].iter().for_each(|&state| self.stack.push(state, 0));
        self.next_after(&self.stack.trial(), cursor)
    }

    /// The same, after what a trial has done.
    pub fn next_after(&mut self, trial: &Trial, cursor: &mut Cursor) -> Token {
        let mut token = self.read(trial, cursor);
        if !self.tokens.rivals().is_empty() {
            let readings = [&[token.terminal], self.tokens.rivals()].concat();
            let fitting = readings.into_iter().find(|&own| self.can_go_on(trial, *cursor, own));
            token.terminal = fitting.unwrap_or(token.terminal);
        }
        self.tokens.take(cursor, token.terminal);
        token
    }

    fn read(&mut self, trial: &Trial, cursor: &mut Cursor) -> Token {
        self.tokens.read(cursor, &mut |due, terminal| match due {
            None => self.stack.allows_after(trial, terminal),
            Some(due) => allows_behind(&mut self.stack, trial.clone(), due, terminal),
        })
    }

    /// Whether the token after the cursor fits, if the one before it is taken as `terminal`.
    fn can_go_on(&mut self, trial: &Trial, mut cursor: Cursor, terminal: usize) -> bool {
        let mut trial = trial.clone();
        self.stack.advance(&mut trial, terminal);
        self.tokens.take(&mut cursor, terminal);
        let after = self.read(&trial, &mut cursor);
        self.stack.allows_after(&trial, after.terminal)
    }

    /// Reduces and then shifts a token, or accepts at the end of input. `None` if the token does
    /// not fit, or if `actions` gives up.
    pub fn consume(&mut self, token: Token, actions: &mut impl Actions) -> Option<()> {
        let tables = self.stack.tables;
        loop {
            let action = tables.entries[self.stack.top().state as usize + token.terminal];
            match action {
                ERROR => return None,
                ACCEPT => return Some(()),
                state if state < REDUCE => {
                    actions.shift(token.terminal, token.start, token.end);
                    self.stack.push(state, actions.written());
                    return Some(());
                }
                _ => {}
            }
            let number = (action - REDUCE) as usize;
            actions.reduce(number)?;
            let rule = &tables.rules[number];
            self.stack.pop(rule.length);
            let state = tables.entries[self.stack.top().state as usize + rule.goto_column];
            self.stack.push(state, actions.written());
        }
    }
}

/// Whether the parser could take a terminal once it has had the layout that is due before it.
fn allows_behind(stack: &mut Stack, mut trial: Trial, due: Due, terminal: usize) -> bool {
    for _ in 0..due.count {
        // What does not fit is either soft and left out, or an error whatever follows.
        if stack.allows_after(&trial, due.terminal) {
            stack.advance(&mut trial, due.terminal);
        }
    }
    stack.allows_after(&trial, terminal)
}
