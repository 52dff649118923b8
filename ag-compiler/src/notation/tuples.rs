//! One equation for several attributes: `(E.place, E.code) = ...;`.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::quote_spanned;
use syn::parse::ParseStream;

use super::Reader;
use super::escape::REMOTE;
use super::syntax::{Code, Name, Part, TUPLE};

/// Whether brackets come next that name an attribute, and then a plain `=`.
pub(super) fn starts_tuple(input: ParseStream) -> bool {
    let Some((inside, ..)) = input.cursor().group(Delimiter::Parenthesis) else { return false };
    let tokens: Vec<TokenTree> = inside.token_stream().into_iter().collect();
    input.peek2(syn::Token![=])
        && !input.peek2(syn::Token![==])
        && tokens.split(is_comma).any(|piece| attribute(piece).is_some())
}

impl Reader<'_> {
    /// Reads the brackets. Each part gets the code that takes its value from the tuple.
    pub(super) fn parts(&mut self, input: ParseStream) -> syn::Result<Vec<Part>> {
        let brackets: Group = input.parse()?;
        let mut tokens: Vec<TokenTree> = brackets.stream().into_iter().collect();
        tokens.pop_if(|last| is_comma(last));
        let mut parts = vec![];
        for (index, piece) in tokens.split(is_comma).enumerate() {
            let Some((occurrence, attribute)) = attribute(piece) else {
                let span = piece.first().map_or(brackets.span(), TokenTree::span);
                let message = "each part on the left of this equation must be an attribute, such as `E.val`\nfor anything else, name the tuple in a local, `let both: (A, B) = ...;`, and read `both.0`";
                return Err(syn::Error::new(span, message));
            };
            let tuple = Ident::new(TUPLE, attribute.span());
            let index = syn::Index::from(index);
            let take =
                quote_spanned!(attribute.span()=> ::core::clone::Clone::clone(&#tuple.#index));
            let tokens: TokenStream = piece.iter().cloned().collect();
            parts.push(Part {
                occurrence: Name::of(occurrence),
                attribute: Name::of(attribute),
                code: Code { serial: self.serial(), expr: syn::parse2(take)?, tokens },
            });
        }
        if parts.len() < 2 {
            let message = "an equation for one attribute has no brackets on its left\nremove them";
            return Err(syn::Error::new(brackets.span(), message));
        }
        Ok(parts)
    }
}

fn is_comma(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',')
}

/// The two names in `X.a`.
fn attribute(piece: &[TokenTree]) -> Option<(&Ident, &Ident)> {
    let [TokenTree::Ident(occurrence), TokenTree::Punct(dot), TokenTree::Ident(attribute)] = piece
    else {
        return None;
    };
    let is_own = dot.as_char() == '.' && !attribute.to_string().starts_with(REMOTE);
    is_own.then_some((occurrence, attribute))
}
