//! The edits of several tokens: completing what is open, `%error`, and skipping.
//!
//! A completion is any start of the shortest way to finish the stack. After `f(g(1 +`:
//!
//! ```text
//! inserted     then fits
//! num          `)` `,` `+`
//! num ) )      `;` `+`
//! num ) ) ;    a statement
//! ```

use super::search::{Point, Search};
use super::{Edit, Repairer};
use crate::parse::completion::way_down;
use crate::parse::stack::Trial;

/// The most tokens that a completion inserts, and the most rules that it finishes.
const MAX_COMPLETION: usize = 32;
/// The most tokens that are skipped before a completion. More are skipped one by one.
const MAX_SKIPPED: usize = 8;
/// How many more are tried, once an edit is known that gets somewhere.
const MORE_SKIPPED: usize = 2;

impl Search<'_, '_> {
    /// For an error that no edit of one token mends.
    pub(super) fn try_longer(&mut self) {
        let error = self.points.len() - 1;
        let mut most = if self.reach.tokens > 0 { MORE_SKIPPED } else { MAX_SKIPPED };
        self.try_completions(error, 0);
        if self.reach.is_good() {
            most = MORE_SKIPPED;
        } else if self.try_error_production() {
            return;
        }
        let mut skipped = 1;
        while skipped <= most {
            self.try_completions(error, skipped);
            if self.reach.is_good() {
                most = most.min(skipped + MORE_SKIPPED);
            }
            skipped += 1;
        }
    }

    /// Skips some tokens at a point, and tries each completion there.
    pub(super) fn try_completions(&mut self, point: usize, skipped: usize) {
        if self.is_over() {
            return;
        }
        let Point { at, mut trial, cursor, .. } = self.points[point].clone();
        let mut edit = Edit::new(at, cursor);
        if !(0..skipped).all(|_| self.repairer.skip_within_block(&trial, &mut edit)) {
            return;
        }
        if skipped > 1 {
            self.consider_if_good(&edit, trial.clone());
        }
        let rules = &self.repairer.tables.lexer.rules;
        let mut open_blocks = 0;
        for terminal in self.repairer.completion(trial.clone()) {
            // The lexer closes the blocks that it opened, and no others.
            open_blocks += i32::from(Some(terminal) == rules.indent);
            open_blocks -= i32::from(Some(terminal) == rules.dedent);
            let is_refused = open_blocks < 0 || self.is_over();
            if is_refused || !self.repairer.insert(&mut trial, &mut edit, terminal) {
                return;
            }
            let is_layout = self.repairer.is_layout(self.error().next.terminal);
            match (open_blocks, skipped) {
                // A line's end is not skipped lightly.
                (0, 0) if is_layout => self.consider(&edit, trial.clone(), 1),
                (0, _) => self.consider_if_good(&edit, trial.clone()),
                _ => {}
            }
        }
    }

    /// Pops symbols until `%error` fits, and skips tokens until one fits after it, as yacc does.
    /// Tells whether that is the best edit so far.
    fn try_error_production(&mut self) -> bool {
        let Point { at, mut trial, cursor, .. } = self.error().clone();
        let mut edit = Edit::new(at, cursor);
        if !self.repairer.shift_error(&mut trial, &mut edit) {
            return false;
        }
        while !self.is_over() {
            let next = self.repairer.context.next_after(&trial, &mut { edit.resume });
            if self.repairer.context.stack.allows_after(&trial, next.terminal) {
                let before = self.reach.offset;
                self.consider(&edit, trial, 1);
                return self.reach.offset > before;
            }
            if !self.repairer.skip_within_block(&trial, &mut edit) {
                break;
            }
        }
        false
    }
}

impl Repairer<'_> {
    /// Skips a token, unless that is the end of a block or of the text, or hides what follows.
    fn skip_within_block(&mut self, trial: &Trial, edit: &mut Edit) -> bool {
        let token = self.skip(trial, edit);
        let is_dedent = Some(token.terminal) == self.tables.lexer.rules.dedent;
        !is_dedent && token.terminal != self.tables.end() && !token.hides_the_rest()
    }

    /// The first terminals of the shortest way to finish a stack.
    fn completion(&mut self, mut trial: Trial) -> Vec<usize> {
        let items = self.parser.items();
        let stack = &self.context.stack;
        let mut terminals = Vec::new();
        if trial.height() == 0 {
            terminals.extend(items.sentence(self.tables, &[items.start]).take(MAX_COMPLETION));
        }
        for _ in 0..MAX_COMPLETION {
            let Some(way) = way_down(items, stack, &trial).filter(|way| !way.is_empty()) else {
                break;
            };
            self.steps += 8 * way.len();
            for item in way {
                let sentence = items.sentence(self.tables, item.rest(self.tables));
                terminals.extend(sentence.take(MAX_COMPLETION - terminals.len()));
                item.finish(stack, &mut trial);
            }
        }
        let error = self.parser.error_terminal();
        terminals.into_iter().take_while(|&terminal| Some(terminal) != error).collect()
    }

    /// Pops symbols until the trial takes `%error`. False if it never does within its block.
    fn shift_error(&mut self, trial: &mut Trial, edit: &mut Edit) -> bool {
        let Some(error) = self.parser.error_terminal() else { return false };
        let rules = &self.tables.lexer.rules;
        let mut popped = 0;
        let mut closed_blocks = 0;
        while !self.context.stack.allows_after(trial, error) {
            if trial.height() == 0 || !self.has_fuel() {
                return false;
            }
            let symbol =
                self.parser.items().symbol_of(self.tables, self.context.stack.top_of(trial));
            closed_blocks += i32::from(symbol == rules.dedent);
            closed_blocks -= i32::from(symbol == rules.indent);
            if closed_blocks < 0 {
                return false;
            }
            // Layout goes on once the parser has forgotten a bracket.
            let is_side =
                |side: usize| rules.brackets.iter().any(|pair| Some(pair[side]) == symbol);
            let open_brackets = edit.resume.open_brackets + usize::from(is_side(1));
            edit.resume.open_brackets = open_brackets.saturating_sub(usize::from(is_side(0)));
            trial.pop(1);
            popped += 1;
            self.steps += 1;
        }
        edit.popped = Some(popped);
        closed_blocks == 0 && self.context.stack.advance(trial, error)
    }
}
