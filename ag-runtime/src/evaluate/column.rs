//! The values of one attribute, by the rank of their node. Memory is taken at the first use.

use std::cell::{Cell, OnceCell};

use crate::tree::record::{Nodes, Records};

/// The values that a scheduled evaluator keeps.
pub struct Column<T>(Vec<Option<T>>);

impl<T> Column<T> {
    pub const EMPTY: Self = Column(Vec::new());

    #[inline]
    pub fn get(&self, tree: &Records, node: u32) -> Option<&T> {
        self.0.get(tree.rank(node))?.as_ref()
    }

    #[inline]
    pub fn set(&mut self, tree: &Records, family: usize, node: u32, value: T) {
        let rank = tree.rank(node);
        if rank >= self.0.len() {
            self.make_room(tree.counts[family] as usize);
        }
        self.0[rank] = Some(value);
    }

    /// Takes back what an earlier visit left.
    #[inline]
    pub fn take(&mut self, tree: &Records, node: u32) -> T {
        self.0[tree.rank(node)].take().expect("an earlier visit left this value")
    }

    #[cold]
    fn make_room(&mut self, count: usize) {
        self.0.resize_with(count, || None);
    }
}

/// The values that an on-demand evaluator remembers.
pub struct Memo<T>(OnceCell<Box<[Entry<T>]>>);

struct Entry<T> {
    value: OnceCell<T>,
    started: Cell<bool>,
}

impl<T> Memo<T> {
    #[expect(clippy::declare_interior_mutable_const, reason = "each use is meant to be a new memo")]
    pub const EMPTY: Self = Memo(OnceCell::new());

    #[inline]
    pub fn get(&self, tree: &Records, node: u32) -> Option<&T> {
        self.0.get()?[tree.rank(node)].value.get()
    }

    /// The cell for a value that is about to be computed; `None` if that has begun already.
    #[inline]
    pub fn start(&self, tree: &Records, family: usize, node: u32) -> Option<&OnceCell<T>> {
        let new = |_| Entry { value: OnceCell::new(), started: Cell::new(false) };
        let entries = self.0.get_or_init(|| (0..tree.counts[family]).map(new).collect());
        let entry = &entries[tree.rank(node)];
        (!entry.started.replace(true)).then_some(&entry.value)
    }
}
