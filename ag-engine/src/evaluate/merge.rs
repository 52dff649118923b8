//! What the code of a `merge` calls.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, LinkedList, VecDeque};

/// Calls a `merge` function, which tells a closure the types of its parameters.
#[inline(always)]
pub fn merge<T>(earlier: T, later: T, function: impl FnOnce(T, T) -> T) -> T {
    function(earlier, later)
}

/// The standard collections, for which appending a value to an empty one gives that value.
pub trait IsEmptyCollection {
    fn __is_empty_collection(&self) -> bool;
}

/// Any other type. Method look-up on `&value` comes here only if the type is not one of those.
pub trait MayBeAnything {
    #[inline(always)]
    fn __is_empty_collection(&self) -> bool {
        false
    }
}

impl<T> MayBeAnything for &T {}

macro_rules! collections {
    ($($name:ident [$($parameter:ident),*])*) => {$(
        impl<$($parameter),*> IsEmptyCollection for $name<$($parameter),*> {
            #[inline(always)]
            fn __is_empty_collection(&self) -> bool {
                self.is_empty()
            }
        }
    )*};
}

collections!(String[] Vec[T] VecDeque[T] LinkedList[T] BTreeSet[T] BTreeMap[K, V] HashSet[T, S] HashMap[K, V, S]);
