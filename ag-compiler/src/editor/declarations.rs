//! The code and the names outside productions: tokens' attributes, `then` functions, defaults,
//! merges and lists of symbols.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;

use super::attributes::Types;
use super::code::{MISSING, Translator, variable};
use super::hiding::unlisted;
use super::statements::is_punct;
use crate::notation::syntax::{Code, Rules, Then, Word};

/// Dots inside more brackets than this are left alone.
const MAX_DEPTH: usize = 16;

/// Puts a name after each dot that lacks one, so that the declaration around it can be read.
pub fn complete_dots(block: &TokenStream) -> TokenStream {
    complete(block.clone(), 0)
}

fn complete(tokens: TokenStream, depth: usize) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut out = vec![];
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) if depth < MAX_DEPTH => {
                let mut inner = Group::new(group.delimiter(), complete(group.stream(), depth + 1));
                inner.set_span(group.span());
                out.push(inner.into());
            }
            _ => out.push(token.clone()),
        }
        let is_dot = is_punct(Some(token), '.') && !is_punct(tokens.get(at.wrapping_sub(1)), '.');
        let next = tokens.get(at + 1);
        if is_dot && (next.is_none() || is_punct(next, ';') || is_punct(next, ',')) {
            out.push(Ident::new(MISSING, Span::call_site()).into());
        }
    }
    out.into_iter().collect()
}

pub fn function(rules: &Rules, types: &Types) -> TokenStream {
    let any = types.any();
    let translate = |code: &Code| Translator::default().translate(code.tokens.clone());
    let mut statements = TokenStream::new();
    for (typed, code) in rules.tokens.iter().flat_map(|token| &token.attributes) {
        let text = variable("text", typed.name.span);
        let span = variable("span", typed.name.span);
        let ty = &typed.ty;
        let code = translate(code);
        statements.extend(quote! {
            || {
                let #text: &'src ::core::primitive::str = #any;
                let #span: __rt::Span = #any;
                let _: #ty = #code;
                #any
            };
        });
    }
    for attribute in &rules.attributes {
        let ty = &attribute.typed.ty;
        let parameters = attribute.parameters.iter().map(|parameter| &parameter.ty);
        statements.extend(quote!(#(let _: #parameters;)* let _: #ty;));
        statements.extend(attribute.on.iter().map(|symbol| types.mention(symbol)));
        if let Some(code) = attribute.value.as_ref().map(translate) {
            statements.extend(quote!(|| { let _: #ty = #code; #any };));
        }
        if let Some(code) = attribute.merge.as_ref().map(translate) {
            statements.extend(quote!(__rt::merge::<#ty>(#any, #any, #code);));
        }
    }
    let of_tokens = rules.tokens.iter().map(|token| &token.then);
    let of_skips = rules.skips.iter().map(|skip| &skip.then);
    for Then { path, .. } in of_tokens.chain(of_skips).flatten() {
        statements.extend(quote!(let _ = #path;));
    }
    let ranked = rules.precedence.iter().flat_map(|line| &line.tokens);
    let described = rules.descriptions.iter().map(|(symbol, _)| symbol);
    for word in ranked.chain(&rules.soft).chain(rules.brackets.as_flattened()).chain(described) {
        if let Word::Name(name) = word {
            statements.extend(types.mention(name));
        }
    }
    let unlisted = unlisted();
    quote!(const _: () = { #unlisted fn __declarations<'src>() { #statements } };)
}
