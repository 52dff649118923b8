//! What an editor asks of a parser, apart from trees.

use super::{MAX_INPUT, Parser, repair};
use crate::{Span, Trivia, trivia};

impl Parser {
    /// The symbols of the tokens that can start at an offset. The text before it may be broken.
    pub fn expected(&'static self, text: &str, offset: usize) -> Vec<usize> {
        let symbols = (text.len() < MAX_INPUT).then(|| repair::expected(self, text, offset));
        symbols.flatten().unwrap_or_default()
    }

    /// The symbol of the one token that a text is.
    pub fn token_symbol(&'static self, text: &str) -> Option<usize> {
        let token = self.scanner(text)?.next_token();
        let is_all = !token.is_fault() && (token.start, token.end) == (0, text.len());
        self.tables().terminals.get(token.terminal).copied().filter(|_| is_all)
    }

    /// The comments and blanks in a gap between two tokens.
    pub fn trivia<'src>(&self, text: &'src str, gap: Span) -> Vec<Trivia<'src>> {
        trivia::cut(Some(&self.tables().lexer), text, gap)
    }
}
