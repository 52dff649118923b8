//! The values that several instances share. Each instance holds only an index.

use std::cell::{Cell, OnceCell};

use crate::chunked_vec::ChunkedVec;

/// The pool of a grammar that is wholly scheduled, whose store may be shared between threads.
pub struct PlainPool<T>(Vec<T>);

impl<T> PlainPool<T> {
    pub const EMPTY: Self = PlainPool(Vec::new());

    #[inline]
    pub fn put(&mut self, value: T) -> u32 {
        self.0.push(value);
        self.0.len() as u32 - 1
    }

    #[inline]
    pub fn get(&self, index: u32) -> &T {
        &self.0[index as usize]
    }
}

/// A pool that grows while its values are borrowed.
pub struct Pool<T> {
    values: ChunkedVec<OnceCell<T>>,
    count: Cell<u32>,
    /// Where edits are followed: how many instances have each value.
    holders: ChunkedVec<Cell<u32>>,
}

/// What a rule gives on demand: a value that it made, or one that it only passes on.
pub enum Computed<T> {
    New(T),
    Pooled(u32),
}

impl<T> Pool<T> {
    #[expect(clippy::declare_interior_mutable_const, reason = "each use is meant to be a new pool")]
    pub const EMPTY: Self =
        Pool { values: ChunkedVec::new(), count: Cell::new(0), holders: ChunkedVec::new() };

    #[inline]
    pub fn put(&self, value: T) -> u32 {
        let index = self.count.replace(self.count.get() + 1);
        // The index is new, so its cell is empty.
        let _ = self.values.at(index as usize).set(value);
        index
    }

    #[inline]
    pub fn get(&self, index: u32) -> &T {
        let value = self.values.peek(index as usize).and_then(OnceCell::get);
        value.expect("an index comes from `put`")
    }

    #[inline]
    pub fn index(&self, computed: Computed<T>) -> u32 {
        match computed {
            Computed::New(value) => self.put(value),
            Computed::Pooled(index) => index,
        }
    }

    /// The same, for an instance that may [`release`](Pool::release) it.
    #[inline]
    pub fn hold(&self, computed: Computed<T>) -> u32 {
        let index = self.index(computed);
        self.holders.at(index as usize).update(|count| count + 1);
        index
    }

    /// Drops a value, once no instance holds it.
    pub(super) fn release(&mut self, index: u32) {
        let holders = self.holders.at(index as usize);
        holders.update(|count| count - 1);
        if holders.get() == 0 {
            self.values.peek_mut(index as usize).and_then(OnceCell::take);
        }
    }

    /// The value, for an equation that takes it whole.
    #[inline]
    pub fn take(&self, computed: Computed<T>) -> T
    where
        T: Clone,
    {
        match computed {
            Computed::New(value) => value,
            Computed::Pooled(index) => self.get(index).clone(),
        }
    }
}
