//! The alias by which generated code names each declared type.
//!
//! A type that is not `Clone` would be an error wherever it is stored or copied. So where that is in
//! doubt, the alias goes through a constant that needs `Clone`:
//!
//! ```text
//! type __Type0<'src> = <[(); { let _ = <Kind as Clone>::clone; 0 }] as Checked<Kind>>::Type;
//! ```
//!
//! That is just `Kind`, unless the constant has an error. Then rustc reports it at the declaration,
//! takes the alias for an unknown type, and says nothing more about any code that has it.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::emitter::Emitter;
use crate::fault::Place;
use crate::model::{DeclarationId, Ty, Usage};

impl Emitter<'_> {
    pub(super) fn aliases(&self) -> TokenStream {
        let grammar = self.grammar;
        let shared = self.shared();
        let mut aliases = TokenStream::new();
        let mut checked: Vec<(String, Ident)> = vec![];
        for (id, declaration) in grammar.declarations.iter_enumerated() {
            if self.is_foreign(declaration.layer) {
                continue;
            }
            let name = format_ident!("__Type{id}");
            let mut ty = declaration.ty.to_token_stream();
            if declaration.may_lack_clone && self.needs_clone(id) {
                // One message is enough for a type.
                let spelling = ty.to_string();
                if let Some((_, first)) = checked.iter().find(|(known, _)| *known == spelling) {
                    ty = quote!(#first<'src>);
                } else {
                    checked.push((spelling, name.clone()));
                    ty = with_check(ty);
                }
            }
            aliases.extend(quote!(#shared type #name<'src> = #ty;));
        }
        aliases
    }

    /// Whether the generated code would not compile if a declaration's type lacked `Clone`.
    fn needs_clone(&self, id: DeclarationId) -> bool {
        let grammar = self.grammar;
        let ty = Ty::Declared(id);
        let is_stored = || {
            let mut own = grammar.attributes.iter_enumerated().filter(|(_, a)| a.ty == ty);
            own.any(|(attribute, _)| self.plan.store.columns[attribute].is_some())
        };
        let is_at_root = || {
            let mut ends = grammar.outputs().into_iter().chain(grammar.inputs());
            ends.any(|attribute| grammar.attributes[attribute].ty == ty)
        };
        let is_copied = || {
            grammar.equations.iter().any(|equation| {
                let mut reads = equation.uses.iter().filter(|r| equation.inputs[r.input].ty == ty);
                reads.any(|read| match read.usage {
                    Usage::Clone => true,
                    Usage::Move => self.demand.is_some(),
                    Usage::Borrow | Usage::Call => false,
                })
            })
        };
        let is_parameter = || grammar.declarations.iter().any(|d| d.parameters.contains(&id));
        (self.demand.is_none() && is_stored()) || is_at_root() || is_copied() || is_parameter()
    }
}

fn with_check(ty: TokenStream) -> TokenStream {
    let at = Place::of(&ty).first;
    let lasting = lasting(ty.clone());
    let method = quote_spanned!(at=> <#lasting as ::core::clone::Clone>::clone);
    quote!(<[(); { let _ = #method; 0 }] as __rt::Checked<#ty>>::Type)
}

/// A type with `'static` for `'src`, which a constant cannot name.
fn lasting(ty: TokenStream) -> TokenStream {
    let mut after_quote = false;
    let replace = |token: TokenTree| {
        let is_quote = matches!(&token, TokenTree::Punct(sign) if sign.as_char() == '\'');
        let is_lifetime = std::mem::replace(&mut after_quote, is_quote);
        match token {
            TokenTree::Group(group) => {
                let mut replaced = Group::new(group.delimiter(), lasting(group.stream()));
                replaced.set_span(group.span());
                replaced.into()
            }
            TokenTree::Ident(name) if is_lifetime && name == "src" => {
                Ident::new("static", name.span()).into()
            }
            other => other,
        }
    };
    ty.into_iter().map(replace).collect()
}
