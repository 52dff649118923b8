//! Cuts a right side into words.

use std::collections::HashSet;

use chumsky::prelude::*;

use crate::read::names::is_name;
use crate::read::scanner::{Scanner, angled, prime, quoted, sign_among, word};
use crate::spelling::ARROWS;

/// The operators that stay whole without blanks around them.
pub const OPERATORS: [&str; 20] = [
    ":=", "==", "!=", "<=", ">=", "<>", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "**",
    "...", "..", "=>", "<<", ">>",
];

#[derive(Clone, PartialEq, Eq)]
pub enum Piece {
    /// A name or a sign.
    Bare,
    /// What stands between quotes, if they are closed.
    Quoted(Option<String>),
    Arrow,
    Bar,
    OpenBrace,
    CloseBrace,
    /// `%prec`
    Precedence,
}

pub fn scanner<'a>(text: &'a str, hyphenated: &'a HashSet<String>) -> Scanner<'a, Piece> {
    // Letters may follow a prime where symbols have no blanks between them: `T'E'`.
    let later = any().filter(|&c| is_name(c)).ignored().or(prime());
    let name = word(hyphenated).then(later.repeated());
    let piece = choice((
        sign_among(ARROWS).to(Piece::Arrow),
        just("%prec").to(Piece::Precedence),
        just("%empty").to(Piece::Bare),
        just("\\n").then(any().filter(|&c| is_name(c)).not()).to(Piece::Quoted(Some("\n".into()))),
        quoted().map(Piece::Quoted),
        angled().to(Piece::Bare),
        name.to(Piece::Bare),
        sign_among(OPERATORS).to(Piece::Bare),
        just('|').to(Piece::Bar),
        just('{').to(Piece::OpenBrace),
        just('}').to(Piece::CloseBrace),
        any().to(Piece::Bare),
    ));
    Scanner::new(text, piece)
}
