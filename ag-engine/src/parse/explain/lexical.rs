//! The errors that the lexer finds, and those that only follow from an unfinished token.

use super::Stuck;
use crate::Span;
use crate::diagnostics::Finding;
use crate::escape::quoted;
use crate::scan::{
    BAD_DEDENT, BAD_END, MIXED_INDENTATION, Scanner, UNCLOSED, UNCOMPILED, Unfinished,
    WRONG_CHARACTER, uncompiled,
};
use crate::schema::Kind;

pub const QUOTES: [char; 3] = ['"', '\'', '`'];
/// The most signs that are shown as the opener of a comment.
const MAX_OPENER: usize = 4;

impl Stuck<'_, '_> {
    /// `None` if the fault is that a right token stands in a wrong place.
    pub fn lexical_error(&mut self) -> Option<Finding> {
        let spelling = quoted(&self.text[self.found.span().range()]);
        let (span, message) = match self.found.terminal {
            UNCLOSED => {
                (self.found.span(), format!("unclosed comment: this {spelling} is never closed"))
            }
            BAD_END => (self.found.span(), self.context.tokens.scanner.complaint.clone()),
            UNCOMPILED => (self.found.span(), uncompiled(&self.text[self.found.span().range()])),
            BAD_DEDENT => (
                self.indentation(),
                "unexpected indentation: this line goes back to no level that is open".into(),
            ),
            MIXED_INDENTATION => (
                self.indentation(),
                "unexpected indentation: this line and its block differ in their tabs and spaces"
                    .into(),
            ),
            _ => return self.unfinished().map(|unfinished| self.explain_unfinished(unfinished)),
        };
        Some(Finding::error(span, message))
    }

    /// The unfinished token that is to blame. Its start may have been read as shorter tokens.
    pub fn unfinished(&mut self) -> Option<Unfinished> {
        let last_token = self.builder.span_at(self.context.stack.depth());
        for start in self.context.tokens.scanner.take_cut_short(self.found.start) {
            let Some(unfinished) = self.context.tokens.scanner.unfinished(start) else { continue };
            let is_comment = unfinished.terminal.is_none();
            if (is_comment || start >= last_token.start) && self.is_telling(unfinished) {
                return Some(unfinished);
            }
        }
        if self.found.terminal != WRONG_CHARACTER {
            return None;
        }
        // No token that the parser can take starts here, but a soft one may.
        let rest = &self.text[self.found.start..];
        let token = Scanner::new(&self.tables().lexer, self.tables().end(), rest).next_token();
        if token.start == 0 && token.terminal < self.tables().end() {
            self.found.terminal = token.terminal;
            self.found.end = self.found.start + token.end;
            return None;
        }
        let unfinished = self.context.tokens.scanner.unfinished(self.found.start)?;
        self.is_telling(unfinished).then_some(unfinished)
    }

    /// Whether it was likely meant to be what it begins. A stray sign may begin anything.
    fn is_telling(&mut self, Unfinished { terminal, start, stuck }: Unfinished) -> bool {
        let read = &self.text[start..stuck];
        let is_long = read.chars().nth(1).is_some();
        match terminal {
            None => is_long && !read.starts_with(char::is_whitespace),
            Some(terminal) if self.symbol(terminal).kind != Kind::Pattern => false,
            Some(terminal) if self.tables().lexer.rules.is_soft(terminal) => {
                start == self.found.start && self.context.stack.allows(terminal)
            }
            Some(_) => is_long || read.starts_with(QUOTES),
        }
    }

    pub fn explain_unfinished(&self, Unfinished { terminal, start, stuck }: Unfinished) -> Finding {
        let noun = terminal.map_or("comment", |terminal| self.parser.noun(terminal));
        let read = &self.text[start..stuck];
        let opener = opener_of(read);
        let span = Span::new(start, start + opener.len());
        let is_delimited = terminal.is_none() || read.contains(QUOTES) || opener.len() > 1;
        let is_quote = opener.strip_prefix(QUOTES) == Some("");
        let opener = if is_quote { "quote".into() } else { quoted(opener) };
        let message = match self.text[stuck..].chars().next() {
            None if is_delimited => format!("unclosed {noun}: this {opener} is never closed"),
            Some('\r' | '\n') if is_delimited => {
                format!("unclosed {noun}: this {opener} is not closed on its line")
            }
            None => format!("unfinished {noun}: the input ends in the middle of it"),
            Some('\r' | '\n') => format!("unfinished {noun}: the line ends in the middle of it"),
            Some(next) => {
                let culprit = Span::new(stuck, stuck + next.len_utf8());
                let next = quoted(&self.text[culprit.range()]);
                let message = format!("unfinished {noun}: it cannot go on with {next}");
                return Finding::error(span, message).label(culprit, "it stops here".into());
            }
        };
        Finding::error(span, message)
    }
}

/// The start of a token that shows what it is: up to its first quote, or its first signs.
fn opener_of(read: &str) -> &str {
    let first = read.chars().next().map_or(0, char::len_utf8);
    let letters = read.bytes().take(MAX_OPENER).take_while(u8::is_ascii_alphabetic).count();
    if read[letters..].starts_with(QUOTES) {
        return &read[..letters + 1];
    }
    let signs = read.bytes().take(MAX_OPENER).take_while(u8::is_ascii_punctuation).count();
    &read[..signs.max(first)]
}
