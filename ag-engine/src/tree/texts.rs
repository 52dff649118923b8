//! The text of a token that is not cut from the input.
//!
//! The tree owns such a text. But an equation reads `id.text` as a `&'src str`, which it may put in
//! a value that outlives the tree. So there are three ways to hand it out, the first that fits:
//!
//! | the text is | if |
//! |---|---|
//! | borrowed from the tree | no type in the equation has `'src` |
//! | kept in [`Texts`] until the evaluation ends | the results have no `'src` |
//! | interned until the program ends | it may be read after all that we own is gone |

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Tree;
use super::built::Part;
use super::record::{Records, Text};

/// What a `build` constructor takes for a token: a `&str` that lasts as long as the input, or any
/// other string, of which the tree keeps its own copy.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the text of a token",
    label = "expected a `&str` or a `String`"
)]
pub trait TokenText<'src> {
    #[doc(hidden)]
    fn __part(self) -> Part<'src>;
}

impl<'src, 'text: 'src> TokenText<'src> for &'text str {
    #[inline]
    fn __part(self) -> Part<'src> {
        Part::token(self)
    }
}

impl<'src, 'text: 'src> TokenText<'src> for &&'text str {
    fn __part(self) -> Part<'src> {
        Part::token(self)
    }
}

impl<'src, 'text: 'src> TokenText<'src> for Cow<'text, str> {
    fn __part(self) -> Part<'src> {
        match self {
            Cow::Borrowed(text) => Part::token(text),
            Cow::Owned(text) => text.__part(),
        }
    }
}

macro_rules! owned {
    ($($ty:ty),*) => {$(
        impl<'src> TokenText<'src> for $ty {
            fn __part(self) -> Part<'src> {
                let text: &str = &self;
                Part::owned_token(text.into())
            }
        }
    )*};
}

owned!(String, &String, &&String, &mut String, &mut str, &Cow<'_, str>);
owned!(Box<str>, &Box<str>, Rc<str>, &Rc<str>, Arc<str>, &Arc<str>);

/// Texts that last as long as one evaluation, in a list that grows while they are borrowed.
#[derive(Default)]
pub struct Texts {
    next: OnceLock<Box<(Box<str>, Texts)>>,
}

impl Texts {
    /// The same tree, whose computed tokens are kept here.
    #[inline]
    pub fn lend_to<'a>(&'a self, tree: &'a Tree<'a>) -> Tree<'a> {
        let records = match tree.__records.owned_texts.is_empty() {
            true => tree.__records.clone(),
            false => Arc::new(borrowing(&tree.__records)),
        };
        Tree { __records: records, texts: Some(self) }
    }

    /// Adds a text after the last, and gives it with the new end of the list.
    pub(super) fn keep(&self, text: &str) -> (&str, &Texts) {
        let mut end = self;
        while let Some(link) = end.next.get() {
            end = &link.1;
        }
        let link = end.next.get_or_init(|| Box::new((text.into(), Texts::default())));
        (&link.0, &link.1)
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

/// Records whose tokens borrow the texts that these own.
#[cold]
fn borrowing<'a>(records: &'a Records<'a>) -> Records<'a> {
    let mut lent = records.clone();
    for token in &mut lent.tokens {
        if let Text::Owned(index) = token.text {
            token.text = Text::Borrowed(&records.owned_texts[index as usize]);
        }
    }
    lent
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
