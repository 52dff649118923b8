//! The records that a reduction adds to a tree, and where each of their words comes from.

use attrgram_format::record::{EMPTY, FIXED_WORDS, member_word};
use attrgram_format::schema::Operand;
use attrgram_format::tables::{Field, NewRecord};

use super::layout::Layout;
use crate::front::{Build, Front, Reduction};
use crate::lr::Sym;
use crate::model::Grammar;

/// The records that reducing a rule makes, children first.
pub fn records(grammar: &Grammar, front: &Front, layout: &Layout, rule: usize) -> Vec<NewRecord> {
    let Reduction(build) = &front.reductions[rule];
    let mut plan = Planner { grammar, front, layout, rule, records: vec![], words: 0, consumed: 0 };
    plan.add(build);
    plan.records
}

struct Planner<'a> {
    grammar: &'a Grammar,
    front: &'a Front,
    layout: &'a Layout,
    rule: usize,
    records: Vec<NewRecord>,
    words: usize,
    /// How many symbols of the right side have been placed.
    consumed: usize,
}

impl Planner<'_> {
    /// The token that this rule has for a choice.
    fn member(&self, build: &Build) -> Field {
        let Build::Stack(index) = *build else { return Field::Nothing };
        match self.front.cfg.rules[self.rule].rhs[index] {
            Sym::Terminal(terminal) => Field::Member(self.front.terminals[terminal].index() as u32),
            Sym::Nonterminal(_) => Field::Nothing,
        }
    }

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
        let children = &self.grammar.productions[production].occurrences[1..];
        for ((operand, build), child) in record.operands.iter().zip(operands).zip(children) {
            let [node, start, end] = self.add(build);
            match *operand {
                Operand::Node(offset) => words[offset] = node,
                Operand::Literal(offset) => words[offset] = start,
                Operand::Token(from, to) => {
                    (words[from], words[to]) = (start, end);
                    if self.grammar.symbols[child.symbol].is_choice() {
                        words[member_word(to)] = self.member(build);
                    }
                }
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
