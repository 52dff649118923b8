//! The second parse of a wrong text, which reports errors and recovers from them as yacc does.
//!
//! After an error it pops symbols until `%error` fits, and then drops tokens until one fits after
//! that. With `Stmt -> id "=" Expr ";" | %error ";"` and the text `x = 1 + * 2 ;`:
//!
//! ```text
//! top of the stack   input
//! id = Expr +        * 2 ;    `*` does not fit: report it
//!                    * 2 ;    four symbols are popped, and `%error` fits
//! %error             * 2 ;    it covers what was popped, `x = 1 +`
//! %error             ;        `*` and `2` are dropped, and it covers them too
//! %error ;                    the parse goes on, and reduces this to a Stmt
//! ```
//!
//! The token that fits is always consumed, so the parse cannot loop.

use super::builder::Builder;
use super::scanner::{Scanner, Token, UNCLOSED};
use super::stack::Stack;
use super::{Actions, message};
use crate::Span;
use crate::schema::{Kind, Schema};
use crate::tree::Tree;
use attrgram_format::tables::{ACCEPT, REDUCE, Tables};

/// Later errors are recovered from without a report.
const MAX_ERRORS: usize = 100;
/// An error this few tokens after another is taken to follow from it.
const QUIET_TOKENS: usize = 3;

/// The tree, if the parse reached the end, and the errors. There is at least one of the two.
pub(super) fn parse<'src>(
    schema: &'static Schema,
    tables: &'static Tables,
    text: &'src str,
    recover: bool,
) -> (Option<Tree<'src>>, Vec<(Span, String)>) {
    let is_error = |&symbol: &usize| schema.symbols[symbol].kind == Kind::Error;
    let error_terminal = if recover { tables.terminals.iter().position(is_error) } else { None };
    let mut parse = RecoveringParser {
        schema,
        tables,
        text,
        error_terminal,
        scanner: Scanner::new(tables, text),
        stack: Stack::new(tables),
        builder: Builder::new(schema, tables, text),
        errors: Vec::new(),
    };
    let tree = parse.run().map(|()| parse.builder.finish(text));
    (tree, parse.errors)
}

struct RecoveringParser<'a> {
    schema: &'static Schema,
    tables: &'a Tables,
    text: &'a str,
    /// `%error`, if the grammar has it and recovery is wanted.
    error_terminal: Option<usize>,
    scanner: Scanner<'a>,
    stack: Stack<'a>,
    builder: Builder<'a>,
    errors: Vec<(Span, String)>,
}

impl RecoveringParser<'_> {
    fn run(&mut self) -> Option<()> {
        let mut quiet_tokens = 0;
        loop {
            let mut token = self.scanner.next_token();
            if !self.stack.allows(token.terminal) {
                if quiet_tokens == 0 || token.terminal == UNCLOSED {
                    self.report(token);
                }
                token = self.recover(token)?;
                quiet_tokens = QUIET_TOKENS;
            }
            self.consume(token)?;
            if token.terminal == self.tables.end() {
                return Some(());
            }
            quiet_tokens = quiet_tokens.saturating_sub(1);
        }
    }

    /// Reduces and then shifts a token that the stack allows, or accepts at the end of input.
    fn consume(&mut self, token: Token) -> Option<()> {
        let entries = &*self.tables.entries;
        loop {
            let action = entries[self.stack.top().state as usize + token.terminal];
            if action == ACCEPT {
                return Some(());
            }
            if action < REDUCE {
                self.builder.shift(token.terminal, token.start, token.end);
                self.stack.push(action, self.builder.written());
                return Some(());
            }
            let number = (action - REDUCE) as usize;
            if self.builder.reduce(number).is_none() {
                let message = "the input is too large: its tree has no room for more nodes";
                self.errors.truncate(MAX_ERRORS - 1);
                self.errors.push((Span::new(token.start, token.end), message.to_string()));
                return None;
            }
            let rule = &self.tables.rules[number];
            self.stack.pop(rule.length);
            let state = entries[self.stack.top().state as usize + rule.goto_column];
            self.stack.push(state, self.builder.written());
        }
    }

    /// Puts `%error` in the place of the input around `token`, and gives the token to go on with.
    fn recover(&mut self, mut token: Token) -> Option<Token> {
        let error = self.error_terminal?;
        let mut popped: Option<Span> = None;
        while !self.stack.allows(error) {
            if self.stack.depth() == 0 {
                return None;
            }
            self.stack.pop(1);
            let span = self.builder.discard(self.stack.top().written);
            if !span.is_empty() {
                popped = Some(popped.map_or(span, |later| span.to(later)));
            }
        }
        let here = self.builder.last_end();
        let Span { start, end } = popped.unwrap_or(Span::new(here, here));
        self.consume(Token { terminal: error, start, end })?;
        while !self.stack.allows(token.terminal) {
            if token.terminal == self.tables.end() {
                return None;
            }
            let end = if token.terminal == UNCLOSED { self.text.len() } else { token.end };
            self.builder.widen_top(Span::new(token.start, end));
            token = self.scanner.next_token();
            // It hides the rest of the input, and no earlier error explains that.
            if token.terminal == UNCLOSED {
                self.report(token);
            }
        }
        Some(token)
    }

    fn report(&mut self, token: Token) {
        if self.errors.len() == MAX_ERRORS {
            return;
        }
        let end = self.tables.end();
        let span = if token.terminal == end {
            Span::new(self.builder.last_end(), self.builder.last_end())
        } else {
            Span::new(token.start, token.end)
        };
        let expected: Vec<usize> = (0..=end).filter(|&t| self.stack.allows(t)).collect();
        let message = message::syntax_error(self.schema, self.tables, self.text, token, &expected);
        self.errors.push((span, message));
    }
}
