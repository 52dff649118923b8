//! Packs the lexer and the parser into one byte string.
//!
//! A token for each entry would make macro expansion slow. The runtime's `parse::tables` describes
//! the format and unpacks it on first use.

use super::layout::Layout;
use super::plan::{self, Field, NewRecord};
use crate::front::{Front, Lexeme};
use crate::lr::Action;
use crate::model::Grammar;

/// The tables that the runtime's `Parser` takes, which make records of this layout.
pub fn pack(grammar: &Grammar, front: &Front, layout: &Layout) -> Vec<u8> {
    let mut out = Packer::default();
    out.lexer(front);
    out.parser(front);
    for reduction in &front.reductions {
        let records = plan::records(grammar, layout, reduction);
        out.number(records.len());
        records.iter().for_each(|record| out.record(record));
    }
    out.bytes
}

#[derive(Default)]
struct Packer {
    bytes: Vec<u8>,
}

impl Packer {
    fn number(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn numbers(&mut self, numbers: &[usize]) {
        numbers.iter().for_each(|&number| self.number(number));
    }

    fn text(&mut self, text: &str) {
        self.number(text.len());
        self.bytes.extend(text.bytes());
    }

    /// A row of a table, as runs of equal entries.
    fn row(&mut self, entries: &[usize]) {
        let mut start = 0;
        while start < entries.len() {
            let mut end = start + 1;
            while end < entries.len() && entries[end] == entries[start] {
                end += 1;
            }
            self.number(end - start);
            self.number(entries[start]);
            start = end;
        }
    }

    fn lexer(&mut self, Front { dfa, lexemes, .. }: &Front) {
        self.number(lexemes.len());
        for lexeme in lexemes {
            match lexeme {
                Lexeme::Skip => self.number(0),
                Lexeme::Nested { open, close } => {
                    self.number(1);
                    self.text(open);
                    self.text(close);
                }
                Lexeme::Token(terminal) => self.number(2 + terminal),
            }
        }
        self.number(dfa.classes.len());
        let mut previous = 0;
        for &(first, class) in &dfa.classes {
            self.numbers(&[(first - previous) as usize, class]);
            previous = first;
        }
        self.numbers(&[dfa.next.len(), 1 + dfa.class_count]);
        for (next, accept) in dfa.next.iter().zip(&dfa.accepts) {
            let mut row = vec![accept.map_or(0, |pattern| pattern + 1)];
            row.extend(next.iter().map(|state| state.unwrap_or(0)));
            self.row(&row);
        }
    }

    fn parser(&mut self, Front { cfg, tables, terminals, .. }: &Front) {
        self.number(terminals.len());
        self.numbers(terminals);
        let first_goto = cfg.end() + 1;
        let width = first_goto + cfg.nonterminals.len();
        self.numbers(&[tables.actions.len(), width]);
        for (actions, gotos) in tables.actions.iter().zip(&tables.gotos) {
            let mut row = vec![0; width];
            for (entry, action) in row.iter_mut().zip(actions) {
                *entry = match *action {
                    Action::Error => 0,
                    Action::Shift(state) => 2 * state,
                    Action::Accept => 1,
                    Action::Reduce(rule) => 3 + 2 * rule,
                };
            }
            for &(nonterminal, state) in gotos {
                row[first_goto + nonterminal] = 2 * state;
            }
            self.row(&row);
        }
        self.number(cfg.rules.len());
        for rule in &cfg.rules {
            self.numbers(&[rule.rhs.len(), first_goto + rule.lhs]);
        }
    }

    fn record(&mut self, record: &NewRecord) {
        let NewRecord { header, family, covers, fields } = record;
        self.numbers(&[*header, *family, covers.start, covers.end, fields.len()]);
        for field in fields {
            self.numbers(&match *field {
                Field::Node(index) => [0, index],
                Field::Start(index) => [1, index],
                Field::End(index) => [2, index],
                Field::Made(offset) => [3, offset],
                Field::Nothing => [4, 0],
            });
        }
    }
}
