//! The items through which an extension reaches the code of its bases.
//!
//! The hidden module of an extensible spec has a module for each of its layers, named by the layer's
//! key. There an equation and a type go by their serials, which are the same in every extension.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{Item, ItemMod, Visibility, parse_quote};

use super::emitter::Emitter;
use super::names::{end_finder, function};
use crate::model::Grammar;

/// The module that has a layer's public and shared items.
pub fn layer_module(grammar: &Grammar, layer: usize) -> Ident {
    format_ident!("layer_{:016x}", grammar.layers[layer].key)
}

/// The name, beside an extension, of one of the bases that it lists.
pub fn base_alias(module: &str, index: usize) -> Ident {
    format_ident!("__{}_base{index}", module.to_lowercase())
}

/// Makes the types of an extensible module public, though hidden. Its attributes may have them, and
/// an extension could not store a value of a private type.
pub fn share_types(module: &mut ItemMod) {
    for item in module.content.iter_mut().flat_map(|(_, items)| items) {
        let (visibility, attributes) = match item {
            Item::Struct(item) => (&mut item.vis, &mut item.attrs),
            Item::Enum(item) => (&mut item.vis, &mut item.attrs),
            Item::Trait(item) => (&mut item.vis, &mut item.attrs),
            _ => continue,
        };
        if !matches!(visibility, Visibility::Public(_)) {
            *visibility = parse_quote!(pub);
            attributes.push(parse_quote!(#[doc(hidden)]));
            attributes.push(parse_quote!(#[allow(private_interfaces, private_bounds)]));
        }
    }
}

impl Emitter<'_> {
    pub(super) fn is_foreign(&self, layer: usize) -> bool {
        layer != self.grammar.own_layer()
    }

    /// What the items that an extension needs are prefixed with.
    pub(super) fn shared(&self) -> Option<TokenStream> {
        self.grammar.extensible.then(|| quote!(#[doc(hidden)] pub))
    }

    /// The imports for the user's module, and the layers' modules for the hidden one.
    pub(super) fn layers(&self) -> (TokenStream, TokenStream) {
        let grammar = self.grammar;
        let own = self.grammar.own_layer();
        let mut imports = vec![];
        let mut modules = TokenStream::new();
        let mut exports = vec![];
        for (index, layer) in grammar.layers[..own].iter().enumerate() {
            let name = layer_module(grammar, index);
            let base = base_alias(&grammar.layers[own].name, layer.via);
            modules.extend(quote!(pub use super::super::#base::__grammar::#name;));
            imports.push(quote!(#name::items::*));
        }
        let equations = grammar.equations.iter_enumerated();
        let equations =
            equations.map(|(id, e)| (e.layer, function(id), format_ident!("equation{}", e.serial)));
        let types = grammar.declarations.iter_enumerated();
        let types = types.map(|(id, d)| {
            (d.layer, format_ident!("__Type{id}"), format_ident!("Type{}", d.serial))
        });
        let finders = grammar.end_finders().into_iter().enumerate();
        let finders = finders.map(|(index, (layer, then))| {
            (layer, end_finder(index), format_ident!("end_finder{}", then.serial))
        });
        for (layer, ours, shared) in equations.chain(types).chain(finders) {
            let module = layer_module(grammar, layer);
            match self.is_foreign(layer) {
                true => imports.push(quote!(#module::#shared as #ours)),
                false => exports.push(quote!(#ours as #shared)),
            }
        }
        if grammar.extensible {
            let name = layer_module(grammar, own);
            let reader = self.is_remote(own).then(|| quote!(Reader,));
            modules.extend(quote! {
                pub mod #name {
                    pub use super::{#reader symbol};
                    pub use super::super::{#(#exports),*};
                    pub mod items { pub use super::super::super::*; }
                }
            });
        }
        let imports = (own > 0).then(|| {
            quote! {
                #[allow(clippy::all, clippy::pedantic, clippy::nursery)]
                use self::__grammar::{#(#imports),*};
            }
        });
        (imports.unwrap_or_default(), modules)
    }
}
