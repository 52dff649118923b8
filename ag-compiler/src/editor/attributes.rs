//! A struct for each symbol, whose fields are its attributes. Each name has the span of its
//! declaration, which is where go-to-definition then leads.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::hiding::unlisted;
use super::occurrences::{Wrapper, subscripted};
use crate::model::{Declaration, DeclarationId, Flow, Grammar, SymbolId, SymbolKind};
use crate::notation::escape::identifier;
use crate::notation::syntax::Name;

/// The types that the stand-in has named so far.
pub struct Types<'a> {
    pub grammar: &'a Grammar,
    /// The module that has them.
    pub module: Ident,
    /// The symbols that are read in groups, by their wrappers. `None` is a literal token.
    grouped: BTreeMap<Vec<Wrapper>, BTreeSet<Option<SymbolId>>>,
}

impl<'a> Types<'a> {
    pub fn new(grammar: &'a Grammar, module: Ident) -> Self {
        Types { grammar, module, grouped: BTreeMap::new() }
    }

    /// A value of whatever type its place needs.
    pub fn any(&self) -> TokenStream {
        let module = &self.module;
        quote!(#module::any())
    }

    /// A statement through which a name leads to its symbol, or is completed to one.
    pub fn mention(&self, written: &Name) -> TokenStream {
        let module = &self.module;
        let symbol = subscripted(self.grammar, &written.text);
        let name = symbol.map_or(&written.text, |id| &self.grammar.symbols[id].name);
        let name = identifier(name, written.span);
        quote!(let _: #module::symbols::#name;)
    }

    /// The struct for a symbol. `wrappers` is `None` if it is in no group.
    pub fn of(&mut self, symbol: Option<SymbolId>, wrappers: Option<Vec<Wrapper>>) -> TokenStream {
        let path = self.path(symbol, wrappers.as_deref());
        if let Some(wrappers) = wrappers {
            self.grouped.entry(wrappers).or_default().insert(symbol);
        }
        path
    }

    /// The type of an occurrence that is read with no attribute.
    pub fn node(&self, symbol: Option<SymbolId>, wrappers: &[Wrapper]) -> TokenStream {
        let name = self.name(symbol);
        match symbol {
            Some(_) => wrap(quote!(node::#name), wrappers),
            None => wrap(self.path(None, None), wrappers),
        }
    }

    /// The declarations of a symbol's attributes.
    pub fn declared(
        &self,
        symbol: Option<SymbolId>,
    ) -> impl Iterator<Item = (DeclarationId, &'a Declaration)> + use<'a> {
        let grammar = self.grammar;
        let mut names = BTreeSet::new();
        grammar.declarations.iter_enumerated().filter(move |(_, declaration)| {
            let is_on = |id: SymbolId| {
                let passes = declaration.travels() && grammar.symbols[id].is_nonterminal();
                passes || declaration.on.contains(&id)
            };
            symbol.is_some_and(is_on) && names.insert(&declaration.name)
        })
    }

    fn name(&self, symbol: Option<SymbolId>) -> Ident {
        let name = symbol.map_or("Token", |id| &self.grammar.symbols[id].name);
        identifier(name, Span::call_site())
    }

    fn path(&self, symbol: Option<SymbolId>, wrappers: Option<&[Wrapper]>) -> TokenStream {
        let module = &self.module;
        let inner = inner_module(symbol, wrappers);
        let name = self.name(symbol);
        quote!(#module::#inner::#name<'src>)
    }

    /// The module of structs, and their methods.
    pub fn definitions(&self) -> TokenStream {
        let symbols = &self.grammar.symbols;
        let is_named = |&id: &SymbolId| {
            matches!(symbols[id].kind, SymbolKind::Nonterminal | SymbolKind::Pattern(..))
        };
        let plain = symbols.ids().filter(is_named).map(Some).chain([None]);
        let grouped = self.grouped.iter().flat_map(|(wrappers, symbols)| {
            symbols.iter().map(move |&symbol| (symbol, Some(&wrappers[..])))
        });
        let mut modules = BTreeMap::<Ident, TokenStream>::new();
        let mut impls = TokenStream::new();
        for (symbol, wrappers) in plain.map(|symbol| (symbol, None)).chain(grouped) {
            let inner = modules.entry(inner_module(symbol, wrappers)).or_default();
            inner.extend(self.structure(symbol, wrappers));
            impls.extend(self.impls(symbol, wrappers));
        }
        let modules = modules.iter().map(|(name, structs)| quote!(pub mod #name { #structs }));
        let module = &self.module;
        let unlisted = unlisted();
        quote! {
            #unlisted
            #[allow(nonstandard_style, unused)]
            mod #module {
                #unlisted
                pub fn any<T>() -> T { loop {} }

                #unlisted
                pub trait Occurrence { #unlisted fn __with<T>(&self) -> T { loop {} } }
                impl<T> Occurrence for T {}

                #unlisted
                pub trait Reference<T> { #unlisted fn __target(&self) -> T { loop {} } }

                #(#modules)*
            }
            #[allow(nonstandard_style, unused)]
            const _: () = { #impls };
        }
    }

    fn structure(&self, symbol: Option<SymbolId>, wrappers: Option<&[Wrapper]>) -> TokenStream {
        let around = wrappers.unwrap_or_default();
        let plain = self.declared(symbol).filter(|(_, declared)| declared.parameters.is_empty());
        let fields = plain.map(|(id, declaration)| {
            let docs = &declaration.docs;
            let name = identifier(&declaration.name, declaration.span);
            // Hover shows what a field's alias stands for.
            let alias = format_ident!("__Type{id}");
            let is_chain = matches!(declaration.flow, Flow::Chain { .. });
            let ty = wrap(quote!(super::super::#alias<'src>), if is_chain { &[] } else { around });
            quote!(#(#docs)* pub #name: #ty,)
        });
        let is_free = |name: &str| self.declared(symbol).all(|(_, own)| own.name != name);
        let built_in = built_in(wrappers).into_iter().filter(|(name, ..)| is_free(name));
        let built_in = built_in.map(|(name, docs, ty)| {
            let name = Ident::new(name, Span::call_site());
            quote!(#[doc = #docs] pub #name: #ty,)
        });
        let mut name = self.name(symbol);
        let mut docs = &[][..];
        if let (Some(id), None) = (symbol, wrappers) {
            name.set_span(self.grammar.symbols[id].place.first);
            docs = &self.grammar.symbols[id].docs;
        }
        quote!(#(#docs)* pub struct #name<'src> { #(#fields)* #(#built_in)* })
    }

    /// They stand outside the module, where a type means what it does in the spec.
    fn impls(&self, symbol: Option<SymbolId>, wrappers: Option<&[Wrapper]>) -> TokenStream {
        let module = &self.module;
        let path = self.path(symbol, wrappers);
        let around = wrappers.unwrap_or_default();
        let node = self.node(symbol, around);
        if !around.is_empty() {
            // As in `Item.iter()`.
            return quote! {
                impl<'src> ::core::ops::Deref for #path {
                    type Target = #node;
                    fn deref(&self) -> &Self::Target { loop {} }
                }
            };
        }
        let called = self.declared(symbol).filter(|(_, declared)| !declared.parameters.is_empty());
        let methods = called.map(|(id, declaration)| {
            let docs = &declaration.docs;
            let name = identifier(&declaration.name, declaration.span);
            let parameters = declaration.parameters.iter().map(|&id| {
                let name = identifier(&self.grammar.declarations[id].name, Span::call_site());
                let ty = self.spelled(id);
                quote!(#name: #ty)
            });
            let ty = self.spelled(id);
            quote!(#(#docs)* pub fn #name(&self, #(#parameters),*) -> #ty { loop {} })
        });
        let is_referred = symbol.is_some() && wrappers.is_none();
        let reference =
            is_referred.then(|| quote!(impl<'src> #module::Reference<#path> for #node {}));
        quote!(impl<'src> #path { #(#methods)* } #reference)
    }

    /// A base's type may have names that only the base knows.
    fn spelled(&self, id: DeclarationId) -> TokenStream {
        let declaration = &self.grammar.declarations[id];
        if declaration.layer == self.grammar.own_layer() {
            return declaration.ty.to_token_stream();
        }
        let alias = format_ident!("__Type{id}");
        quote!(#alias<'src>)
    }
}

/// Such as `symbols`, `element`, `list` and `list_option_literal`.
fn inner_module(symbol: Option<SymbolId>, wrappers: Option<&[Wrapper]>) -> Ident {
    let word = |wrapper: &Wrapper| if *wrapper == Wrapper::List { "list" } else { "option" };
    let mut words = match wrappers {
        None => vec!["symbols"],
        Some([]) => vec!["element"],
        Some(wrappers) => wrappers.iter().map(word).collect(),
    };
    words.extend(symbol.is_none().then_some("literal"));
    Ident::new(&words.join("_"), Span::call_site())
}

/// The name, the description and the type of each attribute that needs no declaration.
fn built_in(wrappers: Option<&[Wrapper]>) -> Vec<(&'static str, &'static str, TokenStream)> {
    let around = wrappers.unwrap_or_default();
    let number = quote!(::core::primitive::usize);
    let mut all = vec![
        ("text", "The text that it covers.", wrap(quote!(&'src ::core::primitive::str), around)),
        ("span", "Where it is in the input.", wrap(quote!(super::super::__rt::Span), around)),
        ("line", "The line on which it starts.", wrap(number.clone(), around)),
        ("file", "The name of its file.", wrap(quote!(&'src ::core::primitive::str), around)),
        ("column", "The column at which it starts.", wrap(number.clone(), around)),
    ];
    if wrappers.is_some() {
        let last_list = around.iter().rposition(|&wrapper| wrapper == Wrapper::List);
        let counted = &around[..last_list.map_or(0, |at| at + 1)];
        all.push(("index", "Its position in the list, from 0.", wrap(number, counted)));
    }
    all
}

fn wrap(ty: TokenStream, wrappers: &[Wrapper]) -> TokenStream {
    wrappers.iter().rev().fold(ty, |ty, wrapper| match wrapper {
        Wrapper::List => quote!(::std::vec::Vec<#ty>),
        Wrapper::Option => quote!(::core::option::Option<#ty>),
    })
}
