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

use super::balance::Balance;
use super::builder::Builder;
use super::context::Context;
use super::explain::Stuck;
use super::{Parser, TOO_LARGE};
use crate::Span;
use crate::diagnostics::{Finding, Lines};
use crate::scan::{Cursor, Token};
use crate::tree::Tree;

/// Later errors are recovered from without a report.
const MAX_ERRORS: usize = 100;
/// An error this few tokens after another is taken to follow from it.
const QUIET_TOKENS: usize = 3;

/// The tree, if the parse reached the end, and the errors. There is at least one of the two.
pub(super) fn parse<'src>(
    parser: &'static Parser,
    text: &'src str,
    recover: bool,
) -> (Option<Tree<'src>>, Vec<Finding>) {
    let (context, cursor) = Context::new(parser.tables(), text);
    let mut parse = RecoveringParser {
        parser,
        text,
        lines: Lines::default(),
        error_terminal: parser.error_terminal().filter(|_| recover),
        context,
        cursor,
        balance: Balance::default(),
        builder: parser.builder(text),
        errors: Vec::new(),
    };
    let tree = parse.run().map(|()| parse.builder.finish(text));
    (tree, parse.errors)
}

struct RecoveringParser<'a> {
    parser: &'static Parser,
    text: &'a str,
    lines: Lines,
    /// `%error`, if the grammar has it and recovery is wanted.
    error_terminal: Option<usize>,
    context: Context<'a>,
    cursor: Cursor,
    balance: Balance,
    builder: Builder<'a>,
    errors: Vec<Finding>,
}

impl RecoveringParser<'_> {
    fn run(&mut self) -> Option<()> {
        let mut quiet_tokens = 0;
        loop {
            while let Some(dedent) = self.balance.repay(&mut self.context, &self.cursor) {
                self.consume(dedent)?;
            }
            let before = self.cursor;
            let mut token = self.context.next(&mut self.cursor);
            if self.balance.is_stray(&self.context, token) {
                self.balance.count(&self.context, token, false);
                continue;
            }
            if !self.context.stack.allows(token.terminal) {
                if quiet_tokens == 0 || token.hides_the_rest() {
                    self.report(token);
                }
                self.shift_error()?;
                // Other soft tokens may compete now.
                self.cursor = before;
                token = self.drop_misfits(token)?;
                quiet_tokens = QUIET_TOKENS;
            }
            self.consume(token)?;
            self.balance.count(&self.context, token, true);
            if token.terminal == self.parser.tables().end() {
                return Some(());
            }
            quiet_tokens = quiet_tokens.saturating_sub(1);
        }
    }

    /// Takes a token that the stack allows.
    fn consume(&mut self, token: Token) -> Option<()> {
        let consumed = self.context.consume(token, &mut self.builder);
        if consumed.is_none() {
            self.errors.truncate(MAX_ERRORS - 1);
            self.errors.push(Finding::error(token.span(), TOO_LARGE.into()));
        }
        consumed
    }

    /// Pops symbols until `%error` fits, and puts it in their place.
    fn shift_error(&mut self) -> Option<()> {
        let error = self.error_terminal?;
        let mut popped: Option<Span> = None;
        while !self.context.stack.allows(error) {
            let stack = &mut self.context.stack;
            if stack.depth() == 0 {
                return None;
            }
            let state = stack.top().state;
            stack.pop(1);
            let span = self.builder.discard(stack.top().written);
            self.balance.count_popped(&self.context, state);
            if !span.is_empty() {
                popped = Some(popped.map_or(span, |later| span.to(later)));
            }
        }
        let here = self.builder.last_end();
        let Span { start, end } = popped.unwrap_or(Span::new(here, here));
        self.consume(Token { terminal: error, start, end })
    }

    /// Makes `%error` cover the tokens that cannot follow it, and gives the first that can.
    fn drop_misfits(&mut self, reported: Token) -> Option<Token> {
        loop {
            self.balance.forget_unclosed(&mut self.context, &mut self.cursor);
            let token = self.context.next(&mut self.cursor);
            if self.context.stack.allows(token.terminal) {
                return Some(token);
            }
            self.balance.count(&self.context, token, false);
            if let Some(newline) = self.balance.end_line(&mut self.context, token.terminal) {
                let end = self.cursor.last_end;
                return Some(Token { terminal: newline, start: end, end });
            }
            if token.terminal == self.parser.tables().end() {
                return None;
            }
            // No earlier error explains that the rest of the input is lost.
            if token.hides_the_rest() && token.span() != reported.span() {
                self.report(token);
            }
            self.builder.widen_top(Span::new(token.start, self.cursor.last_end));
        }
    }

    fn report(&mut self, found: Token) {
        if self.errors.len() == MAX_ERRORS {
            return;
        }
        let stuck = Stuck {
            parser: self.parser,
            text: self.text,
            lines: &self.lines,
            context: &mut self.context,
            builder: &self.builder,
            found,
            cursor: self.cursor,
        };
        self.errors.push(stuck.explain());
    }
}
