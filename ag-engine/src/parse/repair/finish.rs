//! Completes the tree at the end of the text, with the shortest sentences.
//!
//! It follows the rules and not the tables, from which precedence may have taken a shift.

use super::records::MISSING;
use super::{Edit, Repairer};
use crate::parse::builder::Symbol;
use crate::parse::completion::way_down;
use crate::parse::items::Item;

/// A few rules can make a shortest sentence as long as they like. What needs a longer one than this
/// is dropped, like what no text can finish.
const MAX_LENGTH: usize = 1 << 16;

enum Step {
    Derive(usize),
    Reduce(usize),
}

impl Repairer<'_> {
    pub(super) fn finish(&mut self) -> Option<()> {
        let mut edit = Edit::new(self.taken, self.cursor);
        let items = loop {
            match self.way_out() {
                Some(items) => break items,
                None => {
                    edit.skipped = self.covered(1, edit.skipped);
                    self.discard();
                }
            }
        };
        let mut symbols =
            Vec::from_iter(items.iter().flat_map(|item| item.rest(self.tables)).copied());
        if self.context.stack.depth() == 0 {
            symbols.push(self.parser.items().start);
        }
        edit.inserted.extend(self.parser.items().sentence(self.tables, &symbols));
        let (end, _) = self.peek();
        let finding = self.describe(&edit, end);
        let fix = self.fix(&edit);
        self.errors.add(finding, fix, edit.at);

        if self.context.stack.depth() == 0 {
            return self.derive(&symbols);
        }
        for item in items {
            self.derive(item.rest(self.tables))?;
            self.reduce(item.rule)?;
        }
        Some(())
    }

    /// The items to finish, in order. `None` if the top of the stack leads nowhere.
    fn way_out(&self) -> Option<Vec<Item>> {
        let items = self.parser.items();
        let stack = &self.context.stack;
        let mut trial = stack.trial();
        let mut all = Vec::new();
        while trial.height() > 0 {
            let way = way_down(items, stack, &trial)?;
            if way.is_empty() {
                break;
            }
            for item in way {
                if items.length(item.rest(self.tables)) > MAX_LENGTH {
                    return None;
                }
                item.finish(stack, &mut trial);
                all.push(item);
            }
        }
        Some(all)
    }

    /// Puts symbols on the builder's stack, each over its shortest sentence.
    fn derive(&mut self, symbols: &[usize]) -> Option<()> {
        let mut pending = Vec::from_iter(symbols.iter().rev().copied().map(Step::Derive));
        while let Some(step) = pending.pop() {
            match step {
                Step::Reduce(rule) => self.reduce(rule)?,
                Step::Derive(terminal) if terminal < self.tables.end() => {
                    let here = self.builder.last_end() as u32;
                    self.builder.push(Symbol { node: MISSING, start: here, end: here });
                }
                Step::Derive(nonterminal) => {
                    let rule = self.parser.items().shortest_rule(nonterminal);
                    pending.push(Step::Reduce(rule));
                    let right_side = self.tables.rules[rule].symbols.iter().copied();
                    pending.extend(right_side.rev().map(Step::Derive));
                }
            }
        }
        Some(())
    }
}
