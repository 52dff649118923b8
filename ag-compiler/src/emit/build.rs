//! The module `build`: a type for each nonterminal, and a constructor for each named production.

use std::collections::HashSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::emitter::Emitter;
use super::quiet;
use crate::model::{Occurrence, Production, SymbolKind};
use crate::notation::escape::identifier;

/// A constructor's parameter.
struct Parameter {
    name: Ident,
    ty: TokenStream,
    is_text: bool,
}

impl Parameter {
    /// A lone token's text may be owned. In a list or an option it may not, since Rust could then
    /// not tell the type of `vec![]` or `None`.
    fn declared(self) -> (Ident, TokenStream) {
        let text = quote!(impl super::__rt::TokenText<'src>);
        (self.name, if self.is_text { text } else { self.ty })
    }
}

impl Emitter<'_> {
    pub(super) fn constructors(&self) -> TokenStream {
        let grammar = self.grammar;
        let nonterminals = grammar.symbols.ids().filter(|&id| grammar.symbols[id].is_nonterminal());
        let types = nonterminals.map(|id| {
            let name = self.symbol_name(id);
let docs = format!("A built tree of `{}`.", grammar.symbols[id].name);
            quote!(#[doc = #docs] pub type #name<'src> = super::__rt::Built<'src, super::__grammar::symbol::#name>;)
        });
        // The productions of a split choice have one name, and the engine tells them apart by the text.
        let mut named = HashSet::new();
        let constructors = grammar.productions.ids().filter_map(|id| {
            let production = &grammar.productions[id];
            let text = &production.name.as_ref()?.0.text;
            named.insert(text).then_some(())?;
            let name = identifier(text, Span::call_site());
let result = self.symbol_name(production.lhs());
            let mut parameters = vec![];
            let parts = self.parts(production, 1, &mut parameters);
            let (names, types): (Vec<_>, Vec<_>) = parameters.into_iter().map(Parameter::declared).unzip();
            let summary = format!("A node of `{}`.\n", grammar.show_production(id));
let docs = &production.docs;
            Some(quote! {
                #[doc = #summary] #(#docs)* #[inline]
                pub fn #name<'src>(#(#names: #types),*) -> #result<'src> {
                    super::__rt::Built::__new(super::__rt::Part::node(#text, ::std::vec![#(#parts),*]))
                }
            })
        });
        let start = self.symbol_name(grammar.start);
        let quiet = quiet();
        quote! {
            /// Trees made in code: for a computed `child`, or from another parser.
            #quiet
            pub mod build {
                #(#types)* #(#constructors)*

                /// The tree whose root this is. Spans count bytes of `text`.
                #[inline]
                pub fn tree<'src>(text: &'src ::core::primitive::str, root: #start<'src>) -> super::Tree<'src> {
                    super::Tree { tree: super::__rt::write_tree(&super::__grammar::SCHEMA, text, root.__part()) }
                }
            }
        }
    }

    /// An expression for each parsed occurrence from `first` on, in terms of new parameters.
    fn parts(
        &self,
        production: &Production,
        first: usize,
        parameters: &mut Vec<Parameter>,
    ) -> Vec<TokenStream> {
        let parsed = production.parsed().filter(|&(at, _)| at >= first);
        parsed.map(|(_, child)| self.part(child, parameters)).collect()
    }

    fn part(&self, child: &Occurrence, parameters: &mut Vec<Parameter>) -> TokenStream {
        let id = child.symbol;
        let symbol = &self.grammar.symbols[id];
        let mut add = |ty| {
            let stem: String = child.name.chars().filter(char::is_ascii_alphabetic).collect();
            let name = format_ident!("{}_{}", stem.to_lowercase(), parameters.len() + 1);
            parameters.push(Parameter { name: name.clone(), ty, is_text: symbol.is_token() });
            name
        };
        let group = match &symbol.kind {
            SymbolKind::Literal(_) | SymbolKind::Layout(_) | SymbolKind::Error
                if !child.is_chosen =>
            {
                return quote!(super::__rt::Part::NOTHING);
            }
            SymbolKind::Literal(_)
            | SymbolKind::Layout(_)
            | SymbolKind::Error
            | SymbolKind::Pattern(..)
            | SymbolKind::Choice(_) => {
                let name = add(quote!(&'src ::core::primitive::str));
                return quote!(super::__rt::TokenText::__part(#name));
            }
            SymbolKind::Nonterminal => {
                let ty = self.symbol_name(id);
                let name = add(quote!(#ty<'src>));
                return quote!(#name.__part());
            }
            SymbolKind::Group(group) => group,
        };
        let first = parameters.len();
        let element = &self.grammar.productions[symbol.productions[1]];
        let members = self.parts(element, group.first_member(), parameters);
        let container =
            if group.is_list() { quote!(::std::vec::Vec) } else { quote!(::core::option::Option) };
        for Parameter { ty, is_text, .. } in &mut parameters[first..] {
            *is_text = false;
            *ty = quote!(#container<#ty>);
        }
        let mut names = parameters[first..].iter().map(|parameter| &parameter.name);
        let Some(name) = names.next() else { return quote!(super::__rt::Part::NOTHING) };
        let zip =
            |(elements, pattern), name| (quote!(#elements.zip(#name)), quote!((#pattern, #name)));
        let (elements, pattern) = names.fold((quote!(#name.into_iter()), quote!(#name)), zip);
        quote!(super::__rt::Part::group(#elements.map(|#pattern| [#(#members),*])))
    }
}
