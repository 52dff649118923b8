//! The same calculator with other parser generators.

use chumsky::prelude::*;
use lalrpop_util::lalrpop_mod;
use logos::Logos;

lalrpop_mod!(ascent);
lalrpop_mod!(tables);

#[derive(Clone, Debug, Logos)]
#[logos(skip " +")]
pub enum Token {
    #[regex("[0-9]+", |lexer| lexer.slice().parse().ok())]
    Number(i64),
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Times,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("\n")]
    Newline,
}

fn tokens(text: &str) -> impl Iterator<Item = Result<(usize, Token, usize), ()>> {
    Token::lexer(text).spanned().map(|(token, span)| Ok((span.start, token?, span.end)))
}

pub fn lalrpop_ascent(text: &str) -> i64 {
    ascent::SParser::new().parse(tokens(text)).unwrap()
}

pub fn lalrpop_tables(text: &str) -> i64 {
    tables::SParser::new().parse(tokens(text)).unwrap()
}

pub fn chumsky(text: &str) -> i64 {
    let blanks = just::<_, &[u8], extra::Default>(b' ').repeated();
    let expression = recursive(|expression| {
        let digits = any().filter(u8::is_ascii_digit).map(|digit| i64::from(digit - b'0'));
        let number = digits.foldl(digits.repeated(), |value, digit| value * 10 + digit);
        let factor = number.or(expression.delimited_by(just(b'('), just(b')'))).padded_by(blanks);
        let products = just(b'*').ignore_then(factor.clone()).repeated();
        let term = factor.foldl(products, i64::wrapping_mul);
        let sums = just(b'+').or(just(b'-')).then(term.clone()).repeated();
        term.foldl(sums, |left, (operator, right)| match operator {
            b'+' => left.wrapping_add(right),
            _ => left.wrapping_sub(right),
        })
    });
    let lines = expression.then_ignore(just(b'\n')).repeated();
    empty().to(0).foldl(lines, i64::wrapping_add).parse(text.as_bytes()).unwrap()
}
