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
        declarations.ids().filter(|&id| declarations[id].flow == Flow::Collected).collect()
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
            let children = first.map_or(&[][..], |own| &self.demand.contributing_children[own]);
            let children = numbers(children.iter().copied());
            quote!(rt::Collection { checks: &#checks, children: &#children, is_cyclic: #is_cyclic, fixed_point: #group })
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
        let field = collector(index);
        let index = number(index);
        let attribute = number(attribute);
        Some(quote! {
            self.#field.collect(self, #index, rt::Key { attribute: #attribute, node, index: tree.rank(node) as u32 }, #start)?
        })
    }

    fn collection_index(&self, id: DeclarationId) -> usize {
        self.collections().iter().take_while(|&&known| known != id).count()
    }

    /// Where an item for `node` goes, in a collection of its own.
    fn sink(&self, id: DeclarationId) -> TokenStream {
        let index = self.collection_index(id);
        let field = collector(index);
        let index = number(index);
        let start = self.start_value(&self.emitter.grammar.declarations[id]);
        quote!(self.#field.sink((&self.engine, tree), #index, node, || Some(#start)))
    }

    /// Where an item for `node` goes. If the node forwards, it is to the computed child.
    fn add_to(&self, id: DeclarationId) -> TokenStream {
        let emitter = self.emitter;
        let grammar = self.emitter.grammar;
        let name = &grammar.declarations[id].name;
        let forwards = grammar.forwarded_collections(name);
        if forwards.is_empty() {
            let sink = self.sink(id);
            return quote!(let tree = &self.forest; #sink);
        }
        let mut alike = self.collections();
        alike.retain(|&other| {
            grammar.declarations[other].name == *name && grammar.same_type(id, other)
        });
        let indexes = numbers(alike.iter().map(|&other| self.collection_index(other)));
        let arms = forwards.iter().map(|site| {
            let production = number(site.production);
            let child = emitter.node_at(site.production, site.at);
            quote!(#production => Some(#child),)
        });
        let carriers: Vec<_> = alike.iter().flat_map(|&other| emitter.carriers(other)).collect();
        let sink =
            self.by_symbol(&carriers, |attribute| match grammar.attributes[attribute].role {
                Role::Declared(own) => self.sink(own),
                _ => quote!(None),
            });
        let field = collector(self.collection_index(id));
        quote! {
            let tree = &self.forest;
            let forward = |node| Some(match tree.tag(node) { #(#arms)* _ => None });
            let node = self.#field.receiver(&self.engine, &#indexes, node, forward)?;
            #sink
        }
    }

    /// The store's answers to the `->` in the equations.
    pub(super) fn readers(&self) -> TokenStream {
        let emitter = self.emitter;
        let grammar = self.emitter.grammar;
        let method = |access: Access| {
            let body = match access {
                Access::Read(id) => {
                    let mut carriers = emitter.carriers(id);
                    carriers.retain(|&attribute| {
                        grammar.named(&grammar.attributes[attribute].name).contains(&attribute)
                    });
                    let read = self.by_symbol(&carriers, |attribute| {
                        let getter = getter(attribute);
let attribute = number(attribute);
                        quote!({ self.engine.note_read(#attribute, node); self.#getter(node, arguments) })
                    });
                    read.unwrap_or(quote!(None))
                }
                Access::Add(id) => self.add_to(id),
            };
            let signature = emitter.access_signature(access);
            let follow = emitter
                .is_tracked()
                .then(|| quote!(let node = self.engine.follow(&self.forest, node)?;));
            quote!(#[inline] #signature { #follow #body })
        };
        let look = match emitter.is_tracked() {
            true => quote! {
                let node = self.engine.follow(&self.forest, node)?;
                self.engine.see(&self.forest, node, aspect);
                Some(node)
            },
            false => quote!(Some(node)),
        };
        let implement = |layer| {
            let name = reader_trait(grammar, layer);
            let methods = emitter.accesses(layer).into_iter().map(method);
            quote! {
                impl<'src> #name<'src> for Store<'src> {
                    #[inline]
                    fn nodes(&self) -> &rt::Forest<'src> { &self.forest }
                    #[inline]
                    fn look(&self, node: u32, aspect: rt::Aspect) -> Option<u32> { #look }
                    #(#methods)*
                }
            }
        };
        (0..grammar.layers.len()).filter(|&layer| emitter.is_remote(layer)).map(implement).collect()
    }
}
