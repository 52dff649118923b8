//! What equations reach through references: other nodes' attributes, and collections.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Writer, getter};
use crate::emit::remote::{Access, reader_trait};
use crate::emit::{number, numbers};
use crate::model::{AttributeId, DeclarationId, Flow, Role, Ty};

fn collector(index: usize) -> Ident {
    format_ident!("collector{index}")
}

impl Writer<'_> {
    fn collections(&self) -> Vec<DeclarationId> {
        let declarations = &self.emitter.grammar.declarations;
        (0..declarations.len()).filter(|&id| declarations[id].flow == Flow::Collected).collect()
    }

    /// The names of the collections that a check adds to.
    fn additions(&self, check: AttributeId) -> impl Iterator<Item = &String> {
        let equations =
            self.definers[check].iter().filter_map(|(_, rule)| self.emitter.grammar.equation(rule));
        equations.flat_map(|equation| &equation.contributes)
    }

    pub(super) fn contributes(&self, check: AttributeId) -> bool {
        self.additions(check).next().is_some()
    }

    pub(super) fn collector_fields(&self) -> Vec<(Ident, TokenStream)> {
        let field = |(index, id)| {
            let ty = self.emitter.hidden_type(&Ty::Declared(id));
            (collector(index), quote!(rt::Collector<#ty>))
        };
        self.collections().into_iter().enumerate().map(field).collect()
    }

    pub(super) fn collection_entries(&self) -> Vec<TokenStream> {
        let entry = |id: DeclarationId| {
            let name = &self.emitter.grammar.declarations[id].name;
            let checks = numbers(
                self.attributes().filter(|&check| self.additions(check).any(|added| added == name)),
            );
            let first = self.emitter.carriers(id).first().copied();
            let is_cyclic = first.is_some_and(|attribute| self.demand.self_feeding[attribute]);
            let group = first.and_then(|attribute| self.group(attribute)).map(number);
            let group = group.map_or(quote!(None), |group| quote!(Some(#group)));
            quote!(rt::Collection { checks: &#checks, is_cyclic: #is_cyclic, fixed_point: #group })
        };
        self.collections().into_iter().map(entry).collect()
    }

    /// The value of an attribute at `node`, if it is a collection.
    pub(super) fn collected(&self, attribute: AttributeId) -> Option<TokenStream> {
        let Role::Declared(id) = self.emitter.grammar.attributes[attribute].role else {
            return None;
        };
        let index = self.collections().iter().position(|&known| known == id)?;
        let start = self.start_value(&self.emitter.grammar.declarations[id]);
        let (field, index, attribute) = (collector(index), number(index), number(attribute));
        Some(quote! {
            self.#field.collect(self, #index, rt::Key { attribute: #attribute, node, index: tree.rank(node) as u32 }, #start)?
        })
    }

    /// The store's answers to the `->` in the equations.
    pub(super) fn readers(&self) -> TokenStream {
        let (emitter, grammar) = (self.emitter, self.emitter.grammar);
        let method = |access: Access| {
            let body = match access {
                Access::Read(id) => {
                    let mut carriers = emitter.carriers(id);
                    carriers.retain(|&attribute| {
                        grammar.named(&grammar.attributes[attribute].name).contains(&attribute)
                    });
                    let read = self.by_symbol(&carriers, |attribute| {
                        let (getter, attribute) = (getter(attribute), number(attribute));
                        quote!({ self.engine.note_read(#attribute, node); self.#getter(node, arguments) })
                    });
                    let read = read.unwrap_or(quote!(None));
                    quote!(rt::insist(|| #read))
                }
                Access::Add(id) => {
                    let index = self.collections().iter().take_while(|&&known| known != id).count();
                    let (field, index, start) = (
                        collector(index),
                        number(index),
                        self.start_value(&grammar.declarations[id]),
                    );
                    quote!(let tree = &self.forest; self.#field.sink((&self.engine, tree), #index, node, || Some(#start)))
                }
            };
            let signature = emitter.access_signature(access);
            quote!(#[inline] #signature { #body })
        };
        let implement = |layer| {
            let (name, methods) =
                (reader_trait(grammar, layer), emitter.accesses(layer).into_iter().map(method));
            quote! {
                impl<'src> #name<'src> for Store<'src> {
                    #[inline]
                    fn nodes(&self) -> &rt::Forest<'src> { &self.forest }
                    #(#methods)*
                }
            }
        };
        (0..grammar.layers.len()).filter(|&layer| emitter.is_remote(layer)).map(implement).collect()
    }
}
