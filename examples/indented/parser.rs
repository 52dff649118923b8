//! Reads indented blocks, which no LR grammar over tokens can, and builds the spec's tree.

use attrgram::chumsky::{Placed, finish};
use chumsky::prelude::*;

use crate::spec::script::{Tree, build};

/// The parser recurses for each block, so their depth is limited.
const MAX_INDENT: usize = 64;

/// The context is the indentation of the current block.
type Extra<'src> = extra::Full<Rich<'src, char>, (), &'src str>;

pub fn parse(text: &str) -> Result<Tree<'_>, attrgram::Error> {
    let too_deep =
        |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len() > MAX_INDENT;
    if let Some(line) =
        text.split(['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}']).find(too_deep)
    {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        let message = format!("a line may be indented by at most {MAX_INDENT} characters");
        return Err(attrgram::Error::from_messages(text, [(start..start + MAX_INDENT, message)]));
    }
    let gap = || text::inline_whitespace().then(text::newline()).repeated();
    let program =
        just('\u{feff}').or_not().then(gap()).ignore_then(block()).then_ignore(text::whitespace());
    let root =
        finish(text, Parser::<_, _, extra::Err<Rich<char>>>::parse(&program.with_ctx(""), text))?;
    Ok(build::tree(text, root))
}

fn expression<'src>() -> impl Parser<'src, &'src str, build::E<'src>, Extra<'src>> + Clone {
    let sign = |sign| just(sign).padded_by(text::inline_whitespace());
    let number = text::int(10).map(build::number).labelled("a number");
    let operand = number.or(text::ident().map(build::variable).labelled("a name")).placed();
    let sum = operand.clone().foldl(sign('+').ignore_then(operand).repeated(), build::sum);
    sum.clone().foldl(sign('<').ignore_then(sum).repeated().at_most(1), build::less)
}

fn block<'src>() -> impl Parser<'src, &'src str, build::Block<'src>, Extra<'src>> + Clone {
    recursive(|block| {
        let blanks = text::inline_whitespace();
        let line_ends = blanks.then(text::newline()).repeated().at_least(1);
        let same_indent = just("").configure(|config, indent: &&str| config.seq(*indent));
        let deeper = same_indent
            .then(one_of(" \t").repeated().at_least(1).labelled("an indented block"))
            .to_slice();
        let body =
            blanks.then(just(':')).then(line_ends).ignore_then(deeper.ignore_with_ctx(block));
        let opens = |word| text::keyword(word).then(blanks).ignore_then(expression());
        let assignment = text::ident().then_ignore(just('=').padded_by(blanks)).then(expression());
        // Boxes keep the stack small: a debug build would give all the choices one large frame.
        let statement = choice([
            opens("while").then(body.clone()).map(|(test, body)| build::repeat(test, body)).boxed(),
            opens("if").then(body).map(|(test, body)| build::branch(test, body)).boxed(),
            opens("print").map(build::print).boxed(),
            text::keyword("break").to(build::leave()).boxed(),
            assignment.map(|(name, value)| build::assign(name, value)).boxed(),
        ]);
        let statement = statement.placed().labelled("a statement");
        statement
            .separated_by(line_ends.then(same_indent))
            .at_least(1)
            .collect()
            .map(build::block)
            .placed()
    })
}
