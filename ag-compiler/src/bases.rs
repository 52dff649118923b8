//! What an extension gets from its bases: their rules, to be checked again with its own.
//!
//! A base's equations are compiled in the base, where its private items are in scope. So beside the
//! rules goes only what an extension must know to call them.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Group, Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ItemMod;
use syn::parse::{Parse, ParseStream};

use crate::fault::{Faults, Place};
use crate::model::Layer;
use crate::notation::{self, Options};
use crate::resolve::Part;

/// An extensible spec, as its extensions see it.
#[derive(Clone, Default)]
pub struct Base {
    /// Its own bases at any distance, each after those that it builds on, and then itself.
    pub(crate) modules: Vec<Module>,
}

/// One module of a spec, as it was written.
#[derive(Clone)]
pub(crate) struct Module {
    pub name: String,
    pub key: u64,
    /// The keys of the modules that it builds on, at any distance.
    pub bases: Vec<u64>,
    /// The serials of the equations that were compiled to read lazily.
    pub lazy: Vec<usize>,
    pub arguments: TokenStream,
    pub blocks: Vec<TokenStream>,
}

/// Tells a module from all others in a program, and is the same by whatever path it is reached.
pub(crate) fn key(arguments: &TokenStream, module: &ItemMod) -> u64 {
    let mut hasher = DefaultHasher::new();
    let span = module.ident.span();
    let call = Span::call_site();
    let text = quote!(#arguments #module).to_string();
    (text, span.file(), span.start(), call.file(), call.start()).hash(&mut hasher);
    hasher.finish()
}

/// Each module of the bases once, with the index of the base that brings it.
pub(crate) fn distinct(bases: &[Base]) -> Vec<(usize, Module)> {
    let mut all: Vec<(usize, Module)> = vec![];
    for (via, base) in bases.iter().enumerate() {
        for module in &base.modules {
            if all.iter().all(|(_, known)| known.key != module.key) {
                all.push((via, module.clone()));
            }
        }
    }
    all
}

/// Reads the modules of the bases that `options` names.
pub(crate) fn parts(
    modules: &[(usize, Module)],
    options: &Options,
    faults: &mut Faults,
) -> Vec<Part> {
    let part = |(via, module): &(usize, Module)| {
        let is_base = |&index: &usize| module.bases.contains(&modules[index].1.key);
        let layer = Layer {
            name: module.name.clone(),
            key: module.key,
            via: *via,
            place: Place::of(&options.extends[*via]),
            bases: (0..modules.len()).filter(is_base).collect(),
            lazy: module.lazy.clone(),
        };
        let options = Options::read(module.arguments.clone(), faults);
        Part { layer, options, rules: notation::read(&module.blocks, faults), functions: vec![] }
    };
    modules.iter().map(part).collect()
}

/// All that `read` finds in the next pair of brackets.
pub(crate) fn bracketed<T>(
    input: ParseStream,
    read: fn(ParseStream) -> syn::Result<T>,
) -> syn::Result<Vec<T>> {
    let inside;
    syn::bracketed!(inside in input);
    let mut all = vec![];
    while !inside.is_empty() {
        all.push(read(&inside)?);
    }
    Ok(all)
}

/// What the next group holds.
pub(crate) fn grouped(input: ParseStream) -> syn::Result<TokenStream> {
    Ok(input.parse::<Group>()?.stream())
}

fn number<T: std::str::FromStr<Err: std::fmt::Display>>(input: ParseStream) -> syn::Result<T> {
    input.parse::<syn::LitInt>()?.base10_parse()
}

impl ToTokens for Base {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let modules =
            self.modules.iter().map(|Module { name, key, bases, lazy, arguments, blocks }| {
                let lazy = lazy.iter().copied().map(Literal::usize_unsuffixed);
                quote!(#name #key [#(#bases)*] [#(#lazy)*] { #arguments } [#({ #blocks })*])
            });
        tokens.extend(quote!([#(#modules)*]));
    }
}

impl Parse for Base {
    fn parse(input: ParseStream) -> syn::Result<Base> {
        let module = |input: ParseStream| {
            Ok(Module {
                name: input.parse::<syn::LitStr>()?.value(),
                key: number(input)?,
                bases: bracketed(input, number)?,
                lazy: bracketed(input, number)?,
                arguments: grouped(input)?,
                blocks: bracketed(input, grouped)?,
            })
        };
        Ok(Base { modules: bracketed(input, module)? })
    }
}
