//! Writes the records of a tree that some other parser found, for a grammar that was never compiled.

use super::Tree;
use super::link::link;
use super::record::{END, HEADER, RANK, Records, START};
use crate::Span;
use crate::schema::{Operand, Schema};

/// What stands for one symbol of a right side.
#[derive(Clone, Copy)]
pub enum Piece {
    /// A nonterminal that was added before.
    Record(u32),
    /// A token, at this place in the input.
    Token(Span),
}

/// The records so far. The schema must be linked, and have no groups or choices.
pub struct Assembler {
    schema: &'static Schema,
    words: Vec<u32>,
    counts: Vec<u32>,
}

impl Assembler {
    /// No records yet.
    pub fn new(schema: &'static Schema) -> Self {
        Assembler { schema, words: Vec::new(), counts: vec![0; schema.families] }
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
                (Operand::Literal(start), Piece::Token(token)) => {
                    record[start] = token.start as u32
                }
                (Operand::Token(start, end), Piece::Token(token)) => {
                    record[start] = token.start as u32;
                    record[end] = token.end as u32;
                }
                _ => unreachable!("a piece is of its symbol's kind"),
            }
        }
        id as u32
    }

    /// The tree of `text` that has this root.
    pub fn finish(self, text: &str, root: u32) -> Tree<'_> {
        let Assembler { schema, mut words, counts } = self;
        link(schema, &mut words, root);
        Tree::new(Records::new(schema, text, words, counts, root))
    }
}
