//! The records that a reduction adds to a tree, and where each of their words comes from.

use attrgram_format::record::{EMPTY, FIXED_WORDS};
use attrgram_format::schema::Operand;
use attrgram_format::tables::{Field, NewRecord};

use super::layout::Layout;
use crate::front::{Build, Reduction};
use crate::model::Grammar;

/// The records of one reduction, children first.
pub fn records(grammar: &Grammar, layout: &Layout, Reduction(build): &Reduction) -> Vec<NewRecord> {
    let mut plan = Planner { grammar, layout, records: vec![], words: 0, consumed: 0 };
    plan.add(build);
    plan.records
}

struct Planner<'a> {
    grammar: &'a Grammar,
    layout: &'a Layout,
    records: Vec<NewRecord>,
    words: usize,
    /// How many symbols of the right side have been placed.
    consumed: usize,
}

impl Planner<'_> {
    /// Plans what `build` makes, and gives the sources of its id, its start and its end.
    fn add(&mut self, build: &Build) -> [Field; 3] {
        let (production, operands) = match *build {
            Build::Absent => return [Field::Nothing; 3],
            Build::Stack(index) => {
                self.consumed = index + 1;
                let index = index as u32;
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
        let header = production.index() as u32 | if is_empty_group { EMPTY } else { 0 };
        let fields = words.split_off(FIXED_WORDS).into();
        self.records.push(NewRecord::new(
            header,
            self.layout.family[lhs],
            first..self.consumed,
            fields,
        ));
        self.words += record.size;
        [Field::Made((self.words - record.size) as u32), Field::Nothing, Field::Nothing]
    }
}
