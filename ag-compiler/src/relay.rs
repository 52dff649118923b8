//! Carries a base's rules to an extension, across crates too.
//!
//! Beside an extensible module stands a `macro_rules!` of the same name. An extension expands to a
//! call of it, which adds the base's rules and calls back; and so on, until all the bases are there.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::parse::{ParseStream, Parser};
use syn::{ItemMod, Path, Visibility};

use crate::bases::{Base, bracketed, grouped};

/// The macro that hands out `base`, under the name of its module.
pub fn offer(module: &ItemMod, base: &Base) -> TokenStream {
    let key = base.modules.last().map_or(0, |own| own.key);
    let unique = format_ident!("__attrgram_{key:016x}");
    let visibility = &module.vis;
    // As the macro's own name it raises no lint, whether it is used or not.
    let mut name = module.ident.clone();
    name.set_span(Span::call_site().located_at(name.span()));
    let export = matches!(visibility, Visibility::Public(_))
        .then(|| quote!(#[allow(non_local_definitions)] #[macro_export]));
    quote! {
        #[doc(hidden)]
        #export
        macro_rules! #unique {
            ({ $($back:tt)* } $extension:tt $arguments:tt [$($earlier:tt)*]) => {
                $($back)*! { $extension $arguments [$($earlier)* #base] }
            };
        }

        #[doc(hidden)]
        #[allow(clippy::all, clippy::pedantic, clippy::nursery)]
        #visibility use #unique as #name;
    }
}

/// Asks the base at `path` for its rules.
pub fn request(
    path: &Path,
    runtime: &Path,
    module: &ItemMod,
    arguments: &TokenStream,
    earlier: &[Base],
) -> TokenStream {
    quote!(#path! { { #runtime::__private::extend } { #module } { #arguments } [#(#earlier)*] })
}

/// The extension's module, its arguments and its bases so far.
pub fn answer(tokens: TokenStream) -> syn::Result<(TokenStream, TokenStream, Vec<Base>)> {
    let parts = |input: ParseStream| {
        Ok((grouped(input)?, grouped(input)?, bracketed(input, |input| input.parse())?))
    };
    parts.parse2(tokens)
}
