//! A parse as data: its steps, and each tree as a view with no values.

use attrgram_compiler::MAX_PRODUCTIONS;
use attrgram_compiler::plan::{Layout, schema};
use attrgram_engine::__private::schema::Schema;
use attrgram_engine::__private::{Assembler, Nodes, Piece, Receiver, Records, Values};
use attrgram_engine::{Tree, View};
use attrgram_textbook::Child;
use bumpalo::Bump;

use crate::failure::Failure;
use crate::grammar::Grammar;
use crate::model::model;
use crate::parsers::derivation;
use crate::tokens::Token;

/// What a parser made of an input. Its trees are numbered from 0.
pub struct Parse<'a> {
    /// Under [`Show::Trace`](super::Show::Trace): the titles of the columns, and a row for each step.
    pub steps: Vec<Vec<String>>,
    pub(super) tokens: Vec<Token>,
    /// As left parses.
    pub(super) trees: Vec<Vec<usize>>,
    grammar: &'a Grammar,
    text: &'a str,
}

impl<'a> Parse<'a> {
    pub(super) fn empty(grammar: &'a Grammar, text: &'a str) -> Self {
        Parse { steps: vec![], tokens: vec![], trees: vec![], grammar, text }
    }

    /// How many trees were found. A rejected input has none.
    pub fn count(&self) -> usize {
        self.trees.len()
    }

    /// Shows a tree. Each call leaks a schema, since the engine takes a grammar to be a `static`.
    pub fn with_view<T>(&self, tree: usize, viewer: impl FnOnce(View) -> T) -> Result<T, Failure> {
        let cfg = &self.grammar.cfg;
        if cfg.rules.len() > MAX_PRODUCTIONS {
            let message = format!("a tree is shown only for up to {MAX_PRODUCTIONS} productions");
            return Err(Failure::bad_input(message));
        }
        let derivation = derivation(cfg, &self.trees[tree], &self.tokens);
        let mut assembler = Assembler::new(self.schema());
        let mut records = Vec::new();
        for node in derivation.nodes() {
            let piece = |child: &Child| match *child {
                Child::Node(child) => Piece::Record(records[child.index()]),
                Child::Token(span) => Piece::Token(span),
                Child::Missing(span) => Piece::Missing(span),
            };
            let pieces = Vec::from_iter(derivation.children(node).iter().map(piece));
            let production = derivation.production(node).0;
            records.push(assembler.add(production, derivation.span(node), &pieces));
        }
        let bare = Bare(assembler.finish(self.text, records[derivation.root().index()]));
        Ok(viewer(View::__new(&bare, &[])))
    }

    /// The grammar as the engine knows one. Rules keep their numbers.
    fn schema(&self) -> &'static Schema {
        let Grammar { cfg, texts, .. } = self.grammar;
        let mut is_literal = vec![true; texts.len()];
        for token in self.tokens.iter().filter(|own| own.terminal != cfg.end() && !own.is_missing) {
            is_literal[token.terminal] &= self.text[token.span.range()] == texts[token.terminal];
        }
        let model = model(self.grammar, cfg, &is_literal);
        let arena: &'static Bump = Box::leak(Box::default());
        arena.alloc(schema(&model, &Layout::new(&model, true), arena))
    }
}

/// A tree with no attributes.
struct Bare<'src>(Tree<'src>);

impl<'src> Nodes<'src> for Bare<'src> {
    fn records(&self) -> &Records<'src> {
        &self.0.__records
    }
}

impl<'src> Values<'src> for Bare<'src> {
    fn values(&self, _attribute: usize, _node: u32, _receiver: Receiver) {}
}
