//! Cuts plain BNF into words. It never fails: a title line may hold anything.

use attrgram_engine::Span;
use attrgram_textbook::spelling::{self, ARROWS, PRIMES};
use chumsky::prelude::*;

/// The operators that stay whole without blanks around them.
const OPERATORS: [&str; 20] = [
    ":=", "==", "!=", "<=", ">=", "<>", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "**",
    "...", "..", "=>", "<<", ">>",
];
/// What a copy from a web page may hold, unseen: a byte order mark and marks of no width.
const INVISIBLE: &str = "\u{feff}\u{200b}\u{200e}\u{200f}\u{2060}";

pub type Placed<'a> = (Word<'a>, Span);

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
    /// From `#` or `//` to the end of the line.
    Remark(&'a str),
    /// A quote or a comment that is not closed.
    Unclosed,
}

impl<'a> Word<'a> {
    /// Its text, if it could be a nonterminal.
    pub fn name(&self) -> Option<&'a str> {
        if let Word::Name(name) | Word::Angled(name) = self { Some(name) } else { None }
    }

    /// Its text, if it is a symbol without quotes.
    pub fn bare(&self) -> Option<&'a str> {
        if let Word::Sign(sign) = self { Some(sign) } else { self.name() }
    }
}

pub fn words(text: &str) -> Vec<Placed<'_>> {
    lexer(true).parse(text).into_output().unwrap_or_default()
}

/// The words that a remark would be if `#` were a terminal. It stands at `offset` in its text.
pub fn symbols_in(remark: &str, offset: usize) -> Vec<Placed<'_>> {
    let words = lexer(false).parse(remark).into_output().unwrap_or_default();
    let moved = |span: Span| Span::new(offset + span.start, offset + span.end);
    words.into_iter().map(|(word, span)| (word, moved(span))).collect()
}

fn is_name(c: char) -> bool {
    // Marks belong to the letter before them, in Devanagari or in a decomposed `é`.
    unicode_ident::is_xid_continue(c) || c.is_alphanumeric()
}

fn lexer<'a>(hash_starts_remark: bool) -> impl Parser<'a, &'a str, Vec<Placed<'a>>> {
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
        choice(ARROWS.map(just)).to(Word::Arrow),
        choice(["%empty", r"\epsilon", r"\varepsilon", "\u{f065}"].map(just)).to(Word::Empty),
        just("//").then(in_line.repeated()).to_slice().map(Word::Remark),
        // A `#` with nothing that reads as text after it is a terminal.
        just('#')
            .filter(move |_| hash_starts_remark)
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
        name.map(|name| if spelling::is_epsilon(name) { Word::Empty } else { Word::Name(name) }),
        known.map(Word::Sign),
        just('|').to(Word::Bar),
        any().to_slice().map(Word::Sign),
    ));
    let blank = any()
        .filter(|&c: &char| (c.is_whitespace() && c != '\r' && c != '\n') || INVISIBLE.contains(c));
    let block_comment = just("/*").then(any().and_is(just("*/").not()).repeated()).then(just("*/"));
    let ignored = blank.ignored().or(block_comment.ignored()).repeated();
    let placed = word.map_with(|word, extra| {
        let span: SimpleSpan = extra.span();
        (word, Span::new(span.start, span.end))
    });
    ignored.ignore_then(placed.then_ignore(ignored).repeated().collect())
}
