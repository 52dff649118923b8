//! The code by which an equation is left when a read on demand fails.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;

/// Stands before the value of each `return` in an equation without a `?`. If the equation reads on
/// demand, the value must be told from a failure.
pub const RETURNED: &str = "__returned";

/// The value of `call`, which gives `None` if it fails.
pub fn fetched(call: TokenStream, is_enclosed: bool, at: Span) -> TokenStream {
    let at = Span::call_site().located_at(at);
    if is_enclosed {
        return quote_spanned!(at=> __rt::or_unwind(#call));
    }
    let value = Ident::new("__fetched", at);
    quote_spanned! {at=>
        (match #call {
            ::core::option::Option::Some(#value) => #value,
            ::core::option::Option::None => return __rt::abandon(),
        })
    }
}
