//! Splits an input into a grammar's terminals.

use attrgram_engine::__private::{Actions, MAX_INPUT, Parser, Scanner, locate, uncompiled};
use attrgram_engine::{Diagnostic, Severity, Span};
use attrgram_format::tables;
use attrgram_syntax::lexer::{self, Dfa, Pattern};

pub enum Lexer {
    /// The spec's own.
    Spec(Box<tables::Lexer>),
    /// That of a spec with soft tokens or layout, which works only together with the spec's parser.
    /// There is none if that has conflicts.
    Driven(Option<&'static Parser>),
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

/// Why an input has no tokens.
#[derive(Debug)]
pub enum Unsplit {
    /// No terminal starts at this place.
    At(Span),
    Explained(Vec<Diagnostic>),
}

impl Unsplit {
    fn explained(text: &str, span: Span, message: String) -> Unsplit {
        Unsplit::Explained(locate(text, vec![(Severity::Error, span, message)]))
    }
}

impl Lexer {
    pub fn of_spec(table: &tables::LexerTable) -> Lexer {
        let packed = tables::pack_lexer(table);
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

    /// The tokens, of which the last is `end`.
    pub fn split(&self, text: &str, end: usize) -> Result<Vec<Token>, Unsplit> {
        let mut tokens = match self {
            Lexer::Spec(lexer) => split_by_spec(lexer, text, end)?,
            Lexer::Driven(parser) => split_by_parser(*parser, text)?,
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

fn split_by_spec(lexer: &tables::Lexer, text: &str, end: usize) -> Result<Vec<Token>, Unsplit> {
    if text.len() > MAX_INPUT {
        return Err(Unsplit::At(Span::default()));
    }
    let mut scanner = Scanner::new(lexer, end, text);
    let mut tokens = vec![];
    loop {
        let token = scanner.next_token();
        let span = Span::new(token.start, token.end);
        match token.terminal {
            terminal if terminal < end => tokens.push(Token { terminal, span }),
            terminal if terminal == end => return Ok(tokens),
            _ if token.is_uncompiled() => {
                return Err(Unsplit::explained(text, span, uncompiled(&text[span.range()])));
            }
            _ => return Err(Unsplit::At(span)),
        }
    }
}

/// The tokens that a parser shifts.
struct Shifted(Vec<Token>);

impl Actions for Shifted {
    fn shift(&mut self, terminal: usize, start: usize, end: usize) {
        self.0.push(Token { terminal, span: Span::new(start, end) });
    }

    fn reduce(&mut self, _rule: usize) -> Option<()> {
        Some(())
    }
}

fn split_by_parser(parser: Option<&'static Parser>, text: &str) -> Result<Vec<Token>, Unsplit> {
    let Some(parser) = parser else {
        let message = "with soft tokens or layout, only the spec's own parser can find the tokens, and it has \
                       none; mend its conflicts, or remove `parser = none`";
        return Err(Unsplit::explained(text, Span::default(), message.into()));
    };
    let mut shifted = Shifted(vec![]);
    if parser.drive(text, &mut shifted).is_some() {
        return Ok(shifted.0);
    }
    let errors = parser.parse(text).err().map(|error| error.diagnostics().to_vec());
    Err(Unsplit::Explained(errors.unwrap_or_default()))
}

fn split_plain(dfa: &Dfa, text: &str, end: usize) -> Result<Vec<Token>, Unsplit> {
    let mut tokens = vec![];
    let mut start = 0;
    while let Some(next) = text[start..].chars().next() {
        let Some((terminal, length)) = dfa.longest(&text[start..]) else {
            return Err(Unsplit::At(Span::new(start, start + next.len_utf8())));
        };
        let is_blank = terminal == end;
        if !is_blank {
            tokens.push(Token { terminal, span: Span::new(start, start + length) });
        }
        start += length;
    }
    Ok(tokens)
}
