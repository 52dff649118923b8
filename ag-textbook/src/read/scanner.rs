//! What the lexers of right sides and of rules have in common.
//!
//! The same characters are cut differently in the two: `E'+'` has a prime in one and a string in the
//! other. So the layout asks for one token at a time, from the lexer that suits the place.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;

use attrgram_engine::Span;
use chumsky::prelude::*;

use super::names::{MAX_NAME, Name, is_name, small_digit};

/// Reads the first token of a text, and does not look at the rest.
pub struct Scanner<'a, T> {
    text: &'a str,
    parser: Boxed<'a, 'a, &'a str, ()>,
    /// A parse that leaves text over has no output, so the token and its length are put here.
    found: Rc<Cell<Option<(T, usize)>>>,
}

impl<'a, T: 'a> Scanner<'a, T> {
    pub fn new(text: &'a str, token: impl Parser<'a, &'a str, T> + 'a) -> Self {
        let found = Rc::new(Cell::new(None));
        let place = Rc::clone(&found);
        let parser = token.map_with(move |token, extra| {
            let span: SimpleSpan = extra.span();
            place.set(Some((token, span.end)));
        });
        Scanner { text, parser: parser.boxed(), found }
    }

    /// The first token in a part of one line.
    pub fn first(&self, within: Span) -> Option<(T, Span)> {
        let rest = self.text[within.range()].trim_start();
        let start = within.end - rest.len();
        _ = self.parser.parse(rest);
        let (token, length) = self.found.take()?;
        Some((token, Span::new(start, start + length)))
    }

    /// The tokens in a part of one line.
    pub fn all(&self, mut within: Span) -> impl Iterator<Item = (T, Span)> {
        std::iter::from_fn(move || {
            let (token, span) = self.first(within)?;
            within.start = span.end;
            Some((token, span))
        })
    }
}

/// Letters and digits, with the hyphens of one of the `hyphenated` names.
pub fn word<'a>(hyphenated: &'a HashSet<String>) -> impl Parser<'a, &'a str, ()> + Clone {
    let known = custom(move |input| {
        let start = input.cursor();
        let name = hyphenated_at(input.slice_from(&start..), hyphenated);
        name.map(|name| name.chars().for_each(|_| input.skip())).ok_or(EmptyErr::default())
    });
    known.or(any().filter(|&c| is_name(c)).repeated().at_least(1))
}

/// The first of some signs that the text starts with, by its index.
pub fn sign_among<'a, const N: usize>(
    signs: [&'static str; N],
) -> impl Parser<'a, &'a str, usize> + Clone {
    custom(move |input| {
        let start = input.cursor();
        let rest: &str = input.slice_from(&start..);
        let index =
            signs.iter().position(|sign| rest.starts_with(sign)).ok_or(EmptyErr::default())?;
        signs[index].chars().for_each(|_| input.skip());
        Ok(index)
    })
}

fn hyphenated_at<'a>(text: &'a str, hyphenated: &HashSet<String>) -> Option<&'a str> {
    if hyphenated.is_empty() {
        return None;
    }
    let run = text.char_indices().take(MAX_NAME).take_while(|&(_, c)| is_name(c) || c == '-');
    let run = &text[..run.last().map_or(0, |(at, c)| at + c.len_utf8())];
    let ends = run.match_indices('-').map(|(at, _)| at).chain([run.len()]).skip(1);
    ends.take(8)
        .map(|end| &run[..end])
        .filter(|name| hyphenated.contains(&Name::new(name).base))
        .last()
}

/// `<if statement>`, with its primes and its subscript.
pub fn angled<'a>() -> impl Parser<'a, &'a str, ()> + Clone {
    let letter = any().filter(|c: &char| c.is_alphabetic());
    let inside = any().filter(|&c| is_name(c) || c == ' ' || c == '\'').ignored();
    let hyphen = just('-').then(letter).ignored();
    let digits = text::digits(10);
    let subscript = choice((
        digits.delimited_by(just('['), just(']')),
        just('_').or_not().ignore_then(digits),
        any().filter(|&c| small_digit(c).is_some()).repeated().at_least(1),
    ));
    let name = letter.then(inside.or(hyphen).repeated().at_most(MAX_NAME));
    name.delimited_by(just('<'), just('>'))
        .then(prime().repeated())
        .then(subscript.or_not())
        .then(prime().repeated())
        .ignored()
}

/// A `'` after a name, unless it opens a quoted sign, as in `id'='E`.
pub fn prime<'a>() -> impl Parser<'a, &'a str, ()> + Clone {
    let sign = any().filter(|&c: &char| !is_name(c) && !c.is_whitespace() && !"'|".contains(c));
    just('\'').then(sign.repeated().at_least(1).at_most(2).then(just('\'')).not()).ignored()
}

/// What stands between quotes, or `None` for a quote that its line does not close.
pub fn quoted<'a>() -> impl Parser<'a, &'a str, Option<String>> + Clone {
    let code = text::digits(16).at_most(6).to_slice().delimited_by(just("u{"), just('}'));
    let escape = just('\\').ignore_then(choice((
        just('n').to('\n'),
        just('r').to('\r'),
        just('t').to('\t'),
        just('0').to('\0'),
        one_of("\\\"'"),
        code.try_map(|digits, _| {
            u32::from_str_radix(digits, 16).ok().and_then(char::from_u32).ok_or(EmptyErr::default())
        }),
    )));
    let between = |open: char, close: &'static str| {
        let inside = escape.or(none_of(close)).repeated().collect::<String>();
        inside.delimited_by(just(open), one_of(close))
    };
    let closed = choice((between('"', "\""), between('\'', "'"), between('`', "`'")));
    closed.map(Some).or(one_of("\"'`").then(any().repeated()).to(None)).boxed()
}
