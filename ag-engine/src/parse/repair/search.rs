//! Finds the edit after which the parse gets furthest.
//!
//! Edits are tried from the likeliest on, and a later one must get strictly further. So the search
//! ends with the first that reaches the end of the text, and drops one as soon as it comes to a
//! place with the same stack as an earlier one.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::{Edit, Repairer};
use crate::parse::stack::Trial;
use crate::scan::{Cursor, Token};

/// How many tokens before the error an edit may be.
const WINDOW: usize = 40;
/// An edit is good if this many tokens fit after it, from the error on.
const ENOUGH: usize = 3;
/// Once it has had enough of those, a run is compared with earlier ones only this many bytes apart.
const STRIDE: usize = 128;

/// The parser before a token.
#[derive(Clone)]
pub(super) struct Point {
    /// How many tokens it has taken.
    pub at: usize,
    pub trial: Trial,
    pub cursor: Cursor,
    pub next: Token,
}

/// How far the parse gets after an edit.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// Where the first token that does not fit starts, or `usize::MAX` if all do.
    pub offset: usize,
    /// How many fit, from the error on.
    pub tokens: usize,
}

impl Reach {
    pub fn is_end(self) -> bool {
        self.offset == usize::MAX
    }

    pub fn is_good(self) -> bool {
        self.tokens >= ENOUGH || self.is_end()
    }
}

pub(super) struct Search<'r, 'src> {
    pub repairer: &'r mut Repairer<'src>,
    /// Up to the error, which is the last.
    pub points: Vec<Point>,
    /// The hashes of the places and stacks that runs have come to.
    seen: HashSet<u64>,
    best: Option<Edit>,
    pub reach: Reach,
}

impl<'r, 'src> Search<'r, 'src> {
    /// The parser is before a token that does not fit, and which is not the end of the text. It is
    /// there again afterwards. The edit gets past that token, or skips it.
    pub fn best_edit(repairer: &'r mut Repairer<'src>) -> Option<Edit> {
        let stuck_at = repairer.taken;
        let window = if repairer.has_fuel() { WINDOW } else { 0 };
        repairer.go_to(stuck_at.saturating_sub(window).max(repairer.history.earliest()))?;
        let points = repairer.points_up_to(stuck_at);
        let reach = Reach::default();
        let mut search = Search { repairer, points, seen: HashSet::new(), best: None, reach };
        search.try_all();
        let edit = search.best.take().unwrap_or_else(|| search.skip_one());
        search.repairer.go_to(stuck_at)?;
        Some(edit)
    }

    fn try_all(&mut self) {
        if self.is_over() {
            return;
        }
        let error = self.points.len() - 1;
        let line_start = self.line_start();
        let is_near = |point: usize| error - point <= 1 || Some(point) == line_start;
        let near = self.singles(is_near);
        let (gentle, rough) = near.split_at(near.partition_point(|single| single.is_gentle()));
        self.try_singles(gentle);
        // A line that is being typed lacks its end.
        if let Some(point) = line_start {
            self.try_completions(point, 0);
        }
        self.try_singles(rough);
        if !self.is_over() {
            let far = self.singles(|point| !is_near(point));
            self.try_singles(&far);
        }
        if !self.reach.is_good() {
            self.try_longer();
        }
    }

    /// The last point at which a line ends.
    fn line_start(&self) -> Option<usize> {
        self.points.iter().rposition(|own| self.repairer.is_at_line_end(own.cursor, own.next))
    }

    pub fn error(&self) -> &Point {
        &self.points[self.points.len() - 1]
    }

    pub fn is_over(&self) -> bool {
        self.reach.is_end() || !self.repairer.has_fuel()
    }

    /// Runs the parse after an edit, which has led to `trial`. It is kept if it is the best so
    /// far, and the text ends or `fewest` tokens fit.
    pub fn consider(&mut self, edit: &Edit, trial: Trial, fewest: usize) {
        let error = self.error();
        // Tokens of layout have no width, so only an edit at the error is sure to get past them.
        let counted_from = (error.next.start, edit.at == error.at);
        let seen = Some(&mut self.seen);
        let Some(reach) = self.repairer.run_trial(trial, edit.resume, counted_from, seen) else {
            return;
        };
        let rank = |reach: Reach| (reach.is_good(), reach.offset);
        let is_best = self.best.is_none() || rank(reach) > rank(self.reach);
        if is_best && (reach.tokens >= fewest || reach.is_end()) {
            self.best = Some(edit.clone());
            self.reach = reach;
        }
    }

