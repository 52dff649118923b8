//! The wording of syntax errors: what was found, what could have come, and what is still open.

mod expected;
mod lexical;
mod opener;

use attrgram_format::tables::Tables;

use super::Parser;
use super::builder::Builder;
use super::context::Context;
use crate::Span;
use crate::diagnostics::{Finding, Lines};
use crate::escape::quoted;
use crate::scan::{Cursor, Token, WRONG_CHARACTER};
use crate::schema::{Kind, Symbol};
pub(super) use lexical::QUOTES;
pub(super) use opener::Opener;

const END_OF_INPUT: &str = "end of input";

/// A parser that has met a token which it cannot take.
pub(super) struct Stuck<'p, 'a> {
    pub parser: &'static Parser,
    pub text: &'a str,
    pub lines: &'p Lines,
    pub context: &'p mut Context<'a>,
    pub builder: &'p Builder<'a>,
    pub found: Token,
    /// The place after `found`.
    pub cursor: Cursor,
}

impl Stuck<'_, '_> {
    pub fn explain(mut self) -> Finding {
        if let Some(finding) = self.lexical_error() {
            return finding;
        }
        let place = self.place();
        let opener = self.opener();
        let closer = opener.as_ref().map(|opener| opener.closer);
        let closer = closer.filter(|&closer| self.context.stack.allows(closer));
        let mut message = format!("unexpected {}", self.found_name());
        if let Some(list) = one_of(&self.expected(closer)) {
            message += &format!("; expected {list}");
        }
        let Some(opener) = opener.filter(|opener| self.is_to_blame(opener)) else {
            return Finding::error(place, message);
        };
        let line = self.line(opener.span);
        let is_far = line != self.line(place);
        let name = self.symbol(opener.terminal).name;
        let state = opener.state();
        if is_far {
            message += &format!("; the {name} on line {line} {state}");
        }
        let finding = Finding::error(place, message);
        match is_far || opener.is_closed_by_it {
            true => finding.label(opener.span, format!("this {name} {state}")),
            false => finding,
        }
    }

    fn tables(&self) -> &'static Tables {
        self.parser.tables()
    }

    fn symbol(&self, terminal: usize) -> &'static Symbol {
        &self.parser.schema.symbols[self.tables().terminals[terminal]]
    }

    fn line(&self, span: Span) -> usize {
        self.lines.position(self.text, span.start).line
    }

    fn is_at_end(&self) -> bool {
        let is_dedent = Some(self.found.terminal) == self.tables().lexer.rules.dedent;
        let is_last = is_dedent && self.cursor.position == self.text.len();
        is_last || self.found.terminal == self.tables().end()
    }

    pub fn place(&self) -> Span {
        let rules = &self.tables().lexer.rules;
        if self.is_at_end() {
            Span::new(self.builder.last_end(), self.builder.last_end())
        } else if [rules.indent, rules.dedent].contains(&Some(self.found.terminal)) {
            self.indentation()
        } else {
            self.found.span()
        }
    }

    /// The blanks before the token that the cursor has stopped at.
    fn indentation(&self) -> Span {
        let before = &self.text[..self.cursor.position];
        Span::new(before.trim_end_matches([' ', '\t']).len(), before.len())
    }

    pub fn found_name(&self) -> String {
        let terminal = self.found.terminal;
        let rules = &self.tables().lexer.rules;
        let text = &self.text[self.found.span().range()];
        match terminal {
            _ if self.is_at_end() => END_OF_INPUT.into(),
            WRONG_CHARACTER => format!("character {}", quoted(text)),
            _ if Some(terminal) == rules.newline => "end of line".into(),
            _ if Some(terminal) == rules.indent => "indentation".into(),
            _ if Some(terminal) == rules.dedent => "end of block".into(),
            _ if self.symbol(terminal).kind == Kind::Pattern => {
                // A string brings its own quotes.
                let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                format!("{} {}", self.parser.noun(terminal), quoted(inside.unwrap_or(text)))
            }
            _ => self.symbol(terminal).name.into(),
        }
    }
}

/// `a, b or c`, unless there is no entry.
pub(super) fn one_of(entries: &[String]) -> Option<String> {
    match entries {
        [] => None,
        [only] => Some(only.clone()),
        [most @ .., last] => Some(format!("{} or {last}", most.join(", "))),
    }
}

pub(super) fn without_article(description: &str) -> &str {
    let bare = ["a ", "an ", "the "].iter().find_map(|word| description.strip_prefix(word));
    bare.unwrap_or(description)
}
