//! On-demand evaluation: all of it that does not depend on a grammar's types.
//!
//! Generated code has a getter for each attribute. It gives `None` if the instance fails, which ends
//! the evaluation unless that is a workspace's (`tolerance.rs`).

mod abandon;
mod arguments;
mod collect;
mod key;
mod memo;
mod plan;
mod providers;
mod sites;
mod solver;
mod survey;
mod sweep;
mod tolerance;
mod tracking;
mod trail;
mod worklist;

use std::cell::{Cell, RefCell};

use super::trace::{self, Step};
use super::{Findings, Stack};
use crate::tree::forest::Forest;
use crate::tree::record::Nodes;
use crate::{Diagnostic, Error};
pub use abandon::{Attempt, abandon, attempt, attempt_fallible, done, or_unwind};
pub use arguments::Arguments;
pub use collect::{Collector, Sink};
pub use key::Key;
pub use memo::{Entry, Job, Memo};
pub use plan::{Collection, Limits, Plan};
pub use providers::Providers;
use survey::{Mode, Survey};
pub use sweep::sweep;
pub(crate) use tolerance::panic_message;
use tracking::Graph;
pub(crate) use tracking::update;
pub use tracking::{Aspect, Compared, Renewal, Same, Tracked};
use worklist::Solver;

/// The generated evaluator, as the engine calls it back.
pub trait Evaluator<'src>: Nodes<'src> {
    fn engine(&self) -> &Engine;

    fn forest(&self) -> &Forest<'src>;

    /// Makes a computed child, or runs a check that contributes.
    fn force(&self, local: usize, node: u32) -> Option<()>;

    /// Does a job for an instance on a cycle, and gives the version of its value.
    fn perform(&self, key: Key, job: Job) -> Option<u32>;
}

/// A failure on its way out through the instances that wait for it. `trail.rs` fills it in.
struct Trail {
    /// The instance at fault.
    key: Key,
    /// What is said of it, and how to mend that. `None` for a cycle.
    problem: Option<(String, String)>,
    /// The instances that were waiting for it, innermost first.
    waiting: Vec<Key>,
    is_complete: bool,
}

impl Trail {
    /// Whether it is of a cycle, and has not yet come round.
    fn is_open(&self) -> bool {
        self.problem.is_none() && !self.is_complete
    }
}

/// The state of one evaluation, apart from its values.
pub struct Engine {
    pub findings: Findings,
    muted: Findings,
    plan: &'static Plan,
    stack: Cell<Stack>,
    trail: RefCell<Option<Trail>>,
    solvers: Box<[Solver]>,
    surveys: Box<[Survey]>,
    mode: Cell<Mode>,
    /// Whether the running rule is part of a round towards a fixed point.
    is_provisional: Cell<bool>,
    /// How many instances count against `Limits::arguments`.
    reentries: Cell<u32>,
    /// Whether every value is kept, and what each read through a reference.
    pub keep: bool,
    is_traced: bool,
    /// Whether it goes on after a failure.
    is_tolerant: bool,
    /// How many equations it has run, if it does.
    equations: Cell<u64>,
    /// It is empty unless the plan is tracked.
    graph: RefCell<Graph>,
    /// How often a limit has been passed.
    excesses: Cell<u32>,
    /// The attribute and the node whose equation is running, if it has a `->`.
    reader: Cell<[u32; 2]>,
    remote_reads: RefCell<Vec<[[u32; 2]; 2]>>,
    sorted_reads: Cell<usize>,
}

impl Engine {
    pub fn new(plan: &'static Plan, keep: bool) -> Engine {
        Engine {
            findings: Findings::default(),
            muted: Findings::muted(),
            plan,
            stack: Stack::here().into(),
            trail: None.into(),
            solvers: (0..plan.fixed_points).map(|_| Solver::default()).collect(),
            surveys: plan.collections.iter().map(|_| Survey::default()).collect(),
            mode: Mode::Reporting.into(),
            is_provisional: false.into(),
            reentries: 0.into(),
            keep,
            is_traced: keep && trace::is_wanted(),
            is_tolerant: false,
            equations: 0.into(),
            graph: RefCell::default(),
            excesses: 0.into(),
            reader: [0, 0].into(),
            remote_reads: Vec::new().into(),
            sorted_reads: 0.into(),
        }
    }

