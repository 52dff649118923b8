//! Compares expected errors and warnings with those that were reported.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use super::Failure;
use super::syntax::{Claim, Expectation, MAX_PER_LINE, Wanted};
use crate::escape::quoted;
use crate::{Diagnostic, Severity};

/// Pairs each expected diagnostic with one of its own. `diagnostics` are in source order.
pub(super) fn check(expectations: &[Expectation], diagnostics: &[Diagnostic]) -> Vec<Failure> {
    let mut expected = Vec::from_iter(expectations.iter().filter_map(|own| match &own.claim {
        Claim::Diagnostic(wanted) => Some((own, wanted)),
        Claim::Value { .. } => None,
    }));
    // Where there are too few to go round, the vaguest expectation is the one to fail.
    expected.sort_by_key(|(_, wanted)| Reverse((wanted.part.len(), wanted.code.is_some())));

    let mut failures = Vec::new();
    let mut pairs = Pairs { candidates: Vec::new(), takers: vec![None; diagnostics.len()] };
    for (index, (&Expectation { span, line, .. }, wanted)) in expected.into_iter().enumerate() {
        let on_line = on_line(diagnostics, line);
        let fitting = on_line.clone().filter(|&at| wanted.fits(&diagnostics[at]));
        pairs.candidates.push(fitting.take(MAX_PER_LINE).collect());
        if !pairs.find_partner(index, &mut HashSet::new()) {
            failures.push((span, wanted.complaint(line, &diagnostics[on_line])));
        }
    }
    for (found, taker) in diagnostics.iter().zip(pairs.takers) {
        if found.severity == Severity::Error && taker.is_none() {
            failures.push((found.span, format!("unexpected error: {}", found.message)));
        }
    }
    failures
}

fn on_line(diagnostics: &[Diagnostic], line: usize) -> Range<usize> {
    let first = diagnostics.partition_point(|found| found.line < line);
    first..diagnostics.partition_point(|found| found.line <= line)
}

/// A bipartite matching. One expectation may name a code and another a text, so that neither can
/// safely choose first.
struct Pairs {
    /// For each expectation, the diagnostics that fit it.
    candidates: Vec<Vec<usize>>,
    /// For each diagnostic, the expectation that has it.
    takers: Vec<Option<usize>>,
}

impl Pairs {
    /// Finds an augmenting path, which is no longer than the expectations of one line are many.
    fn find_partner(&mut self, expectation: usize, tried: &mut HashSet<usize>) -> bool {
        let mut candidates = self.candidates[expectation].clone();
        candidates.sort_by_key(|&at| self.takers[at].is_some());
        for at in candidates {
            let taker = self.takers[at];
            if tried.insert(at) && taker.is_none_or(|taker| self.find_partner(taker, tried)) {
                self.takers[at] = Some(expectation);
                return true;
            }
        }
        false
    }
}

impl Wanted {
    fn fits(&self, found: &Diagnostic) -> bool {
        self.fits_but_for_code(found) && (self.code.is_none() || self.code == found.code)
    }

    fn fits_but_for_code(&self, found: &Diagnostic) -> bool {
        found.severity == self.severity && found.message.contains(&self.part)
    }

    fn complaint(&self, line: usize, on_line: &[Diagnostic]) -> String {
        let Wanted { severity, code, part } = self;
        let further = if on_line.iter().any(|own| self.fits(own)) { "further " } else { "" };
        let mut message = format!("line {line} has no {further}{severity}");
        if let Some(code) = code {
            message += &format!("[{code}]");
        }
        if !part.is_empty() {
            message += &format!(" that says {}", quoted(part));
        }
        let near = on_line.iter().find(|own| self.fits_but_for_code(own) && !self.fits(own));
        let warning = on_line.iter().find(|own| own.severity == Severity::Warning);
        match (near.map(|near| &near.code), warning) {
            (Some(Some(code)), _) => message + &format!("; it has {severity}[{code}]"),
            (Some(None), _) => message + "; it has one with no code",
            (None, Some(other)) => message + "; it has the warning: " + &other.message,
            (None, None) => message,
        }
    }
}
