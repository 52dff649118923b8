//! A value on its way through the visits of a scheduled evaluator.

use std::cell::Cell;
use std::mem::needs_drop;
use std::rc::Rc;

/// A value that copy rules pass on. If it is counted, a clone of the handle is the same value.
#[derive(Clone)]
pub enum Handle<T> {
    Owned(T),
    Counted(Rc<Counted<T>>),
}

pub struct Counted<T> {
    value: T,
    /// Its place in the store's pool, once an instance with this value has been kept.
    index: Cell<Option<u32>>,
}

impl<T: Clone> Handle<T> {
    /// A value that owns no memory is cheaper to clone than to count.
    #[inline(always)]
    pub fn new(value: T, is_counted: bool) -> Self {
        if is_counted && needs_drop::<T>() {
            Handle::Counted(Rc::new(Counted { value, index: Cell::new(None) }))
        } else {
            Handle::Owned(value)
        }
    }

    #[inline(always)]
    pub fn get(&self) -> &T {
        match self {
            Handle::Owned(value) => value,
            Handle::Counted(counted) => &counted.value,
        }
    }

    /// The value itself if this is its last handle, and otherwise a clone.
    #[inline(always)]
    pub fn into_value(self) -> T {
        match self {
            Handle::Owned(value) => value,
            Handle::Counted(counted) => match Rc::try_unwrap(counted) {
                Ok(last) => last.value,
                Err(shared) => shared.value.clone(),
            },
        }
    }

    /// Its index in a pool, into which `put` adds it unless another handle has done so.
    #[inline]
    pub fn index(&self, put: impl FnOnce(T) -> u32) -> u32 {
        let Handle::Counted(counted) = self else { return put(self.get().clone()) };
        let index = counted.index.get().unwrap_or_else(|| put(counted.value.clone()));
        counted.index.set(Some(index));
        index
    }
}