    /// Computes an instance that has no value yet.
    #[inline]
    pub fn compute<'a, T>(
        &self,
        entry: &'a Entry<T>,
        key: Key,
        rule: impl FnOnce() -> Option<T>,
    ) -> Option<&'a T> {
        match entry.state.get() {
            0 => entry.state.set(1),
            memo::FAILED => return None,
            _ => return self.cycle(key),
        }
        match self.run(key, rule) {
            Some(value) => Some(entry.fill(value)),
            None => {
                entry.state.set(if self.is_tolerant { memo::FAILED } else { 0 });
                self.propagate_failure(key)
            }
        }
    }

    /// The same for an instance that exists only where it is read. If a round towards a fixed point
    /// asks for it, it is silent until [`Engine::confirm`].
    pub fn compute_deferred<'a, T>(
        &self,
        entry: &'a Entry<T>,
        key: Key,
        rule: impl FnOnce() -> Option<T>,
    ) -> Option<&'a T> {
        let value = self.compute(entry, key, rule)?;
        if self.is_provisional() {
            entry.state.set(memo::DEFERRED);
        }
        Some(value)
    }

    /// Runs the rule of a silent instance again, for its diagnostics, once a final value reads it.
    #[inline]
    pub fn confirm<T>(
        &self,
        entry: &Entry<T>,
        key: Key,
        rule: impl FnOnce() -> Option<()>,
    ) -> Option<()> {
        if entry.state.get() != memo::DEFERRED || self.is_provisional() {
            return Some(());
        }
        entry.state.set(1);
        self.with_stack(key, rule)
    }

    /// Whether what is being computed may not be part of any final value.
    pub fn is_provisional(&self) -> bool {
        self.is_provisional.get()
    }

    /// Does work whose reads count, even if a round towards a fixed point asked for it.
    pub fn as_final<R>(&self, work: impl FnOnce() -> R) -> R {
        self.with_provisional(false, work)
    }

    fn with_provisional<R>(&self, is_provisional: bool, work: impl FnOnce() -> R) -> R {
        let outer = self.is_provisional.replace(is_provisional);
        let result = work();
        self.is_provisional.set(outer);
        result
    }

    /// Runs the rule of an instance.
    #[inline(always)]
    fn run<T>(&self, key: Key, rule: impl FnOnce() -> Option<T>) -> Option<T> {
        if self.is_traced {
            let Key { attribute, node, index } = key;
            trace::note(Step::Demand { attribute: attribute as usize, node, call: index });
        }
        let value = self.with_stack(key, rule);
        // A trace ends inside a failure, unless the evaluation goes on.
        if self.is_traced && (value.is_some() || self.is_tolerant) {
            trace::note(Step::Leave);
        }
        value
    }

    #[inline(always)]
    fn with_stack<T>(&self, key: Key, work: impl FnOnce() -> Option<T>) -> Option<T> {
        if !self.stack.get().is_low() {
            return work();
        }
        let deeper = Stack::deeper(|stack| {
            let outer = self.stack.replace(stack);
            let result = work();
            self.stack.set(outer);
            result
        });
        deeper.unwrap_or_else(|_| self.too_deep(key))
    }

    /// Where an equation reports. It is muted whenever it is not the one run that counts.
    pub fn sink(&self, muted: bool) -> &Findings {
        if muted { &self.muted } else { &self.findings }
    }

    /// Whether a group of attributes is being iterated, so that its values are provisional.
    pub fn is_iterating(&self, group: usize) -> bool {
        self.solvers[group].is_active()
    }

    /// Whether the check that is about to run does so for a collection's sake.
    pub fn is_collecting(&self) -> bool {
        self.mode.get() != Mode::Reporting
    }

    /// Runs an equation that reads through references.
    #[inline]
    pub fn reading<R>(&self, attribute: u32, node: u32, equation: impl FnOnce() -> R) -> R {
        let outer = self.reader.replace([attribute, node]);
        let result = equation();
        self.reader.set(outer);
        result
    }

    /// Notes that the running equation read this instance through a reference.
    #[inline]
    pub fn note_read(&self, attribute: u32, node: u32) {
        self.note(self.reader.get(), [attribute, node]);
    }

    #[inline]
    fn note(&self, reader: [u32; 2], read: [u32; 2]) {
        if self.keep {
            self.remote_reads.borrow_mut().push([reader, read]);
        }
    }

    /// The attributes and nodes that an instance read through references, or collected from.
    pub fn remote_reads(&self, attribute: usize, node: u32) -> Vec<(usize, u32)> {
        let mut reads = self.remote_reads.borrow_mut();
        if self.sorted_reads.get() != reads.len() {
            reads.sort_unstable();
            reads.dedup();
            self.sorted_reads.set(reads.len());
        }
        let reader = [attribute as u32, node];
        let first = reads.partition_point(|read| read[0] < reader);
        let later = reads[first..].iter();
        later.take_while(|read| read[0] == reader).map(|[_, to]| (to[0] as usize, to[1])).collect()
    }

    /// All that has been found since the last call.
    pub fn take_findings(&self, nodes: &dyn Nodes) -> Findings {
        self.explain(nodes);
        self.findings.take()
    }

    /// Evaluates something for a caller, after the evaluation proper.
    pub fn ask<R>(
        &self,
        nodes: &dyn Nodes,
        getter: impl FnOnce() -> Option<R>,
    ) -> Result<R, Error> {
        self.stack.set(Stack::here());
        getter().ok_or_else(|| {
            self.explain(nodes);
            self.surveys.iter().zip(self.plan.collections).for_each(Survey::forget);
            Error::new(self.findings.take_failure().diagnostics(nodes))
        })
    }

    /// What such calls have reported.
    pub fn late_diagnostics(&self, nodes: &dyn Nodes) -> Vec<Diagnostic> {
        self.findings.so_far(nodes)
    }
}

/// A built-in attribute read through a reference, which derefs as a stored one does.
pub struct Held<T>(pub T);

impl<T> std::ops::Deref for Held<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

/// Whether a circular attribute has kept its value.
pub fn same<T: PartialEq>(old: &T, new: &T) -> bool {
    old == new
}
