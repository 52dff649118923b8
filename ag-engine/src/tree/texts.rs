//! The text of a token that is not cut from the input.
//!
//! The tree owns such a text. But an equation reads `id.text` as a `&'src str`, which it may put in
//! a value that outlives the tree. So there are three ways to hand it out, the first that fits:
//!
//! | the text is | if |
//! |---|---|
//! | borrowed from the tree | no type in the equation has `'src` |
//! | kept in [`Texts`] until the evaluation ends | the results have no `'src`, or a workspace has them |
//! | interned until the program ends | it may be read after all that we own is gone |

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Texts that last as long as one evaluation or workspace, in a list that grows while they are borrowed.
#[derive(Default)]
pub struct Texts {
    next: OnceLock<Box<(Arc<str>, Texts)>>,
}

impl Texts {
    /// Adds a text after the last, and gives it with the new end of the list.
    pub(crate) fn keep(&self, text: Arc<str>) -> (&str, &Texts) {
        let mut end = self;
        while let Some((_, later)) = end.next() {
            end = later;
        }
        let link = end.next.get_or_init(|| Box::new((text, Texts::default())));
        (&link.0, &link.1)
    }

    /// The first text, and those after it.
    pub(crate) fn next(&self) -> Option<(&str, &Texts)> {
        self.next.get().map(|link| (&*link.0, &link.1))
    }
}

/// Without recursion.
impl Drop for Texts {
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(mut link) = next {
            next = link.1.next.take();
        }
    }
}

/// The one copy of a text that lasts until the program ends.
#[cold]
pub(super) fn intern(text: &str) -> &'static str {
    static INTERNED: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = interned.get(text) {
        return known;
    }
    let kept = Box::leak(Box::<str>::from(text));
    interned.insert(kept);
    kept
}
