//! Going on after a failure, as the evaluator of a workspace does.
//!
//! A failed instance gives `None` to its reader, which then fails too, as in any evaluation. But
//! here each remembers that it failed, and the sweep goes on to the next. For `(1/0) + (2/0)`:
//!
//! ```text
//! the sweep asks for   which                      reports
//! 1/0                  fails                      division by zero
//! (1/0)                reads a failed instance
//! 2/0                  fails                      division by zero
//! (2/0), and the sum   read a failed instance
//! ```
//!
//! If a check that adds to a collection fails, nothing says to whom it would have added. So every
//! instance of that collection fails.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use super::{Engine, Evaluator, Plan};
use crate::Span;
use crate::evaluate::{Findings, Stack};
use crate::schema::Role;
use crate::tree::record::Nodes;

/// Reaching a limit takes long, so the evaluation ends after so many have been reached.
const MAX_EXCESSES: u32 = 16;

impl Engine {
    /// An engine that goes on after a failure. With `explains`, it notes how each value came about.
    pub fn tolerant(plan: &'static Plan, explains: bool) -> Engine {
        Engine { findings: Findings::tolerant(), is_tolerant: true, ..Engine::new(plan, explains) }
    }

    /// How many equations have run since the last call.
    pub fn take_equation_count(&self) -> u64 {
        self.equations.take()
    }

    /// Reports the failure that has just come out, if it is to be tolerated.
    #[cold]
    pub fn carry_on(&self, nodes: &dyn Nodes) -> Option<()> {
        // A cycle is known only once the failure is back at its start.
        let is_open = self.trail.borrow().as_ref().is_some_and(|trail| trail.is_open());
        if !self.is_tolerant || is_open {
            return None;
        }
        self.explain(nodes);
        (self.excesses.get() < MAX_EXCESSES).then_some(())
    }

    /// Runs the rule of an instance, for which a panic is a failure.
    #[inline]
    pub fn guard<T>(
        &self,
        evaluator: &dyn Evaluator,
        (attribute, node): (u32, u32),
        rule: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        self.equations.update(|count| count + 1);
        let mark = self.findings.mark();
        let outcome = panic::catch_unwind(AssertUnwindSafe(rule));
        // A failed equation has left before it could claim what it reported.
        self.findings.blame(mark, attribute, node);
        outcome.unwrap_or_else(|payload| {
            self.panicked(evaluator, attribute, node, &*payload);
            None
        })
    }

    /// Runs a whole evaluation. Outside the equations, a value's own `Clone` or `==` may panic.
    pub fn guard_all(&self, evaluator: &dyn Evaluator, work: &dyn Fn() -> Option<()>) {
        if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(work)) {
            self.graph.borrow_mut().is_lost = true;
            let message = format!("the spec's own code panicked: {}", panic_message(&*payload));
            self.findings.fail(evaluator.span(evaluator.forest().root), message.into());
        }
    }

    /// Evaluates something for a caller, after the evaluation proper.
    pub fn ask_tolerantly<R>(
        &self,
        nodes: &dyn Nodes,
        getter: impl FnOnce() -> Option<R>,
    ) -> Option<R> {
        self.stack.set(Stack::here());
        let value = getter();
        self.explain(nodes);
        value
    }

    #[cold]
    fn panicked(&self, tree: &dyn Nodes, attribute: u32, node: u32, payload: &(dyn Any + Send)) {
        let schema = tree.records().schema;
        let own = &schema.attributes[attribute as usize];
        let symbol = &schema.symbols[own.symbol];
        let culprit = match own.role {
            Role::Inherited | Role::Synthesized => {
                format!("the equation for `{}.{}`", symbol.name, own.name)
            }
            Role::Local | Role::Token(_) | Role::Child => {
                format!("the equation for `{}`", own.name)
            }
            Role::Check => "a check".into(),
            Role::Hidden { .. } => "an equation".into(),
        };
        let message = format!("{culprit} panicked: {}", panic_message(payload));
        let span = place(tree, own.role, node);
        self.findings.fail_in(Some((attribute, node)), span, message.into());
    }
}

/// The text that an instance belongs to. A list's node covers its earlier elements too.
fn place(tree: &dyn Nodes, role: Role, node: u32) -> Span {
    let schema = tree.records().schema;
    let id = usize::from(tree.tag(node));
    let production = &schema.productions[id];
    let span_at = |at: usize| match tree.token(node, id, at) {
        Some(token) => Some(token.span),
        None => Some(tree.span(tree.child(node, id, at)?)),
    };
    let whole = tree.span(node);
    let earlier = schema.symbols[production.lhs].kind.before_members();
    let own = match role {
        Role::Token(at) => span_at(at),
        _ if earlier == 0 || tree.is_empty(node) => None,
        _ => span_at(earlier + 1).map(|first| Span::new(first.start, whole.end)),
    };
    own.unwrap_or(whole)
}

/// What was given to `panic!`.
pub(crate) fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("it gave no message")
}
