//! Productions: `Left -> symbols { body } | ...`.

use proc_macro2::{Span, TokenTree};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Ident, Token, token};

use super::choices::{starts_choice, word_or_choice};
use super::declarations::{docs, word};
use super::syntax::{Alternative, Element, Name, Repeat, Word};
use super::tokens::starts_layout_token;
use super::{Reader, continues_right_side, directive, infix, name, punctuation, starts_production};
use crate::fault::Place;

impl Reader<'_> {
    pub(super) fn production(
        &mut self,
        mut comments: Vec<syn::Attribute>,
        input: ParseStream,
    ) -> syn::Result<()> {
        let lhs = name(input, "a nonterminal")?;
        let mut opening = Place::from(lhs.span).to(input.parse::<Token![->]>()?.spans[1]);
        if input.peek(Token![|]) && !input.peek2(Token![;]) && starts_own_line(input, lhs.span) {
            // Only a warning: an editor may not tell lines apart, and must agree with rustc.
            self.faults
                .warning(input.span(), "a `|` before the first alternative adds an empty one")
                .help("remove it, or write `%empty` before it");
        }
        loop {
            self.alternative(comments, &lhs, opening, input)?;
            let ahead = input.fork();
            if docs(&ahead).is_err() || !ahead.peek(Token![|]) {
                return Ok(());
            }
            comments = docs(input)?;
            opening = input.parse::<Token![|]>()?.span.into();
        }
    }

    fn alternative(
        &mut self,
        docs: Vec<syn::Attribute>,
        lhs: &Name,
        opening: Place,
        input: ParseStream,
    ) -> syn::Result<()> {
        let mut place = opening;
        let infixes = infix::find(lhs, input.cursor());
        let elements = match directive(input, "empty")? {
            Some(empty) => {
                place = place.to(empty);
                vec![]
            }
            None => elements(input)?,
        };
        match elements.last() {
            Some(Element::Symbol { word, .. }) => place = place.to(word.place()),
            Some(Element::Group { place: last, .. }) => place = place.to(*last),
            None => {}
        }
        let named = match input.parse::<Option<Token![as]>>()? {
            Some(_) => Some(name(input, "a name for the production")?),
            None => None,
        };
        let precedence = match directive(input, "prec")? {
            Some(_) => Some(word(input, "a token that has a precedence")?),
            None => None,
        };
        let mut alternative = Alternative {
            docs,
            lhs: lhs.clone(),
            elements,
            name: named,
            precedence,
            place,
            body: vec![],
            written: Default::default(),
            incomplete: false,
        };
        if input.peek(token::Brace) {
            let braces: proc_macro2::Group = input.parse()?;
            if continues_right_side(input) {
                return Err(punctuation::action_in_the_middle(braces.span().into()));
            }
            self.body(&braces, &mut alternative);
        } else if !ends_alternative(input) {
            if let Some(error) = punctuation::stray(input) {
                return Err(error);
            }
            let help = match input.peek(Token![%]) {
                true => {
                    "the symbols come first, then `as name`, then `%prec X`; `%empty` stands alone"
                }
                false => "end the production with `;` or a body",
            };
            return Err(
                input.error(format!("expected a symbol, a body in braces, `|` or `;`\n{help}"))
            );
        }
        self.rules.alternatives.push(alternative);
        self.rules.infixes.extend(infixes);
        Ok(())
    }
}

fn starts_own_line(input: ParseStream, after: Span) -> bool {
    input.span().start().line > after.start().line
}

fn ends_alternative(input: ParseStream) -> bool {
    input.is_empty()
        || input.peek(Token![|])
        || input.peek(Token![;])
        || input.peek(Token![#])
        || starts_production(input)
}

fn elements(input: ParseStream) -> syn::Result<Vec<Element>> {
    let mut found = vec![];
    loop {
        let symbol = input.cursor().literal().is_some()
            || starts_choice(input)
            || starts_layout_token(input)
            || (input.peek(Ident::peek_any) && !input.peek(Token![as]));
        if let Some(place) = directive(input, "error")? {
            found.push(Element::Symbol { label: None, word: Word::Error(place) });
        } else if input.peek(token::Paren) && !symbol {
            found.push(group(input)?);
        } else if symbol && !starts_production(input) {
            let mut label = None;
            if input.peek(Ident::peek_any) && input.peek2(Token![:]) {
                label = Some(name(input, "a label")?);
                punctuation::refuse_operator(input)?;
                input.parse::<Token![:]>()?;
            }
            let word = word_or_choice(input, "a symbol after the label")?;
            let place = label
                .as_ref()
                .map_or(word.place(), |label| Place::from(label.span).to(word.place()));
            let element = Element::Symbol { label, word };
            found.push(match repetition(input)? {
                Some((repeat, separator, end)) => Element::Group {
                    members: vec![element],
                    repeat,
                    separator,
                    place: place.to(end),
                },
                None => element,
            });
        } else {
            return Ok(found);
        }
    }
}

fn group(input: ParseStream) -> syn::Result<Element> {
    let inside;
    let brackets = syn::parenthesized!(inside in input).span.join();
    let members = elements(&inside)?;
    match repetition(input)? {
        Some((repeat, separator, end)) if inside.is_empty() && !members.is_empty() => {
            Ok(Element::Group { members, repeat, separator, place: Place::from(brackets).to(end) })
        }
        Some(_) => {
            Err(punctuation::stray(&inside).unwrap_or_else(|| inside.error("expected a symbol")))
        }
        None => {
            let message = "a group needs `?`, `*`, `+`, `**` or `++` after it\nbrackets in the input are tokens: write `\"(\"` and `\")\"`";
            Err(syn::Error::new(brackets, message))
        }
    }
}

fn repetition(input: ParseStream) -> syn::Result<Option<(Repeat, Option<Word>, Place)>> {
    let Some((first, rest)) = input.cursor().punct() else { return Ok(None) };
    let repeat = match first.as_char() {
        '?' => Repeat::Optional,
        '*' => Repeat::Any,
        '+' => Repeat::Some,
        _ => return Ok(None),
    };
    punctuation::refuse_operator(input)?;
    // Spacing is no guide: `macro_rules!` may pass `**` on as two separate signs.
    let doubled = rest.punct().is_some_and(|(second, _)| second.as_char() == first.as_char());
    input.parse::<TokenTree>()?;
    if !doubled || repeat == Repeat::Optional {
        return Ok(Some((repeat, None, first.span().into())));
    }
    input.parse::<TokenTree>()?;
    let separator = word_or_choice(input, "the token that separates the elements")?;
    let end = separator.place();
    Ok(Some((repeat, Some(separator), end)))
}
