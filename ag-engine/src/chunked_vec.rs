//! An array that grows without moving its elements.

use std::cell::OnceCell;

/// The size of a array's first chunk.
const FIRST: usize = 16;

/// An endless array of cells, in chunks that double.
pub(crate) struct ChunkedVec<T>(OnceCell<Box<[Chunk<T>; 30]>>);

type Chunk<T> = OnceCell<Box<[T]>>;

impl<T> ChunkedVec<T> {
    pub const fn new() -> Self {
        ChunkedVec(OnceCell::new())
    }

    fn locate(index: usize) -> (usize, usize) {
        let chunk = (index / FIRST + 1).ilog2() as usize;
        (chunk, index - FIRST * ((1 << chunk) - 1))
    }

    pub fn peek(&self, index: usize) -> Option<&T> {
        let (chunk, offset) = Self::locate(index);
        Some(&self.0.get()?[chunk].get()?[offset])
    }

    pub fn peek_mut(&mut self, index: usize) -> Option<&mut T> {
        let (chunk, offset) = Self::locate(index);
        Some(&mut self.0.get_mut()?[chunk].get_mut()?[offset])
    }

    pub fn at(&self, index: usize) -> &T
    where
        T: Default,
    {
        let (chunk, offset) = Self::locate(index);
        &self.0.get_or_init(Box::default)[chunk].get_or_init(|| defaults(FIRST << chunk))[offset]
    }
}

pub(crate) fn defaults<T: Default>(count: usize) -> Box<[T]> {
    (0..count).map(|_| T::default()).collect()
}
