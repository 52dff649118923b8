//! Joins the parser, as code or as tables, to the two things that it drives: the builder of trees
//! and the evaluator that needs none.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::coded;
use super::direct::Direct;
use super::emitter::Emitter;
use super::names::{end_finder, reducer};
use super::tokens::{inline, number, quiet};
use crate::front::Front;
use crate::notation::Emit;

impl Emitter<'_> {
    /// For the user's module: each of its `then` functions, with the type that the engine takes.
    pub(super) fn end_finders(&self) -> TokenStream {
        let mut items = TokenStream::new();
        for (index, (layer, then)) in self.grammar.end_finders().into_iter().enumerate() {
            if self.is_foreign(layer) {
                continue;
            }
            let name = end_finder(index);
            let path = &then.path;
            let adapter = quote_spanned!(path.span()=> __rt::end_finder(#path));
            let quiet = quiet();
            let shared = self.shared();
            items.extend(quote! {
                #quiet
                #shared fn #name(__opener: &::core::primitive::str, __rest: &::core::primitive::str) -> __rt::TokenEnd {
                    #adapter(__opener, __rest)
                }
            });
        }
        // Without a parser nothing calls them.
        let names = (0..self.grammar.end_finders().len()).map(end_finder);
        quote!(#items #(const _: () = { let _ = self::#names; };)*)
    }

    /// The items `PARSER`, `parse` and `run`. The last two give `None` where `PARSER` must take over.
    pub(super) fn parser(&self, front: &Front) -> TokenStream {
        let direct = self.plan.direct.as_ref().map(|plan| Direct { emitter: self, plan });
        let evaluating = direct.as_ref().map(Direct::reducers).unwrap_or_default();
        let building = coded::builder::reducers(self.grammar, front, &self.plan.layout);
        let has_work = |(rule, builds): (usize, &Option<TokenStream>)| {
            builds.is_some() || evaluating.get(rule).is_some_and(Option::is_some)
        };
        let has_work: Vec<bool> = building.iter().enumerate().map(has_work).collect();
        let driver = match self.grammar.emit {
            Some(Emit::Tables) => None,
            stated => coded::driver(front, &has_work, stated.is_some()),
        };
        let inline = inline();
        let shift = quote!(#inline fn shift(&mut self, terminal: usize, start: usize, end: usize));
        let run = direct.map_or_else(no_run, |direct| {
            let on_shift = direct.shift();
let methods = coded::methods(&evaluating);
            if driver.is_some() {
                let items = direct.items(&quote!(drive(text, &mut direct)));
                return quote!(#items impl<'src> Steps for Direct<'src> { #shift { #on_shift } #methods });
            }
            let items = direct.items(&quote!(PARSER.drive(text, &mut direct)));
            let rules = (0..evaluating.len()).filter(|&rule| evaluating[rule].is_some());
            let (names, rules): (Vec<_>, Vec<_>) = rules.map(|r| (reducer(r), number(r))).unzip();
            quote! {
                #items
                impl<'src> Direct<'src> { #methods }
                impl rt::Actions for Direct<'_> {
                    #shift { #on_shift }
                    #inline
                    fn reduce(&mut self, rule: usize) -> Option<()> {
                        match rule { #(#rules => self.#names(),)* _ => Some(()) }
                    }
                }
            }
        });
        let parse = driver.map_or_else(no_parse, |driver| {
            let methods = coded::methods(&building);
            quote! {
                #driver
                impl Steps for rt::Builder<'_> {
                    #shift { rt::Actions::shift(self, terminal, start, end) }
                    #methods
                }

                #[inline]
                pub fn parse(text: &str) -> Option<rt::Tree<'_>> {
                    let mut builder = PARSER.builder(text);
                    drive(text, &mut builder)?;
                    Some(builder.finish(text))
                }
            }
        });
        let tables = self.tables(front);
        quote!(#tables #parse #run)
    }

    /// The items `PARSER` and `parse`, with no parser as code.
    pub(super) fn table_parser(&self, front: &Front) -> TokenStream {
        let tables = self.tables(front);
        let parse = no_parse();
        quote!(#tables #parse)
    }

    fn tables(&self, front: &Front) -> TokenStream {
        let bytes =
            Literal::byte_string(&crate::plan::pack(self.grammar, front, &self.plan.layout));
        let finders = (0..self.grammar.end_finders().len()).map(end_finder);
        let parser = quote!(rt::Parser::new(&SCHEMA, #bytes, &[#(super::#finders),*]));
        quote!(pub static PARSER: rt::Parser = #parser;)
    }
}

/// The same items, for a grammar without a parser.
pub(super) fn stub() -> TokenStream {
    let parse = no_parse();
    let run = no_run();
    quote!(pub static PARSER: rt::Parser = rt::Parser::new(&SCHEMA, b"", &[]); #parse #run)
}

fn no_parse() -> TokenStream {
    quote!(
        #[inline]
        pub fn parse(text: &str) -> Option<rt::Tree<'_>> {
            None
        }
    )
}

fn no_run() -> TokenStream {
    quote!(
        #[inline]
        pub fn run<'src>(text: &'src str) -> Option<(Results<'src>, Vec<rt::Diagnostic>)> {
            None
        }
    )
}
