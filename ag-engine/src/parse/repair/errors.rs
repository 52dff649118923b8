//! Gathers the repairs into errors. One that is close behind another may only follow from it, so
//! the two are one error, with one fix for both.

use super::fix::{Change, append};
use crate::diagnostics::Finding;

/// A repair joins the last error if fewer tokens than this were taken in between.
const QUIET_TOKENS: usize = 3;
/// The most labels that an error gets in that way.
const MAX_LABELS: usize = 4;

pub(super) struct Errors<'src> {
    text: &'src str,
    all: Vec<(Finding, Option<Change>)>,
    repairs: usize,
    /// How many tokens had been taken at the last repair.
    last_at: usize,
    /// The last error is an unfinished token, which may have swallowed whatever else is missing.
    is_lexical: bool,
}

impl<'src> Errors<'src> {
    pub fn new(text: &'src str) -> Self {
        Errors { text, all: Vec::new(), repairs: 0, last_at: 0, is_lexical: false }
    }

    pub fn repairs(&self) -> usize {
        self.repairs
    }

    /// Adds a repair that was made after `at` tokens.
    pub fn add(&mut self, finding: Finding, fix: Option<Change>, at: usize) {
        let is_close = at < self.last_at + QUIET_TOKENS;
        self.repairs += 1;
        self.last_at = at;
        let Some((first, first_fix)) = self.all.last_mut().filter(|_| is_close) else {
            self.is_lexical = false;
            return self.all.push((finding, fix));
        };
        if !self.is_lexical && first.labels.len() < MAX_LABELS {
            first.labels.push((finding.span, finding.message));
        }
        *first_fix =
            first_fix.take().zip(fix).map(|(first, second)| join(self.text, first, second));
    }

    /// The same for a fault of the lexer, which no earlier repair can have caused.
    pub fn add_lexical(&mut self, finding: Finding, fix: Option<Change>, at: usize) {
        self.repairs += 1;
        self.last_at = at;
        self.is_lexical = true;
        self.all.push((finding, fix));
    }

    pub fn finish(self) -> Vec<Finding> {
        let with_fix = |(mut finding, fix): (Finding, Option<Change>)| {
            finding.fixes.extend(fix.map(|own| (own.span, own.new_text, own.message)));
            finding
        };
        self.all.into_iter().map(with_fix).collect()
    }
}

fn join(text: &str, mut first: Change, second: Change) -> Change {
    match text.get(first.span.end..second.span.start).filter(|between| !between.is_empty()) {
        Some(between) => first.new_text.extend([between, &second.new_text]),
        // Neither was spaced with the other in mind.
        None if first.new_text.is_empty() => {
            first.new_text = format!(" {}", second.new_text.trim_start_matches(' '))
        }
        None => append(&mut first.new_text, &second.new_text),
    }
    first.span = first.span.to(second.span);
    first.message = "make these changes".into();
    first
}
