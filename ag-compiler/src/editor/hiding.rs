//! Keeps the generated code out of the editor's answers.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Item, parse_quote};

use crate::model::Grammar;

/// Takes the user's tokens out of the real equations and lexer, so that they are found only in the
/// stand-in.
pub(crate) fn empty_equations(grammar: &mut Grammar) {
    grammar.lexis.openers.clear();
    grammar.lexis.skips.clear();
    for equation in grammar.equations.iter_mut() {
        equation.code = TokenStream::new();
        for read in &mut equation.uses {
            read.place = Span::call_site().into();
        }
    }
}

/// Keeps an item out of completions, on a stable toolchain. `#[doc(hidden)]` would do that only
/// for other crates.
pub(super) fn unlisted() -> TokenStream {
    quote!(#[unstable(feature = "attrgram_internals", issue = "none")])
}

/// Unlists each of these items, and each of their members, whose name starts with `__`.
pub(crate) fn hide_internals(items: TokenStream) -> TokenStream {
    let Ok(mut file) = syn::parse2::<syn::File>(items.clone()) else { return items };
    Hide.visit_file_mut(&mut file);
    file.into_token_stream()
}

struct Hide;

fn hide(name: Option<&Ident>, attributes: &mut Vec<Attribute>) {
    if name.is_some_and(|name| name.to_string().starts_with("__")) {
        let unlisted = unlisted();
        attributes.push(parse_quote!(#unlisted));
    }
}

impl VisitMut for Hide {
    fn visit_item_mut(&mut self, item: &mut Item) {
        match item {
            Item::Const(item) => hide(Some(&item.ident), &mut item.attrs),
            Item::Fn(item) => hide(Some(&item.sig.ident), &mut item.attrs),
            Item::Macro(item) => hide(item.ident.as_ref(), &mut item.attrs),
            Item::Mod(item) => hide(Some(&item.ident), &mut item.attrs),
            Item::Struct(item) => hide(Some(&item.ident), &mut item.attrs),
            Item::Trait(item) => hide(Some(&item.ident), &mut item.attrs),
            Item::Type(item) => hide(Some(&item.ident), &mut item.attrs),
            _ => {}
        }
        visit_mut::visit_item_mut(self, item);
    }

    fn visit_field_mut(&mut self, field: &mut syn::Field) {
        hide(field.ident.as_ref(), &mut field.attrs);
    }

    fn visit_impl_item_fn_mut(&mut self, method: &mut syn::ImplItemFn) {
        hide(Some(&method.sig.ident), &mut method.attrs);
    }

    fn visit_trait_item_fn_mut(&mut self, method: &mut syn::TraitItemFn) {
        hide(Some(&method.sig.ident), &mut method.attrs);
    }

    fn visit_block_mut(&mut self, _: &mut syn::Block) {}
}
