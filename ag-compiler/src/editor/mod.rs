//! The equations as rust-analyzer should see them. rustc never gets this code, and it never runs.
//!
//! An editor answers a question about a token by finding it in the macro's output. In the real
//! output `E1.val` has become a parameter, and a half-typed equation is left out. So under
//! rust-analyzer the real equations are emptied, and each body is written again, token by token:
//!
//! ```text
//! E -> E1 "+" T { E.val = E1. }
//!
//! fn __production() {
//!     let E: node::E = any();  let E1: node::E = any();  let T: node::T = any();
//!     E.__with::<attributes::E>().val = E1.__with::<attributes::E>(). ;
//! }
//! mod attributes { struct E { val: i64, text: &str, ... } }
//! ```
//!
//! To complete a word, rust-analyzer expands the macro twice, with and without a marker at the
//! cursor, and expects the cursor at the same offset in both. So **what is written before a token
//! must not depend on that token or on later ones**, nor on whether the spec is accepted. That is
//! why the functions come first, and why nothing here is numbered.

mod attributes;
mod code;
mod declarations;
mod hiding;
mod occurrences;
mod productions;
mod statements;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ItemMod;

use crate::fault::Faults;
use crate::model::Grammar;
use crate::notation;
use attributes::Types;
pub(crate) use hiding::{empty_equations, hide_internals};

/// The item that stands for the code in `blocks`, which are the `rules!` of `module`.
pub(crate) fn stand_in(module: &ItemMod, blocks: &[TokenStream], grammar: &Grammar) -> TokenStream {
    let mut types = Types::new(grammar, free_name(module, blocks));
    let blocks: Vec<_> = blocks.iter().map(declarations::complete_dots).collect();
    let rules = notation::read(&blocks, &mut Faults::default());
    let declared = declarations::function(&rules, &types);
    let productions = productions::functions(&rules.alternatives, &mut types);
    let name = &types.module;
    let definitions = types.definitions();
    let reports = reports();
    quote! {
        #[allow(nonstandard_style, unused)]
        const _: () = {
            use #name::{Occurrence as _, Reference as _};
            #reports
            #declared
            #productions
        };
        #definitions
    }
}

/// `error!`, `warning!` and `ensure!`. They take any tokens, so that they may be half typed.
fn reports() -> TokenStream {
    let rule = quote!(($($all:tt)*) => { { ::core::format_args!("", $($all)*); } });
    quote! {
        /// `error!(place, "format", ...)` reports an error at an occurrence, a node or a span.
        /// After a `;` may follow `label(place, "format", ...)`, `note("format", ...)`,
        /// `help("format", ...)`, `code("name")` and `fix(place, new_text, "format", ...)`.
        macro_rules! error { #rule }
        /// `warning!(place, "format", ...)` reports a warning at an occurrence, a node or a span.
        /// It takes the extras of `error!`.
        macro_rules! warning { #rule }
        /// `ensure!(condition, place, "format", ...)` reports an error unless the condition holds.
        /// `ensure!(result, place, else value)` reports an `Err`, and goes on with the value.
        /// Both take the extras of `error!`.
        macro_rules! ensure {
            ($first:tt else $($value:tt)*) => { ::core::result::Result::unwrap_or($first.0, $($value)*) };
            #rule
        }
    }
}

/// A name for the module of types that hides nothing of the user's. Hover shows it.
fn free_name(module: &ItemMod, blocks: &[TokenStream]) -> Ident {
    let mut taken = vec![];
    let mut pending = blocks.to_vec();
    pending.push(module.to_token_stream());
    while let Some(tokens) = pending.pop() {
        for token in tokens {
            match token {
                TokenTree::Group(group) => pending.push(group.stream()),
                TokenTree::Ident(name) => taken.push(name.to_string()),
                _ => {}
            }
        }
    }
    let mut name = String::from("attributes");
    while taken.contains(&name) {
        name.push('_');
    }
    Ident::new(&name, Span::call_site())
}
