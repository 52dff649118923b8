//! Splits an input into a grammar's terminals.

use attrgram_compiler::front::Lexicon;
use attrgram_engine::__private::{Actions, MAX_INPUT, Parser, Scanner, locate, uncompiled};
use attrgram_engine::{Diagnostic, Severity, Span};
use attrgram_format::tables::{self, Lexeme};
use attrgram_syntax::lexer::{self, Dfa, Pattern};

pub enum Lexer {
    /// The spec's own.
    Spec(Box<tables::Lexer>),
    /// That of a spec with soft tokens or layout, which works only together with the spec's parser.
    /// There is none if that has conflicts.
    Driven(Option<&'static Parser>),
    /// A definition's, with its automaton and what each pattern of that means.
    Definition(Box<tables::Lexer>, Dfa, Vec<Lexeme>),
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
    /// A repair put it in.
    pub is_missing: bool,
}

impl Token {
    pub fn new(terminal: usize, span: Span) -> Token {
        Token { terminal, span, is_missing: false }
    }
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
        Lexer::Spec(unpacked(table))
    }

    pub fn of_definition(dfa: Dfa, lexemes: Vec<Lexeme>) -> Lexer {
        let lexicon = Lexicon::of_automaton(dfa, lexemes);
        Lexer::Definition(unpacked(&lexicon.table()), lexicon.dfa, lexicon.lexemes)
    }

    pub fn plain(texts: &[String]) -> Option<Lexer> {
        with_blank(texts.iter().cloned().map(Pattern::Literal).collect()).map(Lexer::Plain)
    }

    /// Each pattern comes with its terminal.
    pub fn mapped(patterns: Vec<(Pattern, usize)>) -> Option<Lexer> {
        let (patterns, terminals) = patterns.into_iter().unzip();
        Some(Lexer::Mapped(with_blank(patterns)?, terminals))
    }

    /// The same lexer as the engine takes one. `None` for a spec's, which has its own parser.
    pub fn lexicon(&self, end: usize) -> Option<Lexicon> {
        let with_skip = |terminals: Vec<usize>| {
            terminals.into_iter().map(Lexeme::Token).chain([Lexeme::Skip]).collect()
        };
        let (dfa, lexemes) = match self {
            Lexer::Spec(_) | Lexer::Driven(_) => return None,
            Lexer::Definition(_, dfa, lexemes) => (dfa, lexemes.clone()),
            Lexer::Plain(dfa) => (dfa, with_skip((0..end).collect())),
            Lexer::Mapped(dfa, terminals) => (dfa, with_skip(terminals.clone())),
            Lexer::Marked(lexer, _) => return lexer.lexicon(end),
        };
        Some(Lexicon::of_automaton(dfa.clone(), lexemes))
    }

    /// The tokens, of which the last is `end`.
    pub fn split(&self, text: &str, end: usize) -> Result<Vec<Token>, Unsplit> {
        Ok(self.ended(self.written(text, end)?, end))
    }

    /// Adds the end marker if it was left out, and then `end`.
    pub fn ended(&self, mut tokens: Vec<Token>, end: usize) -> Vec<Token> {
        let last = tokens.last().copied();
        let offset = last.map_or(0, |token| token.span.end);
        let span = Span::new(offset, offset);
        if let Lexer::Marked(_, marker) = *self
            && last.is_none_or(|token| token.terminal != marker)
        {
            tokens.push(Token::new(marker, span));
        }
        tokens.push(Token::new(end, span));
        tokens
    }

    fn written(&self, text: &str, end: usize) -> Result<Vec<Token>, Unsplit> {
        Ok(match self {
            Lexer::Spec(lexer) | Lexer::Definition(lexer, ..) => split_by_spec(lexer, text, end)?,
            Lexer::Driven(parser) => split_by_parser(*parser, text)?,
            Lexer::Plain(dfa) => split_plain(dfa, text, end)?,
            Lexer::Mapped(dfa, terminals) => {
                let mut tokens = split_plain(dfa, text, terminals.len())?;
                tokens.iter_mut().for_each(|token| token.terminal = terminals[token.terminal]);
                tokens
            }
            Lexer::Marked(lexer, _) => lexer.written(text, end)?,
        })
    }
}

fn unpacked(table: &tables::LexerTable) -> Box<tables::Lexer> {
    Box::new(tables::Lexer::unpack(&tables::pack_lexer(table)))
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
            terminal if terminal < end => tokens.push(Token::new(terminal, span)),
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
        self.0.push(Token::new(terminal, Span::new(start, end)));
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
            tokens.push(Token::new(terminal, Span::new(start, start + length)));
        }
        start += length;
    }
    Ok(tokens)
}
