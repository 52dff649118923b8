//! Turns the reads in an equation into Rust. It goes by tokens, since the code may not parse.
//!
//! | written | becomes |
//! |---|---|
//! | `X.a` | `X.__with::<attributes::symbols::X>().a` |
//! | `d->a` | `d.__target().a` |
//! | `build::neg(X)` | `build::neg(X.__with())`, which has whatever type is needed |
//! | `ensure!(r, X, else v)` | `ensure!((r, X,) else v)`, which a macro can match though `r` is half typed |
//! | `error!(X, "a"; label(Y, "b"))` | `error!(X, "a", Y, "b")` |

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::statements::{is_group, is_punct, is_word};
use crate::notation::escape::{self, REMOTE, identifier};

/// Stands after a dot for the name that is not typed yet.
pub const MISSING: &str = "__missing";

/// How one statement reads one occurrence.
pub struct Read {
    pub name: String,
    /// The struct that has its attributes.
    pub attributes: TokenStream,
    /// The attributes with no parameters. One that is called holds a function.
    pub fields: Vec<String>,
}

#[derive(Clone, Copy, Default)]
pub struct Translator<'a> {
    pub reads: &'a [Read],
    /// The code makes a tree, so a bare occurrence is a copy or a text.
    pub builds: bool,
}

/// A variable that the user's tokens near `user` can see, though none of them declares it.
pub fn variable(name: &str, user: Span) -> Ident {
    Ident::new(name, Span::call_site().resolved_at(user))
}

impl Translator<'_> {
    pub fn translate(self, code: TokenStream) -> TokenStream {
        let names: Vec<_> = self.reads.iter().map(|read| read.name.clone()).collect();
        self.escaped(escape::escape(code, &names))
    }

    fn escaped(self, code: TokenStream) -> TokenStream {
        let tokens: Vec<TokenTree> = code.into_iter().collect();
        let mut out = TokenStream::new();
        let mut at = 0;
        while at < tokens.len() {
            at += self.step(&tokens[..at], &tokens[at..], &mut out);
        }
        out
    }

    /// Writes the start of `rest`, and gives the number of tokens that it took.
    fn step(self, before: &[TokenTree], rest: &[TokenTree], out: &mut TokenStream) -> usize {
        match rest {
            [TokenTree::Group(group), ..] => {
                let builds = self.builds || is_constructor(before);
                let mut inner = Translator { builds, ..self }.escaped(group.stream());
                let is_macro =
                    |name| is_word(from_end(before, 1), name) && is_punct(before.last(), '!');
                if ["error", "warning", "ensure"].into_iter().any(is_macro) {
                    inner = plain_arguments(inner);
                }
                let mut translated = Group::new(group.delimiter(), inner);
                translated.set_span(group.span());
                translated.to_tokens(out);
            }
            [dot, TokenTree::Ident(name), ..] if is_punct(Some(dot), '.') && is_remote(name) => {
                let attribute = identifier(&name.to_string()[REMOTE.len()..], name.span());
                out.extend(quote!(.__target() #dot #attribute));
                return 2;
            }
            [minus, sign, after @ ..]
                if is_punct(Some(minus), '-') && is_punct(Some(sign), '>') && ends(after) =>
            {
                out.extend(quote!(.__target().));
                return 2;
            }
            [TokenTree::Ident(name), ..] if name == MISSING => {}
            [TokenTree::Ident(name), after @ ..] => return 1 + self.name(before, name, after, out),
            _ => rest.first().to_tokens(out),
        }
        1
    }

    /// Writes a name, and gives the number of tokens that it took after it.
    fn name(
        self,
        before: &[TokenTree],
        written: &Ident,
        after: &[TokenTree],
        out: &mut TokenStream,
    ) -> usize {
        let mut name = written.clone();
        escape::restore(&mut name);
        let text = escape::plain(written);
        let read = self.reads.iter().find(|read| read.name == text);
        let Some(Read { attributes, fields, .. }) = read.filter(|_| !is_member(before)) else {
            name.to_tokens(out);
            return 0;
        };
        let member =
            if let Some(TokenTree::Ident(next)) = after.get(1) { Some(next) } else { None };
        let has_dot = is_punct(after.first(), '.') && !is_punct(after.get(1), '.');
        if has_dot && !member.is_some_and(is_remote) {
            let with = quote!(#name.__with::<#attributes>());
            if let Some(member) = member
                && fields.contains(&escape::plain(member))
                && is_group(after.get(2), Delimiter::Parenthesis)
            {
                let member = identifier(&escape::plain(member), member.span());
                out.extend(quote!((#with.#member)));
                return 2;
            }
            out.extend(with);
        } else if is_group(after.first(), Delimiter::Parenthesis) && name == *written {
            // A function or a tuple struct, which the occurrence's variable would hide.
            out.extend(quote!(self::#name));
        } else if self.builds && ends(after) {
            out.extend(quote!(#name.__with()));
        } else {
            name.to_tokens(out);
        }
        0
    }
}

/// The arguments of `error!`, `warning!` or `ensure!`, as their stand-ins take them.
fn plain_arguments(arguments: TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = arguments.into_iter().collect();
    let semicolon = tokens.iter().position(|token| is_punct(Some(token), ';'));
    let (own, extras) = tokens.split_at(semicolon.unwrap_or(tokens.len()));
    let is_break = |pair: &[TokenTree]| is_punct(pair.first(), ',') && is_word(pair.last(), "else");
    let comma = own.windows(2).position(is_break);
    let (first, otherwise) = own.split_at(comma.map_or(own.len(), |comma| comma + 1));

    let mut list = first.to_vec();
    for extra in extras {
        let TokenTree::Group(group) = extra else { continue };
        if !is_punct(list.last(), ',') {
            list.extend(quote!(,));
        }
        list.extend(group.stream());
    }
    match comma {
        Some(_) => quote!((#(#list)*) #(#otherwise)*),
        None => quote!(#(#list)*),
    }
}

fn is_remote(name: &Ident) -> bool {
    name.to_string().starts_with(REMOTE)
}

/// Whether the expression is over.
fn ends(rest: &[TokenTree]) -> bool {
    rest.is_empty() || is_punct(rest.first(), ',') || is_punct(rest.first(), ';')
}

fn from_end(tokens: &[TokenTree], distance: usize) -> Option<&TokenTree> {
    tokens.iter().rev().nth(distance)
}

/// Whether the tokens end with `.` or `::`, so that a name after them is no variable.
fn is_member(before: &[TokenTree]) -> bool {
    let is = |distance, c| is_punct(from_end(before, distance), c);
    (is(0, '.') && !is(1, '.')) || (is(0, ':') && is(1, ':'))
}

/// Whether the tokens end with `build::name`.
fn is_constructor(before: &[TokenTree]) -> bool {
    is_word(from_end(before, 3), "build") && is_punct(from_end(before, 1), ':')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extras_become_plain_arguments() {
        let rows = [
            (r#"error!(X, "a"; label(Y, "b",), code("c"))"#, r#"error!(X, "a", Y, "b", "c")"#),
            (r#"warning!(X, "a"; no)"#, r#"warning!(X, "a")"#),
            (r#"ensure!(r, X, else v; note("b"))"#, r#"ensure!((r, X, "b") else v)"#),
            (r#"ensure!(r, X, else v)"#, r#"ensure!((r, X,) else v)"#),
        ];
        for (written, expected) in rows {
            let translated = Translator::default().translate(written.parse().unwrap());
            assert_eq!(translated.to_string().replace(' ', ""), expected.replace(' ', ""));
        }
    }
}
