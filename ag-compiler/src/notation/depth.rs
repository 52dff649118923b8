//! Refuses tokens that would parse as a very deep tree, since syn and our own passes recurse.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

/// How deep brackets may nest in a spec.
const MAX_NESTING: usize = 64;
/// The most operators on one way down through an expression or a type.
const MAX_CHAIN: usize = 1000;

/// Words that put what is beside them one level deeper.
const OPERATORS: [&str; 8] = ["as", "break", "else", "for", "if", "match", "return", "while"];

/// Checks the contents of a `rules!` block.
pub fn check(block: &TokenStream) -> syn::Result<()> {
    height(block.clone(), 0).map(drop)
}

/// Tokens that may be one expression.
#[derive(Default)]
struct Chain {
    operators: usize,
    /// The height of its tallest group.
    below: usize,
}

/// An estimate of the height of the tree that `tokens` parse as, inside `nesting` brackets.
fn height(tokens: TokenStream, nesting: usize) -> syn::Result<usize> {
    let mut chain = Chain::default();
    let mut tallest = 0;
    // Outside all brackets, operators are the notation's own, except in types and after `=`.
    let mut in_rust = nesting > 0;
    let mut joined_to = None;
    let mut after_braces = false;
    for token in tokens {
        let previous = joined_to.take();
        let follows_block = std::mem::take(&mut after_braces);
        match &token {
            TokenTree::Group(group) if nesting == MAX_NESTING => {
                let problem = format!("brackets nest more than {MAX_NESTING} deep here");
                return Err(refuse(group.span_open(), &problem));
            }
            TokenTree::Group(group) => {
                chain.below = chain.below.max(height(group.stream(), nesting + 1)?);
                chain.operators += usize::from(in_rust);
                after_braces = group.delimiter() == Delimiter::Brace;
            }
            TokenTree::Punct(punct) => {
                let sign = punct.as_char();
                joined_to = (punct.spacing() == Spacing::Joint).then_some(sign);
                in_rust = nesting > 0 || sign == '=' || (in_rust && sign != ';');
                match (previous, sign) {
                    (_, ';' | ',') | (Some('='), '>') => chain = Chain::default(),
                    (Some('-'), '>') | (_, ':') => {}
                    _ => chain.operators += usize::from(in_rust || "<&".contains(sign)),
                }
            }
            TokenTree::Ident(word) => {
                if follows_block && word != "else" && word != "as" {
                    chain = Chain::default();
                }
                chain.operators += usize::from(in_rust && OPERATORS.iter().any(|op| word == op));
            }
            TokenTree::Literal(_) => {}
        }
        tallest = tallest.max(chain.operators + chain.below);
        if tallest > MAX_CHAIN {
            let problem = format!("more than {MAX_CHAIN} operators are chained here");
            return Err(refuse(token.span(), &problem));
        }
    }
    Ok(tallest)
}

fn refuse(span: Span, problem: &str) -> syn::Error {
    syn::Error::new(span, format!("{problem}\nmove part of this into a function"))
}
