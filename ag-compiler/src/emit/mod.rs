//! Writes the Rust for a checked grammar.
//!
//! The user's module gains the public interface, and a function for each equation, which so sees
//! the user's own items. All else is in a hidden module `__grammar`, where no name of the user's
//! can get in the way.

mod actions;
mod build;
mod coded;
mod copies;
mod demand;
mod direct;
mod equations;
mod interface;
mod layers;
mod layout;
mod liveness;
mod nodes;
mod parser;
mod plan;
mod remote;
mod scheduled;
mod schema;
mod store;
mod tables;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::analysis::{Analysis, Demand};
use crate::front::Front;
use crate::model::Grammar;
pub(crate) use equations::lazy_readers;
pub(crate) use layers::{base_alias, share_types};
pub use layout::{Layout, Operand, Record};
use store::Store;
pub use tables::pack;

/// What every part of the emitter looks at.
struct Emitter<'a> {
    grammar: &'a Grammar,
    layout: Layout,
    copies: copies::Copies,
    store: Store,
    /// `None` unless some attribute is evaluated on demand.
    demand: Option<&'a Demand>,
    /// For each equation, whether it takes a function for each read rather than the value.
    reads_lazily: Vec<bool>,
}

/// The items that a module gains. Without `checked`, they only keep the code that uses them
/// compiling, so that the faults of the spec are the only errors.
pub(crate) fn items(
    grammar: &Grammar,
    runtime: &syn::Path,
    checked: Option<(&Analysis, Option<&Front>)>,
) -> TokenStream {
    let demand = checked.map(|(analysis, _)| &analysis.demand).filter(|demand| demand.any());
    let copies = copies::Copies::new(grammar);
    let emitter = Emitter {
        grammar,
        layout: Layout::new(grammar, demand.is_some()),
        store: Store::new(grammar, &copies, demand.is_some()),
        copies,
        demand,
        reads_lazily: lazy_readers(grammar, demand),
    };
    let machinery = match checked {
        Some((analysis, front)) => {
            let evaluator = if demand.is_some() {
                emitter.on_demand(analysis)
            } else {
                emitter.scheduled(analysis)
            };
            let schema = emitter.schema();
            let parser = front.map_or_else(parser::stub, |front| emitter.parser(analysis, front));
            quote!(#schema #parser #evaluator)
        }
        None => emitter.stub(),
    };
    let (equations, interface, nodes) = (emitter.equations(), emitter.interface(), emitter.nodes());
    let (shared, markers, constructors) =
        (emitter.shared_types(), emitter.markers(), emitter.constructors());
    let ((traits, imports), quiet) = (emitter.remote_traits(), quiet());
    let ((bases, layers), visibility) = (emitter.layers(), emitter.shared());
    quote! {
        #bases
        use #runtime::__private as __rt;
        #imports
        #interface
        #nodes
        #constructors
        #equations
        #quiet
        #visibility mod __grammar {
            // A `no_std` crate has these only by name.
            use ::std::{borrow::ToOwned, boxed::Box, format, string::{String, ToString}, vec, vec::Vec};
            use super::__rt::{self, self as rt, Nodes as _};
            #layers #shared #markers #traits #machinery
        }
    }
}

impl Emitter<'_> {
    fn stub(&self) -> TokenStream {
        let (signature, parser, store) =
            (self.evaluate_signature(), parser::stub(), self.plain_store());
        quote! {
            pub static SCHEMA: rt::schema::Schema = rt::schema::Schema::STUB;
            #parser #store
            #signature { unreachable!() }
        }
    }
}

/// Silences clippy, but for its `restriction` group, whose lints users forbid.
///
/// No lint of rustc's is named, since an `allow` is an error where the lint is forbidden. rustc
/// spares a macro's own tokens nearly all of them; generated code must itself keep clear of
/// `missing_docs`, `unreachable_code` and `unused_must_use`.
fn quiet() -> TokenStream {
    quote!(#[allow(clippy::all, clippy::pedantic, clippy::nursery)])
}

/// A number with no suffix, which takes the type of its place.
fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

fn numbers(values: impl IntoIterator<Item = usize>) -> TokenStream {
    let values = values.into_iter().map(number);
    quote!([#(#values),*])
}
