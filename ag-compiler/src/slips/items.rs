//! What can be told about types from the module's own items.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, ItemMod};

use crate::clashes;

/// A struct or an enum of the module.
pub struct OwnType {
    pub span: Span,
    pub lifetimes: usize,
    /// It is a private struct, such as a table, which nobody may want to look into.
    pub is_opaque: bool,
    /// The words in its attributes, which name what it derives.
    derived: HashSet<String>,
}

pub struct Items {
    pub types: HashMap<String, OwnType>,
    /// All that the module defines or imports by name.
    names: HashSet<String>,
    /// The last name of the trait and of the type in each `impl Trait for Type`.
    impls: HashSet<(String, String)>,
    /// The words in its imports from `attrgram`.
    from_runtime: HashSet<String>,
    /// It calls a macro, which may define and implement anything.
    pub has_macros: bool,
    pub has_globs: bool,
}

impl Items {
    pub fn of(module: &ItemMod) -> Items {
        let all = || module.content.iter().flat_map(|(_, items)| items);
        let mut items = Items {
            types: HashMap::new(),
            names: clashes::names(all()).map(Ident::to_string).collect(),
            impls: HashSet::new(),
            from_runtime: HashSet::new(),
            has_macros: false,
            has_globs: false,
        };
        for item in all() {
            match item {
                Item::Struct(own) => {
                    let is_private = matches!(own.vis, syn::Visibility::Inherited);
                    items.add(&own.ident, &own.generics, &own.attrs, is_private);
                }
                Item::Enum(own) => items.add(&own.ident, &own.generics, &own.attrs, false),
                Item::Impl(block) => {
                    let of_trait = block.trait_.as_ref().and_then(|(path, _)| path.segments.last());
                    if let Some((of_trait, ty)) = of_trait.zip(last_segment(&block.self_ty)) {
                        items.impls.insert((of_trait.ident.to_string(), ty.ident.to_string()));
                    }
                }
                Item::Use(import) => {
                    let tokens = import.tree.to_token_stream();
                    items.has_globs |= tokens.to_string().contains('*');
                    let words = words(tokens);
                    if words.contains("attrgram") {
                        items.from_runtime.extend(words);
                    }
                }
                Item::Macro(call) => items.has_macros |= call.ident.is_none(),
                _ => {}
            }
        }
        items
    }

    fn add(
        &mut self,
        name: &Ident,
        generics: &syn::Generics,
        attributes: &[syn::Attribute],
        is_opaque: bool,
    ) {
        let own = OwnType {
            span: name.span(),
            lifetimes: generics.lifetimes().count(),
            is_opaque,
            derived: words(quote::quote!(#(#attributes)*)),
        };
        self.types.insert(name.to_string(), own);
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn imports_from_runtime(&self, name: &str) -> bool {
        self.from_runtime.contains(name)
    }

    pub fn derives(&self, ty: &str, of_trait: &str) -> bool {
        self.types.get(ty).is_some_and(|own| own.derived.contains(of_trait))
    }

    /// Whether the module shows that a type has a trait. An `impl` may also be elsewhere.
    pub fn implements(&self, ty: &str, of_trait: &str) -> bool {
        self.derives(ty, of_trait) || self.impls.contains(&(of_trait.into(), ty.into()))
    }
}

/// The identifiers among some tokens, at any depth.
pub fn words(tokens: TokenStream) -> HashSet<String> {
    let mut words = HashSet::new();
    let mut pending = vec![tokens];
    while let Some(tokens) = pending.pop() {
        for token in tokens {
            match token {
                TokenTree::Group(group) => pending.push(group.stream()),
                TokenTree::Ident(word) => drop(words.insert(word.to_string())),
                _ => {}
            }
        }
    }
    words
}

/// The `Vec<T>` of `std::vec::Vec<T>`.
pub fn last_segment(ty: &syn::Type) -> Option<&syn::PathSegment> {
    match ty {
        syn::Type::Path(path) => path.path.segments.last(),
        syn::Type::Group(inner) => last_segment(&inner.elem),
        _ => None,
    }
}

/// The types between a segment's angle brackets.
pub fn type_arguments(segment: &syn::PathSegment) -> Vec<&syn::Type> {
    let syn::PathArguments::AngleBracketed(list) = &segment.arguments else { return vec![] };
    let types = list.args.iter().filter_map(|argument| match argument {
        syn::GenericArgument::Type(ty) => Some(ty),
        _ => None,
    });
    types.collect()
}

#[rustfmt::skip]
pub const PRIMITIVES: [&str; 17] = [
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32",
    "u64", "u128", "usize", "String",
];
