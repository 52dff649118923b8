//! What an evaluation has to report: its diagnostics, or the failure that ended it.

use std::cell::RefCell;
use std::fmt::Display;

use super::extras::Extras;
use super::places::{Located, Location};
use crate::diagnostics::{Cause, Finding, locate_findings};
use crate::tree::missing::drop_at_missing;
use crate::tree::record::Nodes;
use crate::{Diagnostic, Error, Severity, Span};

/// What `?` in an equation makes of any error. It has no `Display`, or it could not take them all.
pub struct Failure(Option<Box<str>>);

impl Failure {
    /// A read failed, and has said why.
    #[cfg(panic = "abort")]
    pub(super) fn of_a_read() -> Failure {
        Failure(None)
    }

    pub(super) fn is_of_a_read(&self) -> bool {
        self.0.is_none()
    }
}

impl<E: Display> From<E> for Failure {
    #[cold]
    fn from(error: E) -> Self {
        Failure(Some(error.to_string().into()))
    }
}

/// A finding whose places may still be nodes.
#[derive(Clone)]
pub(super) struct Found {
    severity: Severity,
    place: Location,
    message: String,
    extras: Extras,
    cause: Cause,
}

impl Found {
    fn failure(span: Span, message: Box<str>, cause: Cause) -> Found {
        let (place, extras) = (Location::Extent(span), Extras::default());
        Found { severity: Severity::Error, place, message: message.into(), extras, cause }
    }

    /// Gives the ends of its extents their new offsets. `None` if one has none.
    pub(super) fn move_extents(&mut self, moved: &dyn Fn(usize) -> Option<usize>) -> Option<()> {
        for place in std::iter::once(&mut self.place).chain(self.extras.places_mut()) {
            if let Location::Extent(span) = place {
                *span = Span::new(moved(span.start)?, moved(span.end)?);
            }
        }
        Some(())
    }

    /// `None` if it points at a node, and there is no tree.
    fn resolve(self, tree: Option<&dyn Nodes>) -> Option<Finding> {
        let span_of = |place| match place {
            Location::Span(span) | Location::Extent(span) => Some(span),
            Location::Node(reference) => Some(tree?.span(tree?.referent(reference)?)),
        };
        let Cause { instance, is_fatal } = self.cause;
        let finding = Finding::new(self.severity, span_of(self.place)?, self.message);
        self.extras.add_to(Finding { instance, is_fatal, ..finding }, &span_of)
    }
}

/// Shared, since several closures in one equation may report.
#[derive(Default)]
pub struct Findings {
    found: RefCell<Vec<Found>>,
    /// The indexes of those whose equations have not yet been named by [`Findings::blame`].
    unblamed: RefCell<Vec<usize>>,
    failure: RefCell<Option<(Span, Failure, Cause)>>,
    is_muted: bool,
    /// Whether a failure is an error like any other.
    is_tolerant: bool,
}

impl Findings {
    /// Findings that drop what they are told.
    pub(super) fn muted() -> Findings {
        Findings { is_muted: true, ..Findings::default() }
    }

    /// The findings of an evaluation that goes on after a failure.
    pub(super) fn tolerant() -> Findings {
        Findings { is_tolerant: true, ..Findings::default() }
    }

    #[cold]
    pub fn error(&self, place: &dyn Located, message: String) {
        self.error_with(place, message, Extras::default());
    }

    #[cold]
    pub fn warning(&self, place: &dyn Located, message: String) {
        self.warning_with(place, message, Extras::default());
    }

    #[cold]
    pub fn error_with(&self, place: &dyn Located, message: String, extras: Extras) {
        self.add(Severity::Error, place.location(), message, extras);
    }

    #[cold]
    pub fn warning_with(&self, place: &dyn Located, message: String, extras: Extras) {
        self.add(Severity::Warning, place.location(), message, extras);
    }

    fn add(&self, severity: Severity, place: Location, message: String, extras: Extras) {
        if !self.is_muted {
            let mut found = self.found.borrow_mut();
            self.unblamed.borrow_mut().push(found.len());
            found.push(Found { severity, place, message, extras, cause: Cause::default() });
        }
    }

    /// Taken before an equation runs. On demand, it may be running inside another that has reported.
    #[inline]
    pub fn mark(&self) -> usize {
        self.unblamed.borrow().len()
    }

