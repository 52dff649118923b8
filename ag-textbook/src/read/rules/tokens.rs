//! Cuts rules into tokens.

use std::collections::HashSet;

use attrgram_engine::Span;
use chumsky::prelude::*;

use crate::read::names::{Name, is_letter, is_name};
use crate::read::scanner::{Scanner, angled, quoted, sign_among, word};

/// Each sign with its one spelling. None is a prefix of a later one.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 53] = [
    (":=", ":="), ("≔", ":="), ("<-", "←"), ("←", "←"), ("⟵", "←"),
    ("+=", "+="), ("-=", "-="), ("*=", "*="), ("++", "++"),
    ("==", "=="), ("!=", "!="), ("<>", "!="), ("≠", "!="), ("=", "="),
    ("<=", "<="), ("≤", "<="), ("⩽", "<="), ("<", "<"), (">=", ">="), ("≥", ">="), ("⩾", ">="), (">", ">"),
    ("&&", "and"), ("∧", "and"), ("∨", "or"), ("!", "not"), ("¬", "not"),
    ("||", "||"), ("‖", "||"), ("∥", "||"),
    ("**", "^"), ("^", "^"), ("↑", "^"), ("+", "+"), ("-", "-"),
    ("*", "*"), ("×", "*"), ("·", "*"), ("⋅", "*"), ("/", "/"), ("÷", "/"), ("%", "mod"),
    ("..", ".."), ("?", "?"), (":", ":"), (",", ","), (";", ";"),
    ("(", "("), (")", ")"), ("[", "["), ("]", "]"), ("{", "{"), ("}", "}"),
];

const KEYWORDS: [&str; 8] = ["if", "then", "else", "and", "or", "not", "div", "mod"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Name(String),
    Attribute(Mention),
    Number(String),
    Text(String),
    /// An operator, a bracket or a keyword.
    Sign(&'static str),
    /// A character that rules have no use for.
    Stray(char),
    /// A quote that is not closed.
    Unclosed,
    LineEnd,
}

pub type Placed = (Token, Span);

/// `X.a`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// In the clean spelling.
    pub occurrence: String,
    pub attribute: String,
    /// Whether there is a blank beside the dot.
    pub is_spaced: bool,
}

/// Rules that were written together.
pub struct Block {
    /// Without the braces around them.
    pub tokens: Vec<Placed>,
    pub span: Span,
    pub is_braced: bool,
}

impl Token {
    /// Whether it may follow the target of an assignment.
    pub fn assigns(&self) -> bool {
        matches!(self, Token::Sign("=" | ":=" | "←" | "+=" | "-=" | "*=" | "++"))
    }

    /// Whether it stands between two values.
    pub fn is_infix(&self) -> bool {
        let Token::Sign(sign) = self else { return false };
        matches!(*sign, "+" | "-" | "*" | "/" | "^" | "div" | "mod" | "and" | "or" | "||" | "?")
            || matches!(*sign, "=" | "==" | "!=" | "<" | "<=" | ">" | ">=")
    }

    /// Whether a value may end with it.
    pub fn ends_value(&self) -> bool {
        use Token::{Attribute, Name, Number, Sign, Text};
        matches!(self, Name(_) | Attribute(_) | Number(_) | Text(_) | Sign(")" | "]"))
    }

    /// Whether it is this name, in any letter case.
    pub fn is_word(&self, word: &str) -> bool {
        matches!(self, Token::Name(name) if name.eq_ignore_ascii_case(word))
    }

    pub fn is_predicate(&self) -> bool {
        ["predicate", "predicates", "condition", "conditions"].iter().any(|word| self.is_word(word))
    }
}

/// The keyword that a word is, in any letter case.
pub fn keyword(word: &str) -> Option<&'static str> {
    KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub fn scanner<'a>(text: &'a str, hyphenated: &'a HashSet<String>) -> Scanner<'a, Token> {
    let letter = any().filter(|&c| is_letter(c));
    let name = letter.rewind().ignore_then(word(hyphenated));
    let marks =
        any().filter(|&c: &char| c == '\'' || c == '_' || c.is_numeric()).repeated().at_most(20);
    let occurrence = angled().or(name.clone().then_ignore(marks)).to_slice();
    let dot = just('.').padded().to_slice();
    let attribute = letter.then(any().filter(|&c| is_name(c)).repeated()).to_slice();
    let mention = group((occurrence, dot, attribute)).map(
        |(occurrence, dot, attribute): (&str, &str, &str)| {
            let occurrence = Name::new(occurrence).whole();
            Token::Attribute(Mention {
                occurrence,
                attribute: attribute.into(),
                is_spaced: dot != ".",
            })
        },
    );
    // In `a <b and c> d` the brackets compare, so a bare `<name>` must end its value.
    let bare_angled = angled()
        .to_slice()
        .then_ignore(text::whitespace().then(one_of("),;}+*=").ignored().or(end())).rewind());
    let digits = text::digits(10);
    let number = digits.then(just('.').then(digits).or_not()).to_slice();
    let token = choice((
        mention.boxed(),
        bare_angled.map(|name: &str| Token::Name(name.into())).boxed(),
        name.to_slice()
            .map(|name: &str| keyword(name).map_or_else(|| Token::Name(name.into()), Token::Sign)),
        number.map(|digits: &str| Token::Number(digits.into())),
        quoted().map(|text| text.map_or(Token::Unclosed, Token::Text)),
        sign_among(SIGNS.map(|(written, _)| written)).map(|index| Token::Sign(SIGNS[index].1)),
        any().map(Token::Stray),
    ));
    Scanner::new(text, token)
}
