//! The lexer and the parser, in the form that the engine takes.

use attrgram_format::tables::{self, Entry, LexerTable, ParserTable, Rule};

use super::layout::Layout;
use super::reductions;
use crate::front::Front;
use crate::lr::Action;
use crate::model::Grammar;

/// The tables for the engine's `Parser`, which make records of this layout.
pub fn pack(grammar: &Grammar, front: &Front, layout: &Layout) -> Vec<u8> {
    let Front { cfg, tables: lr, dfa, lexemes, terminals, .. } = front;
    let first_goto = cfg.end() + 1;
    let width = first_goto + cfg.nonterminals.len();
    let row = |state: usize| {
        let mut row = vec![Entry::Error; width];
        for (entry, action) in row.iter_mut().zip(&lr.actions[state]) {
            *entry = match *action {
                Action::Error => Entry::Error,
                Action::Shift(next) => Entry::State(next),
                Action::Accept => Entry::Accept,
                Action::Reduce(rule) => Entry::Reduce(rule),
            };
        }
        for &(nonterminal, next) in &lr.gotos[state] {
            row[first_goto + nonterminal] = Entry::State(next);
        }
        row
    };
    let mut rules = vec![];
    for (id, rule) in cfg.rules.iter().enumerate() {
        let records = reductions::records(grammar, front, layout, id);
        rules.push(Rule::new(rule.rhs.len(), first_goto + rule.lhs, records.into()));
    }
    let terminals: Vec<usize> = terminals.iter().map(|symbol| symbol.index()).collect();
    let lexer =
        LexerTable { lexemes, classes: &dfa.classes, next: &dfa.next, accepts: &dfa.accepts };
    let parser = ParserTable {
        terminals: &terminals,
        states: lr.actions.len(),
        width,
        row: &row,
        rules: &rules,
    };
    tables::pack(&lexer, &parser)
}
