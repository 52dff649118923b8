//! Writes the records of a tree that some other parser found, for a grammar that was never compiled.

use super::Tree;
use super::link::link;
use super::record::{BUILT, BuiltToken, END, HEADER, RANK, Records, START, Text};
use crate::Span;
use crate::schema::{Kind, Operand, Schema};

/// What stands for one symbol of a right side.
#[derive(Clone, Copy)]
pub enum Piece {
    /// A nonterminal that was added before.
    Record(u32),
    /// A token, at this place in the input.
    Token(Span),
    /// A token that a repair put in, at this empty place.
    Missing(Span),
}

/// The records so far. The schema must be linked, and have no groups or choices.
pub struct Assembler {
    schema: &'static Schema,
    words: Vec<u32>,
    counts: Vec<u32>,
    /// The tokens of the records that have a missing one. `finish` cuts the texts of the others.
    tokens: Vec<BuiltToken<'static>>,
}

impl Assembler {
    /// No records yet.
    pub fn new(schema: &'static Schema) -> Self {
        Assembler {
            schema,
            words: Vec::new(),
            counts: vec![0; schema.families],
            tokens: Vec::new(),
        }
    }

    /// Adds a node after its children, and gives its record.
    pub fn add(&mut self, production: usize, span: Span, pieces: &[Piece]) -> u32 {
        let own = &self.schema.productions[production];
        let id = self.words.len();
        self.words.resize(id + own.size, 0);
        let record = &mut self.words[id..];
        let count = &mut self.counts[self.schema.symbols[own.lhs].family];
        record[HEADER] = production as u32;
        record[RANK] = *count;
        *count += 1;
        record[START] = span.start as u32;
        record[END] = span.end as u32;
        for (child, &piece) in own.children.iter().zip(pieces) {
            match (child.operand, piece) {
                (Operand::Node(offset), Piece::Record(node)) => record[offset] = node,
                (Operand::Literal(start), Piece::Token(token) | Piece::Missing(token)) => {
                    record[start] = token.start as u32
                }
                (Operand::Token(start, end), Piece::Token(token) | Piece::Missing(token)) => {
                    record[start] = token.start as u32;
                    record[end] = token.end as u32;
                }
                _ => unreachable!("a piece is of its symbol's kind"),
            }
        }
        if pieces.iter().any(|piece| matches!(piece, Piece::Missing(_))) {
            self.words[id + HEADER] |= BUILT;
            self.list_tokens(production, pieces);
        }
        id as u32
    }

    /// Ends the last record with where its tokens start in the list beside the tree.
    fn list_tokens(&mut self, production: usize, pieces: &[Piece]) {
        self.words.push(self.tokens.len() as u32);
        for (child, &piece) in self.schema.productions[production].children.iter().zip(pieces) {
            let (Piece::Token(span) | Piece::Missing(span)) = piece else { continue };
            let text = match self.schema.symbols[child.symbol].kind {
                Kind::Literal(text) => Text::Borrowed(text),
                _ => Text::default(),
            };
            let is_missing = matches!(piece, Piece::Missing(_));
            self.tokens.push(BuiltToken { text, span, is_missing });
        }
    }

    /// The tree of `text` that has this root.
    pub fn finish(self, text: &str, root: u32) -> Tree<'_> {
        let Assembler { schema, mut words, counts, tokens } = self;
        link(schema, &mut words, root);
        let mut records = Records::new(schema, text, words, counts, root);
        records.tokens = tokens;
        for token in records.tokens.iter_mut().filter(|token| !token.is_missing) {
            token.text = Text::Borrowed(&text[token.span.range()]);
        }
        Tree::new(records)
    }
}
