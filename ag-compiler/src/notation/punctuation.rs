//! Explains the punctuation of textbooks and of other tools, where a production has failed to parse.

use proc_macro2::{Delimiter, Spacing};
use syn::buffer::Cursor;
use syn::parse::ParseStream;

use super::syntax::LayoutToken;
use crate::fault::{Place, closest};

/// The arrows that an `.sdd` file takes as they are.
const TEXTBOOK_ARROWS: [&str; 2] = ["::=", "-->"];
const OTHER_ARROWS: [&str; 8] = ["=>", "==>", "<-", "<--", ":=", ":", "=", ":-"];

/// Signs with no blank between them, such as `<=`.
pub(super) struct Signs<'a> {
    pub text: String,
    pub place: Place,
    pub rest: Cursor<'a>,
}

pub(super) fn signs(cursor: Cursor) -> Option<Signs> {
    let (mut last, mut rest) = cursor.punct()?;
    let first = last.span();
    let mut text = last.as_char().to_string();
    while last.spacing() == Spacing::Joint
        && let Some((next, after)) = rest.punct()
        && !";#%".contains(next.as_char())
    {
        text.push(next.as_char());
        last = next;
        rest = after;
    }
    Some(Signs { text, place: Place { first, last: last.span() }, rest })
}

/// An error that underlines all of a place.
pub(super) fn error(place: Place, message: &str, help: &str) -> syn::Error {
    let ends = [place.first, place.last].map(|span| syn::Ident::new("end", span));
    syn::Error::new_spanned(quote::quote!(#(#ends)*), format!("{message}\n{help}"))
}

/// The error for what stands where a right side should go on or end, if it is a known slip.
pub(super) fn stray(input: ParseStream) -> Option<syn::Error> {
    let cursor = input.cursor();
    if let Some((_, brackets, _)) = cursor.group(Delimiter::Bracket) {
        let help = "write `\"[\"` and `\"]\"` for the tokens, or `( ... )?` for an optional part";
        return Some(error(brackets.join().into(), "these brackets need quotes", help));
    }
    if let Some((lifetime, _)) = cursor.lifetime() {
        return Some(prime(lifetime.apostrophe.into()));
    }
    let signs = signs(cursor)?;
    let word = signs.rest.ident();
    match (signs.text.as_str(), word) {
        ("%", Some((word, _))) if let Some(meant) = misspelt_layout(&word.to_string()) => {
            let help = format!("did you mean `%{meant}`?");
            Some(error(signs.place.to(word.span()), &format!("there is no `%{word}`"), &help))
        }
        ("%", Some((word, _))) if is_directive(&word.to_string()) => None,
        ("<", Some((word, rest))) if rest.punct().is_some_and(|(p, _)| p.as_char() == '>') => {
            let help = format!(
                "write `{word}`, as only an `.sdd` file takes `<{word}>`; the tokens are `\"<\"` and `\">\"`"
            );
            Some(error(signs.place, "a nonterminal has no angle brackets", &help))
        }
        _ => Some(unquoted(&signs)),
    }
}

fn is_directive(word: &str) -> bool {
    let known = ["empty", "error", "prec", "left", "right", "nonassoc", "token"];
    let is_layout = LayoutToken::ALL.iter().any(|token| token.word() == word);
    is_layout || known.contains(&word) || closest(word, known).is_some()
}

fn misspelt_layout(word: &str) -> Option<&'static str> {
    // `Exp % ident` lacks only quotes.
    let near = || {
        closest(word, LayoutToken::ALL.map(LayoutToken::word))
            .filter(|_| !word.eq_ignore_ascii_case("ident"))
    };
    LayoutToken::known_as(word).map(LayoutToken::word).or_else(near).filter(|&meant| meant != word)
}

fn unquoted(Signs { text, place, .. }: &Signs) -> syn::Error {
    let mut help = format!("write `\"{text}\"`");
    if ["::=", "-->", "=>", "==>"].contains(&text.as_str()) {
        help.push_str("; if a new production starts here, its arrow is `->`");
    }
    error(*place, &format!("`{text}` needs quotes to be a token"), &help)
}

/// Refuses an operator that only begins like the `:` of a label or the sign of a list.
pub(super) fn refuse_operator(input: ParseStream) -> syn::Result<()> {
    let Some(signs) = signs(input.cursor()) else { return Ok(()) };
    let has_operand = signs.rest.ident().is_some() || signs.rest.literal().is_some();
    let is_last = signs.rest.eof()
        || signs.rest.group(Delimiter::Brace).is_some()
        || signs.rest.punct().is_some_and(|(next, _)| ";|".contains(next.as_char()));
    let is_operator = match signs.text.as_str() {
        ":=" | "::" | "::=" | "+=" | "*=" | "**=" | "?=" | "??" => true,
        ":" => is_last,
        "++" | "**" => !has_operand && is_last,
        _ => false,
    };
    if is_operator { Err(unquoted(&signs)) } else { Ok(()) }
}

/// The error for a production with another arrow, or with angle brackets on its left side.
pub(super) fn foreign_start(input: ParseStream) -> Option<syn::Error> {
    let Some((name, rest)) = input.cursor().ident() else {
        return signs(input.cursor()).filter(|signs| signs.text == "<").and_then(|_| stray(input));
    };
    let Signs { text, place, .. } = signs(rest)?;
    let mut help = format!("write `{name} -> ...`");
    if TEXTBOOK_ARROWS.contains(&text.as_str()) {
        help.push_str(&format!("; an `.sdd` file takes `{text}` as it is"));
    } else if !OTHER_ARROWS.contains(&text.as_str()) {
        return None;
    } else if [":", "="].contains(&text.as_str()) {
        help.push_str("; a declaration starts with a word such as `syn`, `inh` or `token`");
    }
    Some(error(place, &format!("the arrow of a production is `->`, not `{text}`"), &help))
}

/// rustc reads from one prime to the next as a character, and still runs the macro.
pub(super) fn is_between_primes(literal: &str) -> bool {
    let inside = literal.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    inside.is_some_and(|text| {
        text.chars().count() > 1 && text.starts_with([' ', '\t', '.', ';', '|', ')'])
    })
}

/// The error for a left side with a prime.
pub(super) fn primed_start(input: ParseStream) -> Option<syn::Error> {
    let (literal, _) = input.cursor().ident()?.1.literal()?;
    is_between_primes(&literal.to_string()).then(|| prime(literal.span().into()))
}

pub(super) fn prime(place: Place) -> syn::Error {
    let help = "give it a name of its own, such as `TRest` for `T'`; an `.sdd` file takes primes as they are";
    error(place, "a name cannot have a prime", help)
}

/// Whether what follows a body can only be more of the same right side.
pub(super) fn continues(cursor: Cursor, keywords: &[&str]) -> bool {
    let is_part = |cursor: Cursor| {
        cursor.literal().is_some()
            || cursor.group(Delimiter::Brace).is_some()
            || cursor.group(Delimiter::Parenthesis).is_some()
    };
    let Some((word, rest)) = cursor.ident() else { return is_part(cursor) };
    let word = word.to_string();
    if keywords.contains(&word.as_str()) || closest(&word, keywords.iter().copied()).is_some() {
        return false;
    }
    match rest.ident() {
        // As in `attr val: i64`, a declaration with a word that is not ours.
        Some((_, after)) => after.punct().is_none_or(|(next, _)| !":=".contains(next.as_char())),
        None => {
            let is_end = rest.punct().is_some_and(|(next, _)| ";|".contains(next.as_char()));
            rest.eof() || is_end || is_part(rest)
        }
    }
}

pub(super) fn action_in_the_middle(body: Place) -> syn::Error {
    let help = "move its equations into one body after the last symbol, where their order does not matter; an `.sdd` file takes actions anywhere, and braces in the input are `\"{\"` and `\"}\"`";
    error(body, "a body cannot stand in the middle of a production", help)
}
