//! The parse trees of an input.

use attrgram_engine::__private::internals::quoted;
use attrgram_engine::__private::{locate, printable};
use attrgram_engine::{Diagnostic, Severity, Span};
use attrgram_syntax::earley;
use attrgram_syntax::left_parse::Stop;
use attrgram_syntax::lr::Cfg;
use attrgram_textbook::Derivation;

use super::program::Program;
use crate::parse::{listed, rejection};
use crate::parsers::{derivation, forking};
use crate::repair::{CONFLICTS, Repaired, repair};
use crate::tokens::{Token, Unsplit};

/// The most trees of one input that are evaluated, and the most tokens in all of them.
const MAX_TREES: usize = 100;
const MAX_TOKENS_IN_TREES: usize = 200_000;

/// The trees of an input, as left parses.
pub struct Forest {
    tokens: Vec<Token>,
    trees: Vec<Vec<usize>>,
    /// Whether the input has no others.
    pub is_whole: bool,
    /// The syntax errors that were repaired.
    pub errors: Vec<Diagnostic>,
}

impl Program {
    pub(crate) fn parse(&self, text: &str) -> Result<Forest, Vec<Diagnostic>> {
        let grammar = &self.checked.syntax;
        let refuse = |span, message| locate(text, vec![(Severity::Error, span, message)]);
        let tokens = grammar.lexer.split(text, grammar.cfg.end()).map_err(|unsplit| {
            let span = match unsplit {
                Unsplit::At(span) => span,
                Unsplit::Explained(errors) => return errors,
            };
            let found = quoted(text.get(span.range()).unwrap_or_default());
            let terminals = printable(&listed(grammar, 0..grammar.cfg.end()));
            refuse(span, format!("no terminal starts with {found}; the terminals are {terminals}"))
        })?;
        match self.forest(&tokens) {
            Ok((trees, is_whole)) => Ok(Forest { tokens, trees, is_whole, errors: vec![] }),
            Err(Stop::Rejected(index, expected)) => {
                Err(refuse(tokens[index].span, rejection(grammar, &tokens, index, expected)))
            }
            Err(Stop::GaveUp(message)) => Err(refuse(tokens[0].span, message.replace('\n', "; "))),
        }
    }

    /// Repairs a text that has no tree. If that cannot be done, its first error says why.
    pub(crate) fn parse_repairing(&self, text: &str) -> Result<Forest, Vec<Diagnostic>> {
        self.parse(text).or_else(|mut diagnostics| {
            self.repaired(text).map_err(|reason| {
                if let Some(first) = diagnostics.first_mut() {
                    first.code = Some("syntax".into());
                    first.notes.push(format!("this input cannot be repaired, since {reason}"));
                }
                diagnostics
            })
        })
    }

    fn repaired(&self, text: &str) -> Result<Forest, &'static str> {
        let Repaired { tokens, errors } = repair(&self.checked.syntax, text)?;
        let (trees, is_whole) = self.forest(&tokens).map_err(|_| CONFLICTS)?;
        Ok(Forest { tokens, trees, is_whole, errors })
    }

    /// The trees to evaluate, and whether those are all.
    fn forest(&self, tokens: &[Token]) -> Result<(Vec<Vec<usize>>, bool), Stop> {
        let input = Vec::from_iter(tokens.iter().map(|token| token.terminal));
        let cap = (MAX_TOKENS_IN_TREES / input.len()).clamp(2, MAX_TREES);
        // One more tells whether those are all.
        let mut trees = self.left_parses(&input, cap + 1)?;
        let is_whole = trees.len() <= cap;
        trees.truncate(cap);
        Ok((trees, is_whole))
    }

    /// The tables are the faster, and they alone know precedence. Earley's method never searches.
    fn left_parses(&self, input: &[usize], cap: usize) -> Result<Vec<Vec<usize>>, Stop> {
        let cfg = &self.checked.syntax.cfg;
        let Some(tables) = &self.tables else {
            return match cfg.precedence.assoc.is_empty() {
                true => earley::parse(cfg, input, cap),
                false => Err(Stop::GaveUp("the parse table of this grammar is too large".into())),
            };
        };
        let gave_up = match forking::parse(cfg, tables, input, cap) {
            Err(Stop::GaveUp(message)) if !tables.conflicts.is_empty() => message,
            settled => return settled,
        };
        match earley::parse(cfg, input, cap) {
            Ok(_) if !tables.deciding_rules.is_empty() => Err(Stop::GaveUp(gave_up)),
            found => found,
        }
    }
}

impl Forest {
    pub fn count(&self) -> usize {
        self.trees.len()
    }

    /// From the first token to the last.
    pub fn span(&self) -> Span {
        self.tokens[0].span.to(self.tokens[self.tokens.len() - 1].span)
    }

    /// One of the trees.
    pub fn derivation(&self, cfg: &Cfg, index: usize) -> Derivation {
        derivation(cfg, &self.trees[index], &self.tokens)
    }
}
