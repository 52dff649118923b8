//! What can come at an offset of a text that may be broken before it.

use super::Repairer;
use crate::parse::Parser;
use crate::scan::Token;

/// The symbols of the tokens that the parser can take at an offset. `None` if that is inside a
/// token or a comment.
pub(in crate::parse) fn expected(
    parser: &'static Parser,
    text: &str,
    offset: usize,
) -> Option<Vec<usize>> {
    // With a letter there, the line is not blank, and so gets its tokens of layout.
    let (before, after) = text.split_at_checked(offset)?;
    let text = format!("{before}x{after}");
    let mut repairer = Repairer::new(parser, &text);
    repairer.run_to(offset)?;
    let terminals = parser.tables().terminals.iter().enumerate();
    let allowed = terminals.filter(|&(terminal, _)| repairer.context.stack.allows(terminal));
    Some(allowed.map(|(_, &symbol)| symbol).collect())
}

impl Repairer<'_> {
    /// Stops before the token that starts at an offset, having repaired only what is before it.
    fn run_to(&mut self, offset: usize) -> Option<()> {
        loop {
            self.forget_history();
            let misfit = self.advance()?.filter(|&misfit| self.is_before(misfit, offset));
            let Some(misfit) = misfit else { break };
            self.mend(misfit)?.then_some(())?;
        }
        self.go_to(self.history.before(offset))?;
        loop {
            let (token, _) = self.peek();
            if !self.is_before(token, offset) {
                // A repair may have skipped the letter, and the parser is then right for that too.
                let is_skipped = self.cursor.position > offset && self.cursor.last_end <= offset;
                return (token.start == offset || is_skipped).then_some(());
            }
            let next = self.taken + 1;
            self.go_to(next)?;
            (self.taken == next).then_some(())?;
        }
    }

    fn is_before(&self, token: Token, offset: usize) -> bool {
        token.start < offset || (token.start == offset && self.is_layout(token.terminal))
    }
}
