//! Sets the value of an instance aside, and compares it with the one that takes its place.

use super::super::Memo;
use super::super::memo::FAILED;
use crate::evaluate::Pool;

/// A step in renewing an instance. Several are finished in the reverse order of their starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Renewal {
    /// Empty its entry.
    Start,
    /// Drop the old value, after comparing it with what the entry has now.
    Compare,
    /// Just drop it.
    Discard,
}

/// Whether two references are to equal values. Those of a type without `PartialEq` never are.
#[doc(hidden)]
#[macro_export]
macro_rules! __same {
    ($old:expr, $new:expr) => {{
        use $crate::__private::Same as _;
        (&&$crate::__private::Compared($old, $new)).is_same()
    }};
}

/// Method look-up tries a reference to it first, as in `show.rs`.
pub struct Compared<'a, T>(pub &'a T, pub &'a T);

pub trait Same {
    fn is_same(&self) -> bool;
}

impl<T: PartialEq> Same for &Compared<'_, T> {
    fn is_same(&self) -> bool {
        self.0 == self.1
    }
}

impl<T> Same for Compared<'_, T> {
    fn is_same(&self) -> bool {
        false
    }
}

impl<T> Memo<T> {
    /// Tells whether the instance has the same value, or has failed again.
    pub fn renew(&mut self, index: u32, step: Renewal, same: fn(&T, &T) -> bool) -> bool {
        self.renew_with(index, step, &same).0
    }

    /// Also gives the old value, after the last step.
    fn renew_with(
        &mut self,
        index: u32,
        step: Renewal,
        same: &dyn Fn(&T, &T) -> bool,
    ) -> (bool, Option<T>) {
        if step == Renewal::Start {
            self.drop_versions();
            let old = self.entry_mut(index).map(|entry| entry.take()).unwrap_or_default();
            self.set_aside.push(old);
            return (false, None);
        }
        let (old, old_state) = self.set_aside.pop().expect("its renewal has started");
        let is_same = step == Renewal::Compare
            && self.entry_mut(index).is_some_and(|entry| match (&old, entry.get()) {
                (Some(old), Some(new)) => same(old, new),
                _ => old_state == FAILED && entry.state.get() == FAILED,
            });
        (is_same, old)
    }
}

impl Memo<u32> {
    /// The same for values that are in a pool.
    pub fn renew_pooled<T>(
        &mut self,
        pool: &mut Pool<T>,
        index: u32,
        step: Renewal,
        same: fn(&T, &T) -> bool,
    ) -> bool {
        let same = |&old: &u32, &new: &u32| old == new || same(pool.get(old), pool.get(new));
        let (is_same, old) = self.renew_with(index, step, &same);
        if let Some(old) = old {
            pool.release(old);
        }
        is_same
    }
}
