//! Splits an input into a grammar's terminals.

use attrgram::__private::Parser;
use attrgram::Span;
use attrgram_compiler::front::{Front, Lexicon, Syntax};
use attrgram_compiler::lexer::{self, Dfa, Pattern};
use attrgram_compiler::model;

use super::Class;
use crate::failure::Failure;

pub enum Lexer {
    /// The spec's own.
    Spec(&'static Parser),
    /// Each terminal is its text. The last pattern is a blank.
    Plain(Dfa),
}

#[derive(Clone, Copy)]
pub struct Token {
    pub terminal: usize,
    pub span: Span,
}

impl Lexer {
    pub fn of_spec(
        grammar: &model::Grammar,
        syntax: Syntax,
        lexicon: Lexicon,
    ) -> Result<Lexer, Failure> {
        let Syntax { cfg, terminals, reductions, .. } = syntax;
        let Lexicon { dfa, lexemes } = lexicon;
        let tables = Class::Slr.lr_tables(&cfg).expect("SLR is an LR method")?;
        let front = Front { cfg, tables, dfa, lexemes, terminals, reductions };
        Ok(Lexer::Spec(crate::parser::load(grammar, &front)))
    }

    pub fn plain(texts: &[String]) -> Option<Lexer> {
        let literals = texts.iter().cloned().map(Pattern::Literal);
        let patterns: Vec<_> = literals.chain([Pattern::Regex(r"[\s\x{FEFF}]".into())]).collect();
        lexer::build(&patterns).ok().map(Lexer::Plain)
    }

    /// The tokens, of which the last is `end`, or the place at which none starts.
    pub fn split(&self, text: &str, end: usize) -> Result<Vec<Token>, Span> {
        let mut tokens = vec![];
        let mut start = 0;
        match self {
            Lexer::Spec(parser) => {
                let mut scanner = parser.scanner(text).ok_or(Span::default())?;
                loop {
                    let token = scanner.next_token();
                    let span = Span::new(token.start, token.end);
                    match token.terminal {
                        terminal if terminal < end => tokens.push(Token { terminal, span }),
                        terminal if terminal == end => break,
                        _ => return Err(span),
                    }
                }
            }
            Lexer::Plain(dfa) => {
                while let Some(next) = text[start..].chars().next() {
                    let wrong = Span::new(start, start + next.len_utf8());
                    let (terminal, length) = dfa.longest(&text[start..]).ok_or(wrong)?;
                    let span = Span::new(start, start + length);
                    tokens.extend((terminal < end).then_some(Token { terminal, span }));
                    start = span.end;
                }
            }
        }
        let last = tokens.last().map_or(0, |token| token.span.end);
        tokens.push(Token { terminal: end, span: Span::new(last, last) });
        Ok(tokens)
    }
}
