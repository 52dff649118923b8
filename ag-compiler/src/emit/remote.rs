//! The traits behind `->`.
//!
//! `d->type` has become `d.__read_type(__reader, ())`, so Rust finds the attribute from the type of
//! `d`. The reader is the evaluator, which equations know only by a trait.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::emitter::Emitter;
use crate::model::{AttributeId, DeclarationId, Equation, Flow, Grammar, Role, Ty};

/// A method of a reader.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read(DeclarationId),
    Add(DeclarationId),
}

/// The trait through which a layer's equations reach other nodes, as the hidden module names it.
pub fn reader_trait(grammar: &Grammar, layer: usize) -> TokenStream {
    let module = super::layers::layer_module(grammar, layer);
    if layer == grammar.own_layer() { quote!(Reader) } else { quote!(#module::Reader) }
}

impl Emitter<'_> {
    pub(super) fn is_remote(&self, layer: usize) -> bool {
        self.grammar.equations.iter().any(|e| e.layer == layer && e.is_remote())
    }

    /// The names that follow a `->` in a layer, each with whether it is added to.
    fn remote_names(&self, layer: usize) -> Vec<(&str, bool)> {
        fn names(equation: &Equation) -> impl Iterator<Item = (&str, bool)> {
            let read = equation.remote.iter().map(|name| (&**name, false));
            read.chain(equation.contributes.iter().map(|name| (&**name, true)))
        }
        let own = self.grammar.equations.iter().filter(|equation| equation.layer == layer);
        let mut names: Vec<_> = own.flat_map(names).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The methods of a layer's reader. They follow from what it can see, so every extension agrees.
    pub(super) fn accesses(&self, layer: usize) -> Vec<Access> {
        let grammar = self.grammar;
        let mut accesses = vec![];
        for (name, adds) in self.remote_names(layer) {
            let named = grammar.declarations.iter_enumerated().filter(|(_, d)| {
                let is_seen = d.layer == layer || grammar.layers[layer].bases.contains(&d.layer);
                d.name == name && d.flow != Flow::Local && !d.on.is_empty() && is_seen
            });
            accesses.extend(named.filter_map(|(id, _)| self.access(id, adds)));
        }
        accesses
    }

    fn access(&self, id: DeclarationId, adds: bool) -> Option<Access> {
        let is_collection = self.grammar.declarations[id].flow == Flow::Collected;
        if adds { is_collection.then_some(Access::Add(id)) } else { Some(Access::Read(id)) }
    }

    fn access_name(&self, access: Access) -> Ident {
        let (verb, id) = match access {
            Access::Read(id) => ("read", id),
            Access::Add(id) => ("add", id),
        };
        let declaration = &self.grammar.declarations[id];
        format_ident!(
            "{verb}{}_{:x}",
            declaration.serial,
            self.grammar.layers[declaration.layer].key
        )
    }

    /// The types of the arguments and of the result, which borrows for `'a`.
    fn access_types(&self, access: Access) -> (TokenStream, TokenStream) {
        let (Access::Read(id) | Access::Add(id)) = access;
        let ty = self.hidden_type(&Ty::Declared(id));
        let arguments = self.tuple_type(&self.grammar.declarations[id].parameters);
        (
            arguments,
            if access == Access::Read(id) {
                quote!(&'a #ty)
            } else {
                quote!(Option<rt::Sink<'a, #ty>>)
            },
        )
    }

    pub(super) fn access_signature(&self, access: Access) -> TokenStream {
        let name = self.access_name(access);
        let (arguments, value) = self.access_types(access);
        quote!(fn #name<'a>(&'a self, node: u32, arguments: #arguments) -> Option<#value>)
    }

    /// The traits, for the hidden module, and their import into the user's.
    pub(super) fn remote_traits(&self) -> (TokenStream, TokenStream) {
        let layer = self.grammar.own_layer();
        if !self.is_remote(layer) {
            return Default::default();
        }
        let methods = self.accesses(layer).into_iter().map(|access| self.access_signature(access));
        let (traits, names): (Vec<_>, Vec<_>) = self
            .remote_names(layer)
            .into_iter()
            .map(|(name, adds)| self.remote_trait(name, adds))
            .unzip();
        let items = quote! {
            pub trait Reader<'src> { fn nodes(&self) -> &rt::Forest<'src>; fn look(&self, reference: u32, aspect: rt::Aspect) -> Option<u32>; #(#methods;)* }
            #(#traits)*
        };
        (items, quote!(use self::__grammar::{#(#names as _),*};))
    }

    fn remote_trait(&self, name: &str, adds: bool) -> (TokenStream, Ident) {
        let grammar = self.grammar;
        let verb = if adds { "add" } else { "read" };
        let has = format_ident!("Has_{verb}_{name}");
        let through = format_ident!("Through_{verb}_{name}");
        let mut impls = TokenStream::new();
        let mut owners = vec![];
        let access = |attribute: AttributeId| match grammar.attributes[attribute].role {
            Role::Declared(id) => self.access(id, adds),
            _ => None,
        };
        for (id, symbol) in grammar.symbols.iter_enumerated().filter(|(_, s)| s.is_nonterminal()) {
            let own =
                symbol.attributes.iter().copied().rfind(|&id| grammar.attributes[id].name == name);
            let ((arguments, value), body) = match (own.and_then(access), name) {
                (Some(access), _) => {
                    let method = self.access_name(access);
                    (self.access_types(access), quote!(reader.#method(node, arguments)))
                }
                (None, "text") => (
                    (quote!(()), quote!(rt::Held<&'src str>)),
                    quote!(Some(rt::Held(
                        reader.nodes().text(reader.look(node, rt::Aspect::Text)?)
                    ))),
                ),
                (None, "file") => (
                    (quote!(()), quote!(rt::Held<&'src str>)),
                    quote!(Some(rt::Held(
                        reader
                            .nodes()
                            .file(reader.nodes().span(reader.look(node, rt::Aspect::File)?))
                    ))),
                ),
                (None, "span") => (
                    (quote!(()), quote!(rt::Held<rt::Span>)),
                    quote!(Some(rt::Held(
                        reader.nodes().span(reader.look(node, rt::Aspect::Position)?)
                    ))),
                ),
                (None, "line" | "column") => {
                    let part = format_ident!("{name}");
                    let position =
                        quote!(reader.nodes().position(
                            reader.nodes().span(reader.look(node, rt::Aspect::Position)?)
                        ));
                    ((quote!(()), quote!(rt::Held<usize>)), quote!(Some(rt::Held(#position.#part))))
                }
                _ => continue,
            };
            let marker = self.symbol_name(id);
            owners.push(format!("`{}`", symbol.name));
            impls.extend(quote! {
                impl<'a, 'src: 'a> #has<'a, 'src> for symbol::#marker {
                    type Arguments = #arguments;
                    type Value = #value;
                    #[inline]
                    fn reach(reader: &'a impl Reader<'src>, node: u32, arguments: Self::Arguments) -> Option<Self::Value> { #body }
                }
            });
        }
        let message = format!("this node has no attribute `{name}`");
        let label = format!("`{name}` is on {}", owners.join(", "));
        let method = format_ident!("__{verb}_{name}");
        let items = quote! {
            #[diagnostic::on_unimplemented(message = #message, label = #label)]
            pub(super) trait #has<'a, 'src> {
                type Arguments;
                type Value;
                fn reach(reader: &'a impl Reader<'src>, node: u32, arguments: Self::Arguments) -> Option<Self::Value>;
            }
            #impls

            pub(super) trait #through<M>: rt::Reference<M> {
                #[inline]
                fn #method<'a, 'src>(&self, reader: &'a impl Reader<'src>, arguments: M::Arguments) -> Option<M::Value>
                where M: #has<'a, 'src> {
                    M::reach(reader, self.__node(), arguments)
                }
            }
            impl<M> #through<M> for rt::Ref<M> {}
        };
        (items, through)
    }
}
