//! Finds the bracket or the keyword that is still open at a syntax error.
//!
//! The innermost rule that lacks a token says which one is due. If that is a closing bracket or a
//! word such as `end`, an earlier token of the same rule is its opener.

use super::Stuck;
use crate::Span;
use crate::parse::completion::way_down;
use crate::parse::items::Item;
use crate::schema::Kind;

const PAIRS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')];
/// How far below its rule a word's opener may be, as `function` is below `"(" ... ")" Block "end"`.
const REACH: usize = 3;
/// How many tokens are searched for a closer.
const MAX_COUNTED: usize = 500;
/// How many tokens must fit after a closer for it to count as missing.
const TRIED: usize = 3;

pub struct Opener {
    pub terminal: usize,
    pub span: Span,
    /// The terminal that is due.
    pub closer: usize,
    /// False if more must follow that, as after the `then` of an `if`.
    pub is_closed_by_it: bool,
}

impl Opener {
    /// What is wrong with it.
    pub fn state(&self) -> &'static str {
        if self.is_closed_by_it { "is not closed" } else { "is unfinished" }
    }
}

impl Stuck<'_, '_> {
    /// The opener of the innermost item that lacks a token. At the end of the input, where all is
    /// open, it may be that of an item further out.
    pub fn opener(&self) -> Option<Opener> {
        let items = self.parser.items();
        let stack = &self.context.stack;
        let mut trial = stack.trial();
        loop {
            for item in way_down(items, stack, &trial).filter(|way| !way.is_empty())? {
                if items.length(item.rest(stack.tables)) > 0 {
                    let opener = self.opener_in(item, trial.height());
                    if opener.is_some() || !self.is_at_end() {
                        return opener;
                    }
                }
                item.finish(stack, &mut trial);
            }
        }
    }

    /// `top` is the height of the item's dot.
    fn opener_in(&self, item: Item, top: usize) -> Option<Opener> {
        let tables = self.tables();
        let rest = item.rest(tables);
        let is_due = |&symbol: &usize| match self.is_at_end() {
            true => symbol < tables.end(),
            false => self.parser.items().length(&[symbol]) > 0,
        };
        let index = rest.iter().position(is_due)?;
        let closer = self.parser.items().sentence(tables, &rest[index..]).next()?;
        let first = top + 1 - item.dot;
        let symbols = &tables.rules[item.rule].symbols[..item.dot];
        let begun = || symbols.iter().copied().zip(first..);
        if let Some((terminal, height)) = begun().filter(|&(own, _)| self.pairs(own, closer)).last()
        {
            let span = self.builder.span_at(height);
            return Some(Opener { terminal, span, closer, is_closed_by_it: true });
        }
        // A word that only starts a nonterminal, as `nil` does an expression, closes nothing.
        if !self.is_word(rest[index]) {
            return None;
        }
        let below = (first.saturating_sub(REACH).max(1)..first).rev();
        let below = below.filter_map(|height| Some((self.symbol_at(height)?, height)));
        let (terminal, height) = begun().chain(below).find(|&(own, _)| self.is_word(own))?;
        let span = self.builder.span_at(height);
        Some(Opener { terminal, span, closer, is_closed_by_it: index + 1 == rest.len() })
    }

    /// Whether its closer seems to be missing. Most errors are inside something that ends well.
    pub(super) fn is_to_blame(&mut self, opener: &Opener) -> bool {
        let found = self.literal(self.found.terminal);
        if self.is_at_end() || !opener.is_closed_by_it || found.ends_with([')', ']', '}']) {
            return true;
        }
        match self.is_closed_ahead(opener) {
            Some(is_closed) => !is_closed,
            None => self.goes_on_after(opener.closer),
        }
    }

    /// Counts brackets. `None` if the answer is far, or a word is there that others may share.
    fn is_closed_ahead(&mut self, opener: &Opener) -> Option<bool> {
        let mut cursor = self.cursor;
        let mut token = self.found;
        let mut depth = 1;
        for _ in 0..MAX_COUNTED {
            if token.hides_the_rest() {
                return None;
            } else if token.terminal == self.tables().end() {
                return Some(false);
            } else if token.terminal == opener.closer {
                depth -= 1;
            } else if self.pairs(token.terminal, opener.closer) {
                depth += 1;
            }
            if depth == 0 {
                return self.pairs(opener.terminal, opener.closer).then_some(true);
            }
            token = self.context.next(&mut cursor);
        }
        None
    }

    /// Whether the next few tokens would fit, if `closer` stood before them.
    fn goes_on_after(&mut self, closer: usize) -> bool {
        let mut trial = self.context.stack.trial();
        if !self.context.stack.advance(&mut trial, closer) {
            return false;
        }
        let mut cursor = self.cursor;
        let mut token = self.found;
        for _ in 0..TRIED {
            if !self.context.stack.advance(&mut trial, token.terminal) {
                return false;
            }
            if token.terminal == self.tables().end() {
                break;
            }
            token = self.context.next_after(&trial, &mut cursor);
        }
        true
    }

    /// The symbol that the stack has at a height.
    fn symbol_at(&self, height: usize) -> Option<usize> {
        let stack = &self.context.stack;
        self.parser.items().symbol_of(stack.tables, stack.state_at(&stack.trial(), height))
    }

    /// The text of a literal, or nothing for any other symbol.
    fn literal(&self, symbol: usize) -> &'static str {
        match (symbol < self.tables().end()).then(|| self.symbol(symbol).kind) {
            Some(Kind::Literal(text)) => text,
            _ => "",
        }
    }

    fn is_word(&self, symbol: usize) -> bool {
        self.literal(symbol).starts_with(char::is_alphabetic)
    }

    fn pairs(&self, open: usize, close: usize) -> bool {
        let look_paired = |&(left, right): &(char, char)| {
            self.literal(open).contains(left) && self.literal(close).contains(right)
        };
        self.tables().lexer.rules.brackets.contains(&[open, close]) || PAIRS.iter().any(look_paired)
    }
}