    /// Says which instance's equation has just run, and so reported all that is new since `mark`.
    #[inline]
    pub fn blame(&self, mark: usize, attribute: u32, node: u32) {
        if self.mark() > mark {
            self.name_cause(mark, (attribute, node));
        }
    }

    #[cold]
    fn name_cause(&self, mark: usize, instance: (u32, u32)) {
        let mut found = self.found.borrow_mut();
        for index in self.unblamed.borrow_mut().drain(mark..) {
            found[index].cause.instance = Some(instance);
        }
    }

    /// Notes why the evaluation is about to end.
    #[cold]
    pub fn fail(&self, span: Span, failure: Failure) {
        self.fail_in(None, span, failure);
    }

    /// The same, with the attribute and the node of the instance at fault.
    #[cold]
    pub fn fail_in(&self, instance: Option<(u32, u32)>, span: Span, failure: Failure) {
        let cause = Cause { instance, is_fatal: true };
        match failure {
            Failure(Some(message)) if self.is_tolerant => {
                self.found.borrow_mut().push(Found::failure(span, message, cause));
            }
            _ => drop(self.failure.borrow_mut().get_or_insert((span, failure, cause))),
        }
    }

    /// Takes the failure of `other` in the place of its own, if that has one.
    pub fn prefer_failure(&self, other: Findings) {
        if let Some(failure) = other.failure.into_inner() {
            self.failure.replace(Some(failure));
        }
    }

    pub(super) fn count(&self) -> usize {
        self.found.borrow().len()
    }

    /// Takes all but the first `count`. Their equations must have been blamed.
    #[inline]
    pub(super) fn split_off(&self, count: usize) -> Vec<Found> {
        self.found.borrow_mut().drain(count..).collect()
    }

    pub(super) fn extend(&self, more: &[Found]) {
        self.found.borrow_mut().extend_from_slice(more);
    }

    pub(super) fn take(&self) -> Findings {
        self.unblamed.take();
        Findings { found: self.found.take().into(), ..self.take_failure() }
    }

    pub(super) fn take_failure(&self) -> Findings {
        Findings { failure: self.failure.take().into(), ..Findings::default() }
    }

    pub(super) fn so_far(&self, tree: &dyn Nodes) -> Vec<Diagnostic> {
        Findings { found: self.found.clone(), ..Findings::default() }.diagnostics(tree)
    }

    /// The results with the diagnostics in source order, or the failure if there are no results.
    pub fn conclude<T>(
        self,
        tree: &dyn Nodes,
        results: Option<T>,
    ) -> Result<(T, Vec<Diagnostic>), Error> {
        let diagnostics = self.diagnostics(tree);
        match results {
            Some(results) => Ok((results, diagnostics)),
            None => Err(Error::new(diagnostics)),
        }
    }

    /// The diagnostics of an evaluation that had no tree. `None` if one points at a node.
    pub fn without_tree(self, text: &str) -> Option<Vec<Diagnostic>> {
        let found = self.found.into_inner().into_iter().map(|found| found.resolve(None));
        Some(locate_findings(text, found.collect::<Option<_>>()?))
    }

    /// The diagnostics in source order. A failure stands alone.
    pub fn diagnostics(self, tree: &dyn Nodes) -> Vec<Diagnostic> {
        let sources = &tree.records().sources;
        let resolve = |found: Found| found.resolve(Some(tree));
        if let Some((span, Failure(Some(message)), cause)) = self.failure.into_inner() {
            return sources.locate(Vec::from_iter(resolve(Found::failure(span, message, cause))));
        }
        let mut found = Vec::from_iter(self.found.into_inner().into_iter().filter_map(resolve));
        drop_at_missing(tree, &mut found);
        sources.locate(found)
    }
}

/// The diagnostics, if they are only warnings.
pub fn accept(diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Error> {
    if diagnostics.iter().any(|found| found.severity == Severity::Error) {
        return Err(Error::new(diagnostics));
    }
    Ok(diagnostics)
}

/// The warnings among some diagnostics.
pub fn warnings(diagnostics: &[Diagnostic]) -> Vec<Diagnostic> {
    diagnostics.iter().filter(|found| found.severity == Severity::Warning).cloned().collect()
}
