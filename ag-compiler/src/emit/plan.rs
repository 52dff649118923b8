//! The records that a reduction adds to a tree, and where each of their words comes from.

use super::layout::{Layout, Operand};
use crate::front::{Build, Reduction};
use crate::model::Grammar;

/// The words with which every record begins: header, rank, start and end.
const FIXED_WORDS: usize = 4;
/// The header flag of a group's empty production.
const EMPTY: usize = 1 << 16;

/// Where a word of a new record comes from. An index is one into the rule's right side.
#[derive(Clone, Copy)]
pub enum Field {
    Node(usize),
    Start(usize),
    End(usize),
    /// The id of the record that starts this many words into those of the same reduction.
    Made(usize),
    Nothing,
}

pub struct NewRecord {
    pub header: usize,
    pub family: usize,
    /// The symbols of the right side that are under it.
    pub covers: std::ops::Range<usize>,
    /// Its words after the fixed ones.
    pub fields: Vec<Field>,
}

impl NewRecord {
    pub fn size(&self) -> usize {
        FIXED_WORDS + self.fields.len()
    }
}

/// The records of one reduction, children first.
pub fn records(grammar: &Grammar, layout: &Layout, Reduction(build): &Reduction) -> Vec<NewRecord> {
    let mut plan = Plan { grammar, layout, records: vec![], words: 0, consumed: 0 };
    plan.add(build);
    plan.records
}

struct Plan<'a> {
    grammar: &'a Grammar,
    layout: &'a Layout,
    records: Vec<NewRecord>,
    words: usize,
    /// How many symbols of the right side have been placed.
    consumed: usize,
}

impl Plan<'_> {
    /// Plans what `build` makes, and gives the sources of its id, its start and its end.
    fn add(&mut self, build: &Build) -> [Field; 3] {
        let (production, operands) = match *build {
            Build::Absent => return [Field::Nothing; 3],
            Build::Stack(index) => {
                self.consumed = index + 1;
                return [Field::Node(index), Field::Start(index), Field::End(index)];
            }
            Build::Make { production, ref operands } => (production, operands),
        };
        let record = &self.layout.records[production];
        if !record.elided.is_empty() {
            return [Field::Nothing; 3];
        }
        let first = self.consumed;
        let mut words = vec![Field::Nothing; record.size];
        for (operand, build) in record.operands.iter().zip(operands) {
            let [node, start, end] = self.add(build);
            match *operand {
                Operand::Node(offset) => words[offset] = node,
                Operand::Literal(offset) => words[offset] = start,
                Operand::Token(from, to) => (words[from], words[to]) = (start, end),
                Operand::Same | Operand::Computed(_) => {}
            }
        }
        let lhs = self.grammar.productions[production].lhs();
        let symbol = &self.grammar.symbols[lhs];
        let is_empty_group = symbol.group().is_some() && symbol.productions[0] == production;
        self.records.push(NewRecord {
            header: if is_empty_group { production | EMPTY } else { production },
            family: self.layout.family[lhs],
            covers: first..self.consumed,
            fields: words.split_off(FIXED_WORDS),
        });
        self.words += record.size;
        [Field::Made(self.words - record.size), Field::Nothing, Field::Nothing]
    }
}
