//! What each word of a linked record is.

use crate::schema::{Operand, Production, Schema};
use crate::tree::record::{END, OWNER, PARENT, RANK, SITE, START};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Word {
    Rank,
    /// An end of the node or of a token.
    Offset,
    Parent,
    Site,
    Owner,
    /// A nonterminal.
    Child,
    /// A list or an option.
    Group,
    /// The list before an element.
    Earlier,
    /// The header, or the token that a choice matched.
    Other,
}

/// By production.
pub(super) struct Layouts(Vec<Box<[Word]>>);

impl Layouts {
    pub fn new(schema: &Schema) -> Layouts {
        Layouts(schema.productions.iter().map(|own| layout(schema, own)).collect())
    }

    #[inline]
    pub fn of(&self, header: u32) -> &[Word] {
        &self.0[usize::from(header as u16)]
    }
}

fn layout(schema: &Schema, production: &Production) -> Box<[Word]> {
    let is_group = |symbol: usize| schema.symbols[symbol].kind.is_group();
    let mut words = vec![Word::Other; production.size];
    words[RANK] = Word::Rank;
    words[START] = Word::Offset;
    words[END] = Word::Offset;
    words[PARENT] = Word::Parent;
    words[SITE] = Word::Site;
    if is_group(production.lhs) {
        words[OWNER] = Word::Owner;
    }
    for child in production.children {
        match child.operand {
            Operand::Node(offset) if !is_group(child.symbol) => words[offset] = Word::Child,
            Operand::Node(offset) if child.symbol == production.lhs => {
                words[offset] = Word::Earlier
            }
            Operand::Node(offset) => words[offset] = Word::Group,
            Operand::Literal(start) => words[start] = Word::Offset,
            Operand::Token(start, end) => (words[start], words[end]) = (Word::Offset, Word::Offset),
            Operand::Same | Operand::Computed(_) => {}
        }
    }
    words.into()
}
