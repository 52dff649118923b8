//! How a view and the `Debug` of a reference talk to each other.
//!
//! A reference is a bare number at any depth of a user's type, such as `Vec<Option<node::Decl>>`.
//! Only its `Debug` is ever reached, and `Debug` takes no context, so the context is kept in the
//! thread. Within [`with_places`] a reference prints as `Decl@3:5` and not as `Decl#123`, and
//! [`with_targets`] lists the references that were printed. Nothing else touches that state.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::thread::LocalKey;

use super::files::Location;

/// A nonterminal's symbol and record.
pub type Target = (&'static str, u32);

/// Where each nonterminal of a tree starts.
pub(crate) type Places = Rc<HashMap<Target, Location<Rc<str>>>>;

thread_local! {
    static PLACES: RefCell<Option<Places>> = const { RefCell::new(None) };
    static PRINTED: RefCell<Option<Vec<Target>>> = const { RefCell::new(None) };
}

/// Notes that a reference is being printed, and gives its place if a view is asking.
pub(super) fn note_printed(target: Target) -> Option<Location<Rc<str>>> {
    let note = |printed: &RefCell<Option<Vec<Target>>>| {
        if let Some(printed) = printed.borrow_mut().as_mut() {
            printed.push(target);
        }
    };
    // A destructor may print a reference after the thread's own values are gone.
    PRINTED.try_with(note).ok()?;
    PLACES.try_with(|places| places.borrow().as_ref()?.get(&target).cloned()).ok()?
}

/// Runs `format`, in which references print as these places.
pub(crate) fn with_places(places: Option<Places>, format: impl FnOnce()) {
    let _outer = Restore(&PLACES, PLACES.replace(places));
    format();
}

/// Runs `format`, and also gives the targets of the references that it printed, each once, in order.
pub fn with_targets<R>(format: impl FnOnce() -> R) -> (R, Vec<Target>) {
    let _outer = Restore(&PRINTED, PRINTED.replace(Some(Vec::new())));
    let result = format();
    let mut targets = PRINTED.take().unwrap_or_default();
    let mut seen = HashSet::new();
    targets.retain(|&target| seen.insert(target));
    (result, targets)
}

/// Puts a thread's value back, also if a user's formatting panics.
struct Restore<T: 'static>(&'static LocalKey<RefCell<Option<T>>>, Option<T>);

impl<T> Drop for Restore<T> {
    fn drop(&mut self) {
        self.0.set(self.1.take());
    }
}
