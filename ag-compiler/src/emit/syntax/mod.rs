//! The module `node::syntax`: an enum for each nonterminal, and the method that gives it.
//!
//! Every spec gets these, so they are kept small: tuple variants, no derives, and one call for each
//! field. For `Call -> id "(" E ** "," ")"`, which is production 7:
//!
//! ```text
//! enum Call { IdLParenEListRParen(Node<id>, Vec<Node<E>>) }
//!
//! match production(node) { 7 => Call::IdLParenEListRParen(child(node, 1), list(node, 3, |node| child(node, 3))) }
//! ```

mod variants;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::emitter::Emitter;
use super::number;
use crate::model::{Occurrence, ProductionId, SymbolId, SymbolKind};
use variants::{Variant, variants};

/// A field of a variant, or a member of a group's element.
struct Field {
    ty: TokenStream,
    /// In terms of `node`, which holds it.
    value: TokenStream,
}

/// What a production's first statement calls each symbol that is yet to come.
type LeafNames<'a> = dyn Iterator<Item = &'a String> + 'a;

impl Emitter<'_> {
    pub(super) fn syntax(&self) -> TokenStream {
        let grammar = self.grammar;
        let module = self.free_module("syntax");
        let typed = self.typed_module();
        let nonterminals = grammar.symbols.ids().filter(|&id| grammar.symbols[id].is_nonterminal());
        let enums = nonterminals.map(|id| self.syntax_enum(id));
        let readers = readers();
        quote! {
            /// What `syntax()` gives: an enum for each nonterminal, with a variant for each production.
            pub mod #module {
                use super::super::{__grammar::Store as __Store, __rt};
                use super::#typed::{Node as __Node, Token as __Token};
                #readers
                #(#enums)*
            }
        }
    }

    fn syntax_enum(&self, id: SymbolId) -> TokenStream {
        let symbol = &self.grammar.symbols[id];
        let name = self.symbol_name(id);
        let mut declared = TokenStream::new();
        let mut arms = TokenStream::new();
        let mut has_fields = false;
        for Variant { name: variant, productions } in variants(self.grammar, id) {
            let mut leaf_names = self.grammar.productions[productions[0]].leaf_names.iter().skip(1);
            let parsed = self.fields_from(productions[0], 1, &mut leaf_names);
            let computed = self.computed_children(&productions);
            let optional = computed.iter().map(|child| {
                let ty = self.node_type(child.symbol);
                quote!(::core::option::Option<#ty>)
            });
            let types = bracketed(parsed.iter().map(|field| field.ty.clone()).chain(optional));
            has_fields |= types.is_some();
            let shown = productions.iter().map(|&id| self.grammar.show_production(id));
            let docs = format!("`{}`", shown.collect::<Vec<_>>().join("`, `"));
            declared.extend(quote!(#[doc = #docs] #variant #types,));
            for production in productions {
                let attached = computed.iter().map(|child| self.computed_value(production, child));
                let values = parsed.iter().map(|field| field.value.clone()).chain(attached);
                let values = bracketed(values);
                let production = number(production);
                arms.extend(quote!(#production => self::#name::#variant #values,));
            }
        }
        let parameters = has_fields.then(|| quote!(<'a, 'src, Of = __Store<'src>>));
        let arguments = has_fields.then(|| quote!(<'a, 'src, Of>));
        let method = self.syntax_method(id);
        let docs = format!("The productions of `{}`.", symbol.name);
        quote! {
            #[doc = #docs]
            pub enum #name #parameters { #declared }

            impl<'a, 'src, Of> __Node<'a, 'src, super::#name, Of> {
                /// Its production, with its children.
                pub fn #method(&self) -> self::#name #arguments {
                    let node = self;
                    match production(node) { #arms _ => __rt::never() }
                }
            }
        }
    }

    /// `syntax`, which gives way to an attribute.
    fn syntax_method(&self, id: SymbolId) -> Ident {
        let attributes = &self.grammar.symbols[id].attributes;
        let mut name = String::from("syntax");
        while attributes.iter().any(|&attribute| self.grammar.attributes[attribute].name == name) {
            name.push('_');
        }
        Ident::new(&name, Span::call_site())
    }

    /// The computed children that any part of a variant has.
    fn computed_children(&self, productions: &[ProductionId]) -> Vec<&Occurrence> {
        let mut found: Vec<&Occurrence> = vec![];
        let children = productions.iter().flat_map(|&id| self.grammar.productions[id].children());
        for (_, child) in children.filter(|(_, child)| child.computed.is_some()) {
            if !found.iter().any(|known| is_same_child(known, child)) {
                found.push(child);
            }
        }
        found
    }

    fn computed_value(&self, id: ProductionId, wanted: &Occurrence) -> TokenStream {
        let mut children = self.grammar.productions[id].children();
        match children.find(|(_, child)| is_same_child(child, wanted)).map(|(at, _)| number(at)) {
            Some(at) => quote!(computed(node, #at)),
            None => quote!(::core::option::Option::None),
        }
    }

    /// The fields for a production's parsed occurrences from `first` on.
    fn fields_from(&self, id: ProductionId, first: usize, names: &mut LeafNames) -> Vec<Field> {
        let production = &self.grammar.productions[id];
        let parsed = production.parsed().filter(|&(at, _)| at >= first);
        parsed.filter_map(|(at, _)| self.field(at, production.unsplit(at), names)).collect()
    }

    /// `None` for a literal without a label, which the variant already tells of.
    fn field(&self, at: usize, id: SymbolId, names: &mut LeafNames) -> Option<Field> {
        let symbol = &self.grammar.symbols[id];
        let Some(group) = symbol.group() else {
            let is_labelled = names.next().is_some_and(|name| *name != symbol.name);
            let is_implied = matches!(symbol.kind, SymbolKind::Literal(_) | SymbolKind::Layout(_))
                && !is_labelled;
            return (!is_implied).then(|| self.plain_field(at, id));
        };
        let element = symbol.productions[1];
        let first = group.first_member();
        let mut members = self.fields_from(element, first, names);
        if members.is_empty() {
            // Nothing else would tell whether it is there, or where.
            let literal = self.grammar.productions[element].occurrences.get(first)?;
            members.push(self.plain_field(first, literal.symbol));
        }
        let Field { ty, value } = tuple(members);
        let at = number(at);
        Some(match group.is_list() {
            true => Field {
                ty: quote!(::std::vec::Vec<#ty>),
                value: quote!(list(node, #at, |node| #value)),
            },
            false => Field {
                ty: quote!(::core::option::Option<#ty>),
                value: quote!(option(node, #at, |node| #value)),
            },
        })
    }

    fn plain_field(&self, at: usize, symbol: SymbolId) -> Field {
        let at = number(at);
        Field { ty: self.node_type(symbol), value: quote!(child(node, #at)) }
    }

    fn node_type(&self, id: SymbolId) -> TokenStream {
        match self.grammar.symbols[id].kind {
            SymbolKind::Nonterminal | SymbolKind::Pattern(..) => {
                let name = self.symbol_name(id);
                quote!(__Node<'a, 'src, super::#name, Of>)
            }
            _ => quote!(__Node<'a, 'src, __Token, Of>),
        }
    }
}

fn is_same_child(child: &Occurrence, other: &Occurrence) -> bool {
    child.computed.is_some() && child.symbol == other.symbol && child.name == other.name
}

/// Nothing, for a variant without fields.
fn bracketed(fields: impl Iterator<Item = TokenStream>) -> Option<TokenStream> {
    let fields: Vec<TokenStream> = fields.collect();
    (!fields.is_empty()).then(|| quote!((#(#fields),*)))
}

/// One member stands for itself.
fn tuple(mut members: Vec<Field>) -> Field {
    if members.len() == 1 {
        return members.remove(0);
    }
    let types = members.iter().map(|member| &member.ty);
    let values = members.iter().map(|member| &member.value);
    Field { ty: quote!((#(#types),*)), value: quote!((#(#values),*)) }
}

/// The functions that read fields. Being values, they cannot clash with the enums.
fn readers() -> TokenStream {
    quote! {
        fn typed<'a, 'src, N, Of>(store: &'a Of, node: __rt::Node<'a, 'src>) -> __Node<'a, 'src, N, Of> {
            __Node { store, node, symbol: ::core::marker::PhantomData }
        }

        fn production<N, Of>(node: &__Node<'_, '_, N, Of>) -> ::core::primitive::usize {
            __rt::fields::production(&node.node)
        }

        fn computed<'a, 'src, N, M, Of>(node: &__Node<'a, 'src, N, Of>, at: ::core::primitive::usize) -> ::core::option::Option<__Node<'a, 'src, M, Of>> {
            ::core::option::Option::Some(typed(node.store, __rt::fields::child(&node.node, at)?))
        }

        fn child<'a, 'src, N, M, Of>(node: &__Node<'a, 'src, N, Of>, at: ::core::primitive::usize) -> __Node<'a, 'src, M, Of> {
            computed(node, at).expect("a node has each child on its right side")
        }

        fn option<'a, 'src, N, T, Of>(
            node: &__Node<'a, 'src, N, Of>, at: ::core::primitive::usize, read: fn(&__Node<'a, 'src, (), Of>) -> T,
        ) -> ::core::option::Option<T> {
            ::core::option::Option::Some(read(&typed(node.store, __rt::fields::option(&node.node, at)?)))
        }

        fn list<'a, 'src, N, T, Of>(
            node: &__Node<'a, 'src, N, Of>, at: ::core::primitive::usize, read: fn(&__Node<'a, 'src, (), Of>) -> T,
        ) -> ::std::vec::Vec<T> {
            __rt::fields::list(&node.node, at).into_iter().map(|element| read(&typed(node.store, element))).collect()
        }
    }
}
