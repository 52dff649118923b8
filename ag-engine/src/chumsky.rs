//! Feeds a grammar from a [chumsky](https://docs.rs/chumsky/0.13) parser. It needs the feature `chumsky`.
//!
//! ```
//! use attrgram::chumsky::{Placed, finish};
//! use chumsky::prelude::*;
//!
//! #[attrgram::grammar(parser = none)]
//! mod sum {
//!     rules! {
//!         token num = r"[0-9]+" { lexval: u8 = text.parse()? }
//!         syn val: u8 on E;
//!         E -> num ++ "+" as terms { E.val = num.lexval.into_iter().sum(); }
//!     }
//! }
//!
//! fn run(text: &str) -> Result<u8, attrgram::Error> {
//!     let numbers = text::int::<_, extra::Err<Rich<char>>>(10).separated_by(just('+')).collect();
//!     let root = finish(text, numbers.map(sum::build::terms).placed().parse(text))?;
//!     Ok(sum::evaluate(&sum::build::tree(text, root))?.val)
//! }
//!
//! fn main() {
//!     assert_eq!(run("1+2"), Ok(3));
//!     assert!(run("1+?").unwrap_err().to_string().starts_with("1:3: found '?'"));
//!     assert!(run("1+300").unwrap_err().to_string().starts_with("1:3: number too large"));
//! }
//! ```

use std::fmt::Display;

use chumsky::error::Rich;
use chumsky::extra::ParserExtra;
use chumsky::input::Input;
use chumsky::span::SimpleSpan;
use chumsky::{ParseResult, Parser};

use crate::{Built, Error, Span};

/// A chumsky span must count bytes of the text, as it does on a `&str`.
impl<Context> From<SimpleSpan<usize, Context>> for Span {
    fn from(span: SimpleSpan<usize, Context>) -> Span {
        Span::new(span.start, span.end)
    }
}

/// Adds [`placed`](Placed::placed) to the parsers that give a built tree.
pub trait Placed<'src, I, M, E>: Parser<'src, I, Built<'src, M>, E> + Clone
where
    I: Input<'src, Span: Into<Span>>,
    E: ParserExtra<'src, I>,
{
    /// Gives the node the span of the input that this parser read.
    fn placed(self) -> impl Parser<'src, I, Built<'src, M>, E> + Clone {
        self.map_with(|node, extra| node.at(extra.span()))
    }
}

impl<'src, I, M, E, P> Placed<'src, I, M, E> for P
where
    I: Input<'src, Span: Into<Span>>,
    E: ParserExtra<'src, I>,
    P: Parser<'src, I, Built<'src, M>, E> + Clone,
{
}

/// The output of a parse of `text`, or all its errors. For other errors than [`Rich`], there is
/// [`Error::from_messages`].
pub fn finish<T, Token: Display, S: Clone + Into<Span>>(
    text: &str,
    parsed: ParseResult<T, Rich<'_, Token, S>>,
) -> Result<T, Error> {
    parsed.into_result().map_err(|errors| {
        Error::from_messages(
            text,
            errors.iter().map(|error| (error.span().clone(), error.reason())),
        )
    })
}
