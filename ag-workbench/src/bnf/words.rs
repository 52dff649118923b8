//! Cuts plain BNF into words. It never fails: a title line may hold anything.

use attrgram_engine::Span;
use chumsky::prelude::*;

/// The operators that stay whole without blanks around them.
const OPERATORS: [&str; 20] = [
    ":=", "==", "!=", "<=", ">=", "<>", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "**",
    "...", "..", "=>", "<<", ">>",
];
const PRIMES: &str = "'′’″";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word<'a> {
    Arrow,
    Bar,
    LineEnd,
    Empty,
    /// Letters and digits, with any primes.
    Name(&'a str),
    /// A name with its angle brackets.
    Angled(&'a str),
    Quoted(String),
    Sign(&'a str),
    /// From `#` to the end of the line.
    Remark(&'a str),
    /// A quote or a comment that is not closed.
    Unclosed,
}

pub fn words(text: &str) -> Vec<(Word<'_>, Span)> {
    lexer().parse(text).into_output().unwrap_or_default()
}

fn is_name(c: char) -> bool {
    // Marks belong to the letter before them, in Devanagari or in a decomposed `é`.
    unicode_ident::is_xid_continue(c) || c.is_alphanumeric()
}

fn lexer<'a>() -> impl Parser<'a, &'a str, Vec<(Word<'a>, Span)>> {
    let in_line = none_of("\r\n");
    let letters = any().filter(|&c| is_name(c)).repeated().at_least(1);
    let hyphenated = just('-').then(any().filter(|c: &char| c.is_alphabetic()));
    let name = letters.then(one_of(PRIMES).repeated()).to_slice();
    let inside = any()
        .filter(|&c| is_name(c) || c == ' ' || PRIMES.contains(c))
        .ignored()
        .or(hyphenated.ignored());
    let angled = one_of("<⟨")
        .then(any().filter(|c: &char| c.is_alphabetic()))
        .then(inside.repeated())
        .then(one_of(">⟩"))
        .then(one_of(PRIMES).repeated())
        .to_slice();
    let escape = just('\\').ignore_then(choice((
        just('n').to('\n'),
        just('r').to('\r'),
        just('t').to('\t'),
        one_of("\\\"'"),
        just("u{").ignore_then(text::digits(16).to_slice()).then_ignore(just('}')).try_map(
            |digits, _| {
                u32::from_str_radix(digits, 16)
                    .ok()
                    .and_then(char::from_u32)
                    .ok_or(EmptyErr::default())
            },
        ),
    )));
    let quoted = |open: char, close: char| {
        let plain = any().filter(move |&c| c != close && c != '\r' && c != '\n');
        escape.or(plain).repeated().at_most(1000).collect().delimited_by(just(open), just(close))
    };
    let known = choice(OPERATORS.map(just));
    let word = choice((
        text::newline().to(Word::LineEnd),
        choice(["-->", "->", "→", "⟶", "::="].map(just)).to(Word::Arrow),
        just("%empty").to(Word::Empty),
        // A `#` with nothing that reads as text after it is a terminal.
        just('#')
            .then(one_of("# \t").repeated().at_most(100))
            .then(any().filter(|c: &char| c.is_alphabetic()))
            .then(in_line.repeated())
            .to_slice()
            .map(Word::Remark),
        choice((
            quoted('"', '"'),
            quoted('\'', '\''),
            quoted('“', '”'),
            quoted('‘', '’'),
            quoted('`', '`'),
        ))
        .map(Word::Quoted),
        just("/*").then(any().repeated()).to(Word::Unclosed),
        one_of("\"'“‘").to(Word::Unclosed),
        angled.map(Word::Angled),
        name.map(|name| if name == "ε" || name == "ϵ" { Word::Empty } else { Word::Name(name) }),
        known.map(Word::Sign),
        just('|').to(Word::Bar),
        any().to_slice().map(Word::Sign),
    ));
    let blank =
        any().filter(|&c: &char| (c.is_whitespace() && c != '\r' && c != '\n') || c == '\u{feff}');
    let line_comment = just("//").then(in_line.repeated());
    let block_comment = just("/*").then(any().and_is(just("*/").not()).repeated()).then(just("*/"));
    let ignored =
        choice((blank.ignored(), line_comment.ignored(), block_comment.ignored())).repeated();
    let placed = word.map_with(|word, extra| {
        let span: SimpleSpan = extra.span();
        (word, Span::new(span.start, span.end))
    });
    ignored.ignore_then(placed.then_ignore(ignored).repeated().collect())
}
