//! Writes the Rust for a checked grammar.
//!
//! The user's module gains the public interface, and a function for each equation, which so sees
//! the user's own items. All else is in a hidden module `__grammar`, where no name of the user's
//! can get in the way.

mod actions;
mod aliases;
mod body;
mod build;
mod coded;
mod demand;
mod direct;
mod emitter;
mod equations;
mod interface;
mod layers;
mod names;
mod nodes;
mod parser;
mod remote;
mod scheduled;
mod schema;
mod store;
mod syntax;
mod tokens;
mod workspace;

use bumpalo::Bump;
use proc_macro2::TokenStream;
use quote::quote;

use crate::analysis::Analysis;
use crate::front::Front;
use crate::model::Grammar;
use crate::plan::{self, Plan};
use emitter::Emitter;
pub(crate) use layers::{base_alias, share_types};
use tokens::{number, numbers, quiet};

/// The items that a module gains. Without `checked`, they only keep the code that uses them
/// compiling, so that the faults of the spec are the only errors.
pub(crate) fn items(
    grammar: &Grammar,
    runtime: &syn::Path,
    checked: Option<(&Analysis, Option<&Front>)>,
    plan: &Plan,
) -> TokenStream {
    let demand = checked.map(|(analysis, _)| &analysis.demand).filter(|demand| demand.any());
    let emitter = Emitter { grammar, plan, demand };
    let machinery = match checked.zip(plan.visits.as_ref()) {
        Some(((analysis, front), visits)) => {
            let evaluator = match demand {
                Some(_) => emitter.on_demand(analysis, visits),
                None => emitter.scheduled(visits),
            };
            let schema = emitter.schema();
            let parser = front.map_or_else(parser::stub, |front| emitter.parser(front));
            quote!(#schema #parser #evaluator)
        }
        None => emitter.stub(),
    };
    let workspace = grammar.has_workspace.then(|| {
        let plan = &plan.for_workspace(grammar, checked.is_some());
        let demand = checked.and_then(|(analysis, _)| analysis.workspace.as_ref());
        Emitter { grammar, plan, demand }.workspace(&emitter, checked)
    });
    let equations = emitter.equations();
    let end_finders = emitter.end_finders();
    let interface = emitter.interface();
    let nodes = emitter.nodes();
    let shared = emitter.shared_types();
    let markers = emitter.markers();
    let constructors = emitter.constructors();
    let (traits, imports) = emitter.remote_traits();
    let quiet = quiet();
    let prelude = prelude();
    let (bases, layers) = emitter.layers();
    let visibility = emitter.shared();
    quote! {
        #bases
        use #runtime::__private as __rt;
        #imports
        #interface
        #nodes
        #constructors
        #equations
        #end_finders
        #quiet
        #visibility mod __grammar {
            #prelude
            #layers #shared #markers #traits #machinery
        }
        #workspace
    }
}

/// The imports of a hidden module.
fn prelude() -> TokenStream {
    quote! {
        // A `no_std` crate has these only by name.
        use ::std::{borrow::ToOwned, boxed::Box, format, string::{String, ToString}, vec, vec::Vec};
        use super::__rt::{self, self as rt, Nodes as _};
    }
}

impl Emitter<'_> {
    fn schema(&self) -> TokenStream {
        schema::schema(&plan::schema(self.grammar, &self.plan.layout, &Bump::new()))
    }

    fn stub(&self) -> TokenStream {
        let signature = self.evaluate_signature();
        let parser = parser::stub();
        let store = self.plain_store();
        quote! {
            pub static SCHEMA: rt::schema::Schema = rt::schema::Schema::STUB;
            #parser #store
            #signature { unreachable!() }
        }
    }
}
