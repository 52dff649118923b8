//! Small pieces of Rust that every part of the emitter writes or looks for.

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::quote;

use crate::model::Id;

/// Silences clippy, but for its `restriction` group, whose lints users forbid.
///
/// No lint of rustc's is named, since an `allow` is an error where the lint is forbidden. rustc
/// spares a macro's own tokens nearly all of them; generated code must itself keep clear of
/// `missing_docs`, `unreachable_code` and `unused_must_use`.
pub fn quiet() -> TokenStream {
    quote!(#[allow(clippy::all, clippy::pedantic, clippy::nursery)])
}

/// A number with no suffix, which takes the type of its place.
pub fn number(value: impl Number) -> Literal {
    Literal::usize_unsuffixed(value.value())
}

/// What generated code has as a number: a count, an offset or an id.
pub trait Number {
    fn value(self) -> usize;
}

impl Number for usize {
    fn value(self) -> usize {
        self
    }
}

impl<I: Id> Number for I {
    fn value(self) -> usize {
        self.index()
    }
}

pub fn numbers(values: impl IntoIterator<Item = impl Number>) -> TokenStream {
    let values = values.into_iter().map(number);
    quote!([#(#values),*])
}

/// Whether a type has the lifetime `'src`.
pub fn mentions_source(tokens: TokenStream) -> bool {
    let mut after_quote = false;
    tokens.into_iter().any(|token| {
        let lifetime = std::mem::replace(
            &mut after_quote,
            matches!(&token, TokenTree::Punct(p) if p.as_char() == '\''),
        );
        match token {
            TokenTree::Group(group) => mentions_source(group.stream()),
            TokenTree::Ident(name) => lifetime && name == "src",
            _ => false,
        }
    })
}

/// The attributes that inline a function in a release build. In a debug build, that would only
/// cost time to compile.
pub fn inline() -> TokenStream {
    quote!(#[cfg_attr(debug_assertions, inline)] #[cfg_attr(not(debug_assertions), inline(always))])
}
