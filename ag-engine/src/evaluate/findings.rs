//! What an evaluation has to report: its diagnostics, or the failure that ended it.

use std::cell::RefCell;
use std::fmt::Display;

use crate::diagnostics::{Cause, Finding, locate};
use crate::tree::record::Nodes;
use crate::{Diagnostic, Error, Ref, Severity, Span};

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

#[derive(Clone)]
pub enum Location {
    Span(Span),
    Node(u32),
}

/// What `error!` and `warning!` can point at.
#[diagnostic::on_unimplemented(
    message = "a diagnostic cannot point at a `{Self}`",
    label = "expected an occurrence, a node or a `Span`"
)]
pub trait Located {
    fn location(&self) -> Location;
}

impl Located for Span {
    fn location(&self) -> Location {
        Location::Span(*self)
    }
}

impl<M> Located for Ref<M> {
    fn location(&self) -> Location {
        Location::Node(self.__id())
    }
}

impl<T: Located> Located for &T {
    fn location(&self) -> Location {
        T::location(self)
    }
}

/// Shared, since several closures in one equation may report.
#[derive(Default)]
pub struct Findings {
    found: RefCell<Vec<(Severity, Location, String, Cause)>>,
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
        self.add(Severity::Error, place, message);
    }

    #[cold]
    pub fn warning(&self, place: &dyn Located, message: String) {
        self.add(Severity::Warning, place, message);
    }

    fn add(&self, severity: Severity, place: &dyn Located, message: String) {
        if !self.is_muted {
            let mut found = self.found.borrow_mut();
            self.unblamed.borrow_mut().push(found.len());
            found.push((severity, place.location(), message, Cause::default()));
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
            found[index].3.instance = Some(instance);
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
                let error = (Severity::Error, Location::Span(span), message.into(), cause);
                self.found.borrow_mut().push(error);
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
        let resolve = |(severity, location, message, _)| match location {
            Location::Span(span) => Some((severity, span, message)),
            Location::Node(_) => None,
        };
        Some(locate(text, self.found.into_inner().into_iter().map(resolve).collect::<Option<_>>()?))
    }

    /// The diagnostics in source order. A failure stands alone.
    pub fn diagnostics(self, tree: &dyn Nodes) -> Vec<Diagnostic> {
        let sources = &tree.records().sources;
        let finding = |severity, span, message, Cause { instance, is_fatal }| Finding {
            instance,
            is_fatal,
            ..Finding::new(severity, span, message)
        };
        if let Some((span, Failure(Some(message)), cause)) = self.failure.into_inner() {
            return sources.locate(vec![finding(Severity::Error, span, message.into(), cause)]);
        }
        let resolve = |(severity, location, message, cause)| {
            let span = match location {
                Location::Span(span) => span,
                Location::Node(node) => tree.span(node),
            };
            finding(severity, span, message, cause)
        };
        let mut found = Vec::from_iter(self.found.into_inner().into_iter().map(resolve));
        tree.records().drop_at_missing(&mut found);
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
