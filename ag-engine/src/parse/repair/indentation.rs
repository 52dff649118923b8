//! Finds where a closer was lost, which the parser notices only much later.
//!
//! ```text
//! function f()
//! ··if a then
//! ····g()
//! ··h()           no deeper than its `if`, beside which it could stand: a suspect
//! end             less deep than the `if` that it would close: the `end` goes before the suspect
//! function k()
//! end             the parser is stuck only here, and blames `function f`
//! ```
//!
//! A suspect alone proves little, since some blocks are not indented. It counts if a later line is
//! less deep than the opener, or if its opener is the one that is never closed.

use std::collections::{HashMap, HashSet};

use attrgram_format::tables::{ERROR, REDUCE};

use super::search::Reach;
use super::{Edit, Repairer};
use crate::parse::explain::Opener;
use crate::scan::Scanner;

/// What looking at a line costs, in steps.
const LINE_STEPS: usize = 16;
const TAB_WIDTH: usize = 8;

impl<'src> Repairer<'src> {
    /// An earlier place for the closer that an edit inserts at the error, or that the end of the
    /// text lacks. The parser is at the error, and is there again if there is no such place.
    pub(super) fn closer_by_indentation(&mut self, edit: Option<&Edit>) -> Option<Option<Edit>> {
        let stuck_at = self.taken;
        let is_insertion = |edit: &Edit| edit.at == stuck_at && edit.skipped.is_none();
        if !self.is_thorough() || !self.has_fuel() || !edit.is_none_or(is_insertion) {
            return Some(None);
        }
        let Some(opener) = self.stuck().opener() else { return Some(None) };
        let closer = opener.closer;
        let is_inserted = edit.is_none_or(|edit| edit.inserted.first() == Some(&closer));
        let is_far = self.text[opener.span.start..self.builder.last_end()].contains('\n');
        if !is_inserted || !is_far || !self.context.stack.allows(closer) {
            return Some(None);
        }
        let error = self.peek().0.start;
        let least = self.reach_with(closer).offset.max(error);

        self.go_to(self.history.before(opener.span.start))?;
        // By the offset of an opener: the first token that seems to be outside it.
        let mut suspects = HashMap::new();
        let mut tried = HashSet::new();
        while self.taken < stuck_at && self.has_fuel() {
            let here = self.taken;
            if let Some((open, is_less_deep)) = self.left_opener(closer) {
                let suspect = *suspects.entry(open).or_insert(here);
                if is_less_deep
                    && tried.insert(open)
                    && let Some(edit) = self.closer_at(suspect, closer, least)?
                {
                    return Some(Some(edit));
                }
            }
            self.steps += 1;
            self.go_to(here + 1)?;
        }
        // If more closers are lost, the end of the text is as far as one can get.
        let edit = match suspects.get(&opener.span.start) {
            Some(&suspect) => self.closer_at(suspect, closer, least)?,
            None => None,
        };
        if edit.is_none() {
            self.go_to(stuck_at)?;
        }
        Some(edit)
    }

    /// The edit that inserts a closer before a token, if the parse then gets to an offset.
    fn closer_at(&mut self, at: usize, closer: usize, least: usize) -> Option<Option<Edit>> {
        self.go_to(at)?;
        let mut edit = Edit::new(at, self.cursor);
        self.insert(&mut self.context.stack.trial(), &mut edit, closer);
        Some((self.reach_with(closer).offset >= least).then_some(edit))
    }

    fn reach_with(&mut self, closer: usize) -> Reach {
        let mut trial = self.context.stack.trial();
        let mut edit = Edit::new(self.taken, self.cursor);
        self.insert(&mut trial, &mut edit, closer);
        self.run_trial(trial, edit.resume, (0, false), None).unwrap_or_default()
    }

    /// If the next token starts a line that seems to be outside what `closer` would close: the
    /// offset of that opener, and whether the line is less deep than the opener's.
    fn left_opener(&mut self, closer: usize) -> Option<(usize, bool)> {
        let (next, _) = self.peek();
        if !self.is_at_line_end(self.cursor, next) || !self.context.stack.allows(closer) {
            return None;
        }
        self.steps += LINE_STEPS + self.context.stack.depth() / 8;
        let Opener { span, .. } = self.stuck().opener().filter(|own| own.closer == closer)?;
        let opening_line = self.line_up_to(span.end);
        let own = depth(self.line_up_to(next.start));
        let theirs = depth(opening_line);
        let is_outside =
            own < theirs || (own == theirs && self.is_beside(opening_line, closer, next.terminal));
        is_outside.then_some((span.start, own < theirs))
    }

    /// Whether, after the closer, a terminal starts what the opener's line could start. An `else`
    /// or the closer itself does not.
    fn is_beside(&mut self, opening_line: &str, closer: usize, terminal: usize) -> bool {
        let first = Scanner::new(&self.tables.lexer, self.tables.end(), opening_line).next_token();
        let stack = &mut self.context.stack;
        let mut trial = stack.trial();
        if first.is_fault() || !stack.advance(&mut trial, closer) {
            return false;
        }
        let mut shifting = 0;
        if !stack.advance_visiting(&mut trial, terminal, |state| shifting = state) {
            return false;
        }
        let action = self.tables.entries[shifting as usize + first.terminal];
        action != ERROR && action < REDUCE
    }

    /// The start of the line that has an offset.
    pub(super) fn line_up_to(&mut self, offset: usize) -> &'src str {
        let start = self.text[..offset].rfind('\n').map_or(0, |end| end + 1);
        self.steps += (offset - start) / 64;
        &self.text[start..offset]
    }
}

/// The blanks that a line starts with.
pub(super) fn blanks(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn depth(line: &str) -> usize {
    blanks(line).chars().map(|blank| if blank == '\t' { TAB_WIDTH } else { 1 }).sum()
}
