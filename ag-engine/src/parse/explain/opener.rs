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

pub(super) struct Opener {
    pub terminal: usize,
    pub span: Span,
    /// The terminal that is due.
    pub closer: usize,
    /// False if more must follow that, as after the `then` of an `if`.
    pub is_closed_by_it: bool,
}

impl Stuck<'_, '_> {
    pub(super) fn opener(&mut self) -> Option<Opener> {
        let tables = self.tables();
        let items = self.parser.items();
        let (item, top) = self.innermost_lacking()?;
        let mut due = items.sentence(tables, item.rest(tables));
        let closer = due.next()?;
        if !self.context.stack.allows(closer) {
            return None;
        }
        let first = top + 1 - item.dot;
        let symbols = &tables.rules[item.rule].symbols[..item.dot];
        let begun = || symbols.iter().copied().zip(first..);
        if let Some((terminal, height)) = begun().filter(|&(own, _)| self.pairs(own, closer)).last()
        {
            let span = self.builder.span_at(height);
            return Some(Opener { terminal, span, closer, is_closed_by_it: true });
        }
        if !self.is_word(closer) {
            return None;
        }
        let below = (first.saturating_sub(REACH).max(1)..first).rev();
        let below = below.filter_map(|height| Some((self.symbol_at(height)?, height)));
        let (terminal, height) = begun().chain(below).find(|&(own, _)| self.is_word(own))?;
        let span = self.builder.span_at(height);
        Some(Opener { terminal, span, closer, is_closed_by_it: due.next().is_none() })
    }

    /// The innermost item that cannot be finished without a token, and the height of its dot.
    fn innermost_lacking(&self) -> Option<(Item, usize)> {
        let items = self.parser.items();
        let stack = &self.context.stack;
        let mut trial = stack.trial();
        loop {
            for item in way_down(items, stack, &trial).filter(|way| !way.is_empty())? {
                if items.length(item.rest(stack.tables)) > 0 {
                    return Some((item, trial.height()));
                }
                item.finish(stack, &mut trial);
            }
        }
    }

    /// The symbol that the stack has at a height.
    fn symbol_at(&self, height: usize) -> Option<usize> {
        let stack = &self.context.stack;
        let item = self.parser.items().kernel(stack.state_at(&stack.trial(), height)).first()?;
        Some(stack.tables.rules[item.rule].symbols[item.dot - 1])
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
