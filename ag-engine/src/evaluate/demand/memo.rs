//! The remembered values of one attribute. They never move, so equations can borrow them while
//! more are added.

use std::cell::{Cell, OnceCell};

use crate::chunked_vec::{ChunkedVec, defaults};
use crate::tree::record::Nodes;

/// The state of an instance that has its value, and has not reported since no final value read it.
pub(super) const DEFERRED: u32 = u32::MAX;
/// The state of an instance that has failed, in an evaluation that goes on.
pub(super) const FAILED: u32 = u32::MAX - 1;

/// What the solver has the typed code do for an instance.
#[derive(Clone, Copy)]
pub enum Job {
    /// Make the value that iteration starts from.
    Start,
    /// Run the rule. Give this version back if the value is the same.
    Compute(u32),
    /// Make this version, if it is one, the final value.
    Settle(u32),
    /// Note that it has failed.
    Spoil,
    /// Run the rule once more, for its diagnostics.
    Report,
}

/// One instance.
pub struct Entry<T> {
    value: OnceCell<T>,
    /// 0 unless it is being computed. On a cycle, it is then one more than its number in the solver.
    pub(super) state: Cell<u32>,
}

impl<T> Default for Entry<T> {
    fn default() -> Self {
        Entry { value: OnceCell::new(), state: Cell::new(0) }
    }
}

impl<T> Entry<T> {
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    /// Empties it, and gives its value and its state.
    pub(super) fn take(&mut self) -> (Option<T>, u32) {
        (self.value.take(), self.state.take())
    }

    #[inline]
    pub(super) fn fill(&self, value: T) -> &T {
        // `get_or_init` would take a cold call for every instance.
        let _ = self.value.set(value);
        self.value.get().expect("it has just been set")
    }
}

/// The instances of one attribute. Memory is taken at the first use.
pub struct Memo<T> {
    /// Those of the tree's own nodes.
    first: OnceCell<Box<[Entry<T>]>>,
    /// Those of computed nodes, or all if the attribute has parameters.
    more: ChunkedVec<Entry<T>>,
    /// The provisional values on the way to a fixed point.
    versions: ChunkedVec<OnceCell<T>>,
    version_count: Cell<u32>,
    /// What the entries had that are being computed again after an edit.
    pub(super) set_aside: Vec<(Option<T>, u32)>,
}

impl<T> Memo<T> {
    #[expect(clippy::declare_interior_mutable_const, reason = "each use is meant to be a new memo")]
    pub const EMPTY: Self = Memo {
        first: OnceCell::new(),
        more: ChunkedVec::new(),
        versions: ChunkedVec::new(),
        version_count: Cell::new(0),
        set_aside: Vec::new(),
    };

    /// The entry at an index. `count` is how many the tree's own nodes need.
    #[inline]
    pub fn entry(&self, index: u32, count: impl FnOnce() -> u32) -> &Entry<T> {
        match self.first.get().and_then(|first| first.get(index as usize)) {
            Some(entry) => entry,
            None => self.other_entry(index as usize, count() as usize),
        }
    }

    #[cold]
    #[inline(never)]
    fn other_entry(&self, index: usize, count: usize) -> &Entry<T> {
        let first = self.first.get_or_init(|| defaults(count));
        first.get(index).unwrap_or_else(|| self.more.at(index - first.len()))
    }

    /// The entry at an index, if there is memory for it yet.
    pub(super) fn entry_mut(&mut self, index: u32) -> Option<&mut Entry<T>> {
        let first = self.first.get_mut()?;
        match (index as usize).checked_sub(first.len()) {
            None => first.get_mut(index as usize),
            Some(later) => self.more.peek_mut(later),
        }
    }

    /// Frees the provisional values of the iterations that have ended.
    pub(super) fn drop_versions(&mut self) {
        self.versions = ChunkedVec::new();
        self.version_count.set(0);
    }

    /// The value at an index, if it has been computed.
    #[inline]
    pub fn known(&self, index: usize) -> Option<&T> {
        let first = self.first.get()?;
        first.get(index).or_else(|| self.more.peek(index - first.len()))?.get()
    }

    #[inline]
    pub fn get<'src>(&self, tree: &impl Nodes<'src>, node: u32) -> Option<&T> {
        self.known(tree.rank(node))
    }

    #[inline]
    pub fn set<'src>(&self, tree: &impl Nodes<'src>, family: usize, node: u32, value: T) {
        self.entry(tree.rank(node) as u32, || tree.records().counts[family]).fill(value);
    }

    pub fn version(&self, version: u32) -> Option<&T> {
        self.versions.peek(version as usize)?.get()
    }

    /// Notes that an instance has not reported, if it has just been given its final value.
    pub fn defer(&self, index: u32) {
        let entry = self.entry(index, || 0);
        if entry.get().is_some() {
            entry.state.set(DEFERRED);
        }
    }

    /// Does a solver's job. `same` is `==` for a circular attribute, and never holds for another.
    pub fn perform(
        &self,
        index: u32,
        job: Job,
        start: &dyn Fn() -> Option<T>,
        rule: &dyn Fn() -> Option<T>,
        same: &dyn Fn(&T, &T) -> bool,
    ) -> Option<u32>
    where
        T: Clone,
    {
        let value = match job {
            Job::Start => start()?,
            Job::Compute(known) => match (rule()?, self.version(known)) {
                (new, Some(old)) if same(old, &new) => return Some(known),
                (new, _) => new,
            },
            Job::Settle(version) => {
                let entry = self.entry(index, || 0);
                entry.state.set(0);
                self.version(version).map(|value| entry.fill(value.clone()));
                return Some(version);
            }
            Job::Spoil => {
                self.entry(index, || 0).state.set(FAILED);
                return Some(0);
            }
            Job::Report => return rule().map(|_| 0),
        };
        let version = self.version_count.replace(self.version_count.get() + 1);
        self.versions.at(version as usize).get_or_init(|| value);
        Some(version)
    }
}
