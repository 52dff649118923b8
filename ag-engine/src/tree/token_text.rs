//! The strings from which a token can be built.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use super::built::Part;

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
