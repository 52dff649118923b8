//! Reads a `#[grammar]` module into what the user wrote. No name is looked up yet.

mod body;
mod choices;
mod declarations;
mod depth;
pub(crate) mod editing;
pub(crate) mod escape;
mod infix;
mod limits;
mod options;
mod productions;
mod pseudocode;
mod punctuation;
pub(crate) mod strings;
pub(crate) mod syntax;
mod token_slips;
mod tokens;
mod tuples;
mod types;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};

use crate::fault::{Faults, Place};
pub(crate) use limits::{Limit, Limits};
pub use options::{Emit, Options, ParserKind};
use syntax::{Code, Name, Rules};

/// The words that start a declaration.
const WORDS: [&str; 16] = [
    "token", "skip", "soft", "brackets", "describe", "left", "right", "nonassoc", "syn", "inh",
    "context", "chain", "reverse", "collect", "lazy", "circular",
];
/// Those that start an item of Rust.
const RUST_WORDS: [&str; 7] = ["fn", "use", "pub", "struct", "enum", "impl", "const"];

/// The state of reading one module's blocks.
struct Reader<'a> {
    rules: Rules,
    serials: usize,
    faults: &'a mut Faults,
}

/// Reads the contents of all the `rules!` blocks of one module.
pub(crate) fn read(blocks: &[TokenStream], faults: &mut Faults) -> Rules {
    let mut reader = Reader { rules: Rules::default(), serials: 0, faults };
    for block in blocks {
        let result = depth::check(block).and_then(|()| {
            (|input: ParseStream| {
                reader.block(input);
                Ok(())
            })
            .parse2(block.clone())
        });
        if let Err(error) = result {
            reader.give_up(error);
        }
    }
    reader.rules
}

impl Reader<'_> {
    fn block(&mut self, input: ParseStream) {
        while !input.is_empty() {
            let fork = input.fork();
            match self.declaration(&fork) {
                Ok(()) => syn::parse::discouraged::Speculative::advance_to(input, &fork),
                Err(error) => {
                    self.give_up(error);
                    skip_declaration(input);
                }
            }
        }
    }

    fn give_up(&mut self, error: syn::Error) {
        self.faults.syntax(error);
        self.rules.incomplete = true;
    }

    /// A number that names a piece of code or a type, the same whoever reads this module.
    fn serial(&mut self) -> usize {
        self.serials += 1;
        self.serials
    }

    fn code(&mut self, expr: syn::Expr) -> Code {
        Code { serial: self.serial(), tokens: expr.to_token_stream(), expr }
    }
}

/// Skips to where the next declaration is likely to start.
fn skip_declaration(input: ParseStream) {
    while let Ok(token) = input.parse::<TokenTree>() {
        let ended = match &token {
            TokenTree::Punct(punct) => punct.as_char() == ';',
            TokenTree::Group(group) => {
                group.delimiter() == Delimiter::Brace
                    && !input.peek(syn::Token![|])
                    && !continues_right_side(input)
            }
            _ => false,
        };
        if ended || starts_production(input) {
            return;
        }
    }
}

/// Whether symbols follow a body, and not a declaration or a stray item of Rust.
fn continues_right_side(input: ParseStream) -> bool {
    punctuation::continues(input.cursor(), &[&WORDS[..], &RUST_WORDS].concat())
}

fn starts_production(input: ParseStream) -> bool {
    input.peek(syn::Ident::peek_any) && input.peek2(syn::Token![->])
}

/// Reads a name, which may be a Rust keyword.
fn name(input: ParseStream, what: &str) -> syn::Result<Name> {
    match input.call(syn::Ident::parse_any) {
        Ok(ident) => Ok(Name::of(&ident)),
        Err(_) => Err(input.error(format!("expected {what}"))),
    }
}

fn peek_word(input: ParseStream, word: &str) -> bool {
    input.cursor().ident().is_some_and(|(ident, _)| ident == word)
}

/// Takes `word` if it comes next.
fn eat_word(input: ParseStream, word: &str) -> bool {
    peek_word(input, word) && input.parse::<TokenTree>().is_ok()
}

/// Reads a string, and explains Rust's reading of `"("E` as one literal.
fn string(input: ParseStream) -> syn::Result<syn::LitStr> {
    let literal: syn::LitStr = input.parse()?;
    match literal.suffix() {
        "" => Ok(literal),
        suffix => {
            let message = format!(
                "Rust reads `{suffix}` as part of this string\nput a blank before it: `{:?} {suffix}`",
                literal.value()
            );
            Err(syn::Error::new(literal.span(), message))
        }
    }
}

/// Takes `%word` if it comes next.
fn directive(input: ParseStream, word: &str) -> syn::Result<Option<Place>> {
    let ahead = input.fork();
    if ahead.parse::<syn::Token![%]>().is_err() || !peek_word(&ahead, word) {
        return Ok(None);
    }
    let percent = input.parse::<syn::Token![%]>()?.span;
    Ok(Some(Place::from(percent).to(input.parse::<TokenTree>()?.span())))
}
