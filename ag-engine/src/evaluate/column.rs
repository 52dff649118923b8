//! The values of one attribute, by the rank of their node. Memory is taken at the first use.

use std::mem::needs_drop;

use crate::tree::record::{Nodes, Records};

/// The values that a scheduled evaluator keeps.
///
/// Fresh memory is most of a column's cost, and an `Option` doubles the size of a number. So such
/// values lie bare in `plain`, with a bit for each that is set. All others are in `wrapped`.
pub struct Column<T> {
    wrapped: Vec<Option<T>>,
    plain: Vec<T>,
    is_set: Vec<u64>,
}

impl<T: Clone> Column<T> {
    pub const EMPTY: Self = Column { wrapped: Vec::new(), plain: Vec::new(), is_set: Vec::new() };
    const IS_PLAIN: bool = !needs_drop::<T>()
        && size_of::<T>() <= 16
        && size_of::<T>() < size_of::<Option<T>>()
        && size_of::<T>() > 0;

    #[inline]
    pub fn get(&self, tree: &Records, node: u32) -> Option<&T> {
        let rank = tree.rank(node);
        if Self::IS_PLAIN {
            self.plain.get(rank).filter(|_| self.is_set[rank / 64] >> (rank % 64) & 1 != 0)
        } else {
            self.wrapped.get(rank)?.as_ref()
        }
    }

    #[inline(always)]
    pub fn set(&mut self, tree: &Records, family: usize, node: u32, value: T) {
        let rank = tree.rank(node);
        if Self::IS_PLAIN {
            if rank >= self.plain.len() {
                self.make_room(tree, family, &value);
            }
            self.plain[rank] = value;
            self.is_set[rank / 64] |= 1 << (rank % 64);
        } else {
            if rank >= self.wrapped.len() {
                self.make_room(tree, family, &value);
            }
            self.wrapped[rank] = Some(value);
        }
    }

    /// Takes back what an earlier visit left.
    #[inline]
    pub fn take(&mut self, tree: &Records, node: u32) -> T {
        let rank = tree.rank(node);
        if Self::IS_PLAIN {
            self.plain[rank].clone()
        } else {
            self.wrapped[rank].take().expect("an earlier visit left this value")
        }
    }

    #[cold]
    fn make_room(&mut self, tree: &Records, family: usize, filler: &T) {
        let count = tree.counts[family] as usize;
        if Self::IS_PLAIN {
            self.plain.resize(count, filler.clone());
            self.is_set.resize(count.div_ceil(64), 0);
        } else {
            self.wrapped.resize_with(count, || None);
        }
    }
}
