//! The second evaluator of a spec with `workspace`, and the alias `Workspace`.
//!
//! It is in the hidden module `__workspace`, beside `__grammar`, and calls the same equations. It is
//! wholly on demand, so that a failure can leave the other values alone.

use attrgram_format::editor::Statement;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::emitter::Emitter;
use super::tokens::{mentions_source, quiet};
use crate::analysis::Analysis;
use crate::front::Front;
use crate::model::Role;
use crate::notation::escape::identifier;

impl Emitter<'_> {
    /// `first` is the emitter of the first evaluator. Its parser serves both if it links its records.
    pub(super) fn workspace(
        &self,
        first: &Emitter,
        checked: Option<(&Analysis, Option<&Front>)>,
    ) -> TokenStream {
        let evaluator = match checked {
            Some((analysis, _)) => self.tolerant(analysis),
            None => {
                let store = self.plain_store();
                let signature = tolerant_signature();
                quote!(#store #signature { unreachable!() })
            }
        };
        let front = checked.and_then(|(_, front)| front).filter(|_| !first.plan.layout.linked);
        let parser = front.map(|front| {
            let schema = self.schema();
            let parser = self.table_parser(front);
            quote!(#schema #parser)
        });
        let spec = self.spec(checked.is_some());
        let accessors = self.all_accessors();
        let prelude = super::prelude();
        let quiet = quiet();
        let has_files = self.grammar.has_files;
        quote! {
            #quiet
            mod __workspace {
                #prelude
                use super::__grammar::*;
                #parser #evaluator #spec

                // Through a glob, which gives way to a user's item of the same name.
                pub mod items {
                    /// Named texts, each with a tree and its values, whatever is wrong with it.
                    pub type Workspace = super::rt::Workspace<super::Spec, #has_files>;
                }
            }
            pub use self::__workspace::items::*;
            #accessors
        }
    }

    /// The items of `Spec` for the statements that an editor needs.
    fn statements(&self) -> TokenStream {
        let statements = self.grammar.editor_rules.iter().map(|rule| {
            let Statement { verb, production, levels, at } = rule.statement;
            let verb = format_ident!("{}", format!("{verb:?}"));
            quote!(rt::Statement { verb: rt::Verb::#verb, production: #production, levels: #levels, at: #at })
        });
        quote! {
            const STATEMENTS: &'static [rt::Statement] = &[#(#statements),*];

            fn statement(store: &Store<'_>, index: usize, node: u32) -> Option<rt::Fact> {
                store.statement(index, node)
            }
        }
    }

    /// The type through which the engine knows the spec.
    fn spec(&self, is_checked: bool) -> TokenStream {
        let grammar = self.grammar;
        let inputs = grammar.inputs().into_iter().map(|id| &grammar.attributes[id]);
        let inputs = Vec::from_iter(inputs.filter(|own| matches!(own.role, Role::Declared(_))));
        let borrows = inputs.iter().any(|own| mentions_source(self.user_type(&own.ty)));
        let input = match (inputs.is_empty(), borrows) {
            (true, _) => quote!(()),
            (false, true) => quote!(super::Input<'static>),
            (false, false) => quote!(super::Input),
        };
        let names = inputs.iter().map(|own| identifier(&own.name, proc_macro2::Span::call_site()));
        let start = self.symbol_name(grammar.start);
        let typed = self.typed_module();
        let has_statements = is_checked && !grammar.editor_rules.is_empty();
        let statements = has_statements.then(|| self.statements());
        let tracked = self.is_tracked().then(|| {
            quote! {
                const IS_TRACKED: bool = true;

                fn tracked<'a, 'src: 'a>(store: &'a mut Store<'src>) -> Option<&'a mut dyn rt::Tracked<'src>> { Some(store) }
            }
        });
        quote! {
            pub enum Spec {}

            rt::holder!();

            impl rt::Spec for Spec {
                type Input = #input;
                type Root = super::node::#start;
                type Node<'a, 'src: 'a, N> = super::node::#typed::Node<'a, 'src, N, Store<'src>>;
                type Store<'src> = Store<'src>;
                type Holder = Holder;

                #statements

                #[inline]
                fn parser() -> &'static rt::Parser { &PARSER }

                #[inline]
                fn parse(text: &str) -> Option<rt::Tree<'_>> { parse(text) }

                fn evaluate<'src>(tree: &rt::Tree<'src>, input: &Self::Input, explains: bool) -> (Store<'src>, rt::Findings, u64) {
                    evaluate(tree, (#(Clone::clone(&input.#names),)*), explains)
                }

                #tracked

                #[inline]
                fn typed<'a, 'src, N>(store: &'a Store<'src>, node: rt::Node<'a, 'src>) -> Self::Node<'a, 'src, N> {
                    super::node::#typed::Node { store, node, symbol: ::core::marker::PhantomData }
                }
            }
        }
    }
}

/// The entry of a workspace's evaluator.
pub(super) fn tolerant_signature() -> TokenStream {
    quote!(fn evaluate<'src>(tree: &rt::Tree<'src>, inputs: Inputs<'src>, explains: bool) -> (Store<'src>, rt::Findings, u64))
}
