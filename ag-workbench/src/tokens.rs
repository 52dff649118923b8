//! Splits an input into a grammar's terminals.

use attrgram_compiler::front::Lexicon;
use attrgram_engine::__private::{MAX_INPUT, Scanner};
use attrgram_engine::Span;
use attrgram_format::tables;
use attrgram_syntax::lexer::{self, Dfa, Pattern};

pub enum Lexer {
    /// The spec's own.
    Spec(Box<tables::Lexer>),
    /// Each terminal is its text. The last pattern is a blank.
    Plain(Dfa),
    /// The same, with the terminal of each pattern, since one may have several.
    Mapped(Dfa, Vec<usize>),
    /// Another lexer, and the terminal that ends every sentence, which an input may leave out.
    Marked(Box<Lexer>, usize),
}

#[derive(Clone, Copy)]
pub struct Token {
    pub terminal: usize,
    pub span: Span,
}

impl Lexer {
    pub fn of_spec(lexicon: &Lexicon) -> Lexer {
        let packed = tables::pack_lexer(&lexicon.table());
        Lexer::Spec(Box::new(tables::Lexer::unpack(&packed)))
    }

    pub fn plain(texts: &[String]) -> Option<Lexer> {
        with_blank(texts.iter().cloned().map(Pattern::Literal).collect()).map(Lexer::Plain)
    }

    /// Each pattern comes with its terminal.
    pub fn mapped(patterns: Vec<(Pattern, usize)>) -> Option<Lexer> {
        let (patterns, terminals) = patterns.into_iter().unzip();
        Some(Lexer::Mapped(with_blank(patterns)?, terminals))
    }

    /// The tokens, of which the last is `end`, or the place at which none starts.
    pub fn split(&self, text: &str, end: usize) -> Result<Vec<Token>, Span> {
        let mut tokens = match self {
            Lexer::Spec(lexer) => split_by_spec(lexer, text, end)?,
            Lexer::Plain(dfa) => split_plain(dfa, text, end)?,
            Lexer::Mapped(dfa, terminals) => {
                let mut tokens = split_plain(dfa, text, terminals.len())?;
                tokens.iter_mut().for_each(|token| token.terminal = terminals[token.terminal]);
                tokens
            }
            Lexer::Marked(lexer, marker) => {
                let mut tokens = lexer.split(text, end)?;
                if tokens.iter().nth_back(1).is_none_or(|last| last.terminal != *marker) {
                    let at = tokens.len() - 1;
                    tokens.insert(at, Token { terminal: *marker, ..tokens[at] });
                }
                return Ok(tokens);
            }
        };
        let last = tokens.last().map_or(0, |token| token.span.end);
        tokens.push(Token { terminal: end, span: Span::new(last, last) });
        Ok(tokens)
    }
}

fn with_blank(mut patterns: Vec<Pattern>) -> Option<Dfa> {
    patterns.push(Pattern::Regex(r"[\s\x{FEFF}]".into()));
    lexer::build(&patterns).ok()
}

fn split_by_spec(lexer: &tables::Lexer, text: &str, end: usize) -> Result<Vec<Token>, Span> {
    if text.len() > MAX_INPUT {
        return Err(Span::default());
    }
    let mut scanner = Scanner::new(lexer, end, text);
    let mut tokens = vec![];
    loop {
        let token = scanner.next_token();
        let span = Span::new(token.start, token.end);
        match token.terminal {
            terminal if terminal < end => tokens.push(Token { terminal, span }),
            terminal if terminal == end => return Ok(tokens),
            _ => return Err(span),
        }
    }
}

fn split_plain(dfa: &Dfa, text: &str, end: usize) -> Result<Vec<Token>, Span> {
    let mut tokens = vec![];
    let mut start = 0;
    while let Some(next) = text[start..].chars().next() {
        let Some((terminal, length)) = dfa.longest(&text[start..]) else {
            return Err(Span::new(start, start + next.len_utf8()));
        };
        let is_blank = terminal == end;
        if !is_blank {
            tokens.push(Token { terminal, span: Span::new(start, start + length) });
        }
        start += length;
    }
    Ok(tokens)
}
