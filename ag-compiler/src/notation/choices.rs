//! Choices of tokens: `("+" | "-")`.

use proc_macro2::{Delimiter, TokenTree};
use syn::Token;
use syn::parse::ParseStream;

use super::declarations::word;
use super::syntax::Word;
use super::tokens::starts_layout_token;

const NOT_ONE_TOKEN: &str = "each alternative in brackets must be one token\nfor a choice between anything else, give the alternatives a nonterminal of their own";

/// Whether brackets come next, with a `|` directly inside.
pub(super) fn starts_choice(input: ParseStream) -> bool {
    let Some((inside, ..)) = input.cursor().group(Delimiter::Parenthesis) else { return false };
    let is_bar = |token| matches!(token, TokenTree::Punct(punct) if punct.as_char() == '|');
    inside.token_stream().into_iter().any(is_bar)
}

/// Reads a choice, or else one symbol.
pub(super) fn word_or_choice(input: ParseStream, what: &str) -> syn::Result<Word> {
    if !starts_choice(input) {
        return word(input, what);
    }
    let inside;
    let brackets = syn::parenthesized!(inside in input).span.join();
    let mut members = vec![member(&inside)?];
    while !inside.is_empty() {
        if inside.peek(Token![:]) {
            return Err(inside.error(
                "a choice is one occurrence, so its tokens have no labels\nput the label before the brackets, as in `op:(\"+\" | \"-\")`",
            ));
        }
        if inside.parse::<Token![|]>().is_err() {
            return Err(inside.error(NOT_ONE_TOKEN));
        }
        members.push(member(&inside)?);
    }
    Ok(Word::Choice(members, brackets.into()))
}

fn member(input: ParseStream) -> syn::Result<Word> {
    let directive = input.cursor().punct().filter(|(punct, _)| punct.as_char() == '%');
    let is_empty = directive.and_then(|(_, rest)| rest.ident()).is_some_and(|(w, _)| w == "empty");
    if is_empty || input.is_empty() || input.peek(Token![|]) {
        let message = "a choice cannot have an empty alternative\nto make it optional, write `?` after the brackets";
        return Err(syn::Error::new(input.span(), message));
    }
    match input.cursor().token_tree() {
        _ if starts_layout_token(input) => word(input, "a token"),
        Some((TokenTree::Punct(sign), rest)) if rest.ident().is_none() => Err(input.error(
            format!("expected a token\na literal token is written in quotes, as in `\"{sign}\"`"),
        )),
        Some((TokenTree::Punct(_), _)) => Err(input.error(NOT_ONE_TOKEN)),
        _ if input.peek(syn::token::Paren) => Err(input.error(NOT_ONE_TOKEN)),
        _ => word(input, "a token"),
    }
}