    /// The same for an edit that skips much, and must show that it found a place to go on.
    pub fn consider_if_good(&mut self, edit: &Edit, trial: Trial) {
        self.consider(edit, trial, ENOUGH);
    }

    /// What is left if nothing else fits.
    fn skip_one(&mut self) -> Edit {
        let Point { at, trial, cursor, .. } = self.error().clone();
        let mut edit = Edit::new(at, cursor);
        self.repairer.skip(&trial, &mut edit);
        edit
    }
}

impl Repairer<'_> {
    /// The points from the parser's own up to a later one.
    pub(super) fn points_up_to(&mut self, last: usize) -> Vec<Point> {
        let mut trial = self.context.stack.trial();
        let mut after = self.cursor;
        let mut points = Vec::with_capacity(last + 1 - self.taken);
        for at in self.taken..=last {
            let cursor = after;
            let next = self.context.next_after(&trial, &mut after);
            points.push(Point { at, trial: trial.clone(), cursor, next });
            self.context.stack.advance(&mut trial, next.terminal);
        }
        points
    }

    /// Parses on a trial stack until a token does not fit. `counted_from` has the offset from which
    /// tokens count, and whether empty ones do. `None` if it joins a run that has been seen.
    pub(super) fn run_trial(
        &mut self,
        mut trial: Trial,
        mut cursor: Cursor,
        (first_offset, counts_empty): (usize, bool),
        mut seen: Option<&mut HashSet<u64>>,
    ) -> Option<Reach> {
        let mut tokens = 0;
        loop {
            let before = cursor.position;
            let token = self.context.next_after(&trial, &mut cursor);
            self.steps += 1 + (cursor.position - before) / 16 + trial.pushed.len() / 32;
            if !self.context.stack.advance(&mut trial, token.terminal) {
                // There are no more tokens that could speak for it, and the rest can be completed.
                if token.terminal == self.tables.end() && tokens > 0 {
                    tokens = tokens.max(ENOUGH);
                }
                return Some(Reach { offset: token.start, tokens });
            }
            if token.terminal == self.tables.end() {
                return Some(Reach { offset: usize::MAX, tokens });
            }
            let is_counted =
                token.start >= first_offset && (counts_empty || token.end > token.start);
            tokens += usize::from(is_counted);
            if tokens >= ENOUGH && !self.has_fuel() {
                return Some(Reach { offset: token.end, tokens });
            }
            let is_compared = tokens <= 2 * ENOUGH || before / STRIDE != cursor.position / STRIDE;
            if is_compared && let Some(seen) = &mut seen {
                let place = (cursor.position, cursor.open_brackets, &trial);
                if !seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(place)) {
                    return None;
                }
            }
        }
    }

    /// Makes an edit skip the next token too, and gives that.
    pub(super) fn skip(&mut self, trial: &Trial, edit: &mut Edit) -> Token {
        let before = edit.resume.position;
        let open_brackets = edit.resume.open_brackets;
        let token = self.context.next_after(trial, &mut edit.resume);
        self.steps += 1 + (edit.resume.position - before) / 16;
        edit.resume.open_brackets = open_brackets;
        if Some(token.terminal) == self.tables.lexer.rules.indent {
            self.context.tokens.hide_level(&mut edit.resume);
        }
        edit.skipped = Some(edit.skipped.map_or(token.span(), |earlier| earlier.to(token.span())));
        token
    }

    /// Makes an edit insert a terminal too, if the trial allows it.
    pub(super) fn insert(&mut self, trial: &mut Trial, edit: &mut Edit, terminal: usize) -> bool {
        self.steps += 1;
        edit.inserted.push(terminal);
        self.context.tokens.take(&mut edit.resume, terminal);
        self.context.stack.advance(trial, terminal)
    }
}
