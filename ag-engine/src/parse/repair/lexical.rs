//! Passes over what the lexer could not read: a token or a comment that does not end, and wrong
//! indentation. An unfinished token counts as a missing one of its kind.

use super::fix::Change;
use super::{Edit, Repairer};
use crate::Span;
use crate::parse::explain::QUOTES;
use crate::scan::{Scanner, Token, Unfinished, WRONG_CHARACTER};

/// How many tokens back an unfinished one may start, whose start was read as shorter ones.
const WINDOW: usize = 40;

impl Repairer<'_> {
    /// Tells whether such a fault is why the next token does not fit.
    pub(super) fn pass_lexical_fault(&mut self, misfit: Token) -> Option<bool> {
        if misfit.is_fault() && misfit.terminal != WRONG_CHARACTER {
            let finding = self.stuck().lexical_error()?;
            self.errors.add_lexical(finding, None, self.taken);
            self.cursor = self.peek().1;
            return Some(true);
        }
        if !self.is_thorough() {
            return Some(false);
        }
        let Some(unfinished) = self.stuck().unfinished() else { return Some(false) };
        let stuck_at = self.taken;
        self.go_to(stuck_at.saturating_sub(WINDOW).max(self.history.earliest()))?;
        let points = self.points_up_to(stuck_at);
        let is_start = |next: Token| next.start == unfinished.start && next.end > next.start;
        let Some(point) = points.into_iter().find(|point| is_start(point.next)) else {
            self.go_to(stuck_at)?;
            return Some(false);
        };
        self.go_to(point.at)?;
        let span = self.extent(unfinished);
        let mut edit = Edit::new(point.at, self.peek().1);
        edit.resume.position = span.end;
        edit.resume.last_end = span.end;
        edit.resume.open_brackets = point.cursor.open_brackets;
        edit.inserted.extend(unfinished.terminal.filter(|&own| self.context.stack.allows(own)));
        let finding = self.stuck().explain_unfinished(unfinished);
        let fix = self.closing_quote(span).filter(|_| !edit.inserted.is_empty());
        self.errors.add_lexical(finding, fix, edit.at);
        self.apply(&edit)?;
        Some(true)
    }

    /// All of a comment, and of a token what is on its line.
    fn extent(&self, Unfinished { terminal, start, stuck }: Unfinished) -> Span {
        if terminal.is_none() {
            return Span::new(start, stuck);
        }
        let read = &self.text[start..stuck];
        if stuck == self.text.len() {
            let first_line = read.lines().next().filter(|line| !line.is_empty());
            return Span::new(start, start + first_line.unwrap_or(read).len());
        }
        // After a wrong escape, the closing quote would open another string.
        let quote = read.chars().next().filter(|c| QUOTES.contains(c));
        let is_end = |c: char| Some(c) == quote || c == '\n';
        let closing = quote.and_then(|_| self.text[stuck..].match_indices(is_end).next());
        match closing {
            Some((offset, found)) if found != "\n" => Span::new(start, stuck + offset + 1),
            _ => Span::new(start, stuck),
        }
    }

    /// The opening quote again at the end, if that makes a token.
    fn closing_quote(&self, span: Span) -> Option<Change> {
        let read = &self.text[span.range()];
        let quote = read.chars().find(|c| QUOTES.contains(c))?;
        let closed = format!("{read}{quote}");
        let token = Scanner::new(&self.tables.lexer, self.tables.end(), &closed).next_token();
        (!token.is_fault() && token.span() == Span::new(0, closed.len())).then(|| Change {
            span: Span::new(span.end, span.end),
            new_text: quote.into(),
            message: "close the quote".into(),
        })
    }
}
