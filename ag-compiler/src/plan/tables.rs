//! The lexer and the parser, in the form that the engine takes.

use attrgram_format::tables::{self, Entry, ParserTable, Rule, Title};

use super::layout::Layout;
use super::reductions;
use crate::front::Front;
use crate::lr::{Action, Sym};
use crate::model::{Grammar, SymbolId};

/// The tables for the engine's `Parser`, which make records of this layout.
pub fn pack(grammar: &Grammar, front: &Front, layout: &Layout) -> Vec<u8> {
    let Front { cfg, tables: lr, lexicon, terminals, .. } = front;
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
    let column = |&symbol: &Sym| match symbol {
        Sym::Terminal(terminal) => terminal,
        Sym::Nonterminal(nonterminal) => first_goto + nonterminal,
    };
    let mut rules = vec![];
    for (id, rule) in cfg.rules.iter().enumerate() {
        let records = reductions::records(grammar, front, layout, id);
        rules.push(Rule::new(
            rule.rhs.iter().map(column).collect(),
            first_goto + rule.lhs,
            records.into(),
        ));
    }
    let terminals: Vec<usize> = terminals.iter().map(|symbol| symbol.index()).collect();
    let parser = ParserTable {
        terminals: &terminals,
        titles: &titles(grammar, front, width),
        states: lr.actions.len(),
        width,
        row: &row,
        rules: &rules,
    };
    tables::pack(&lexicon.table(), &parser)
}

/// What syntax errors call each column. The end of input and the lists have no title.
fn titles(grammar: &Grammar, front: &Front, width: usize) -> Vec<Title> {
    let title = |id: SymbolId| {
        let symbol = &grammar.symbols[id];
        Title {
            description: grammar.lexis.descriptions.get(&id).cloned().unwrap_or_default(),
            nonterminal: if symbol.is_token() { String::new() } else { symbol.name.clone() },
        }
    };
    let mut titles = Vec::from_iter(front.terminals.iter().copied().map(title));
    titles.push(Title::default());
    let nonterminals = grammar.symbols.ids().filter(|&id| grammar.symbols[id].is_nonterminal());
    titles.extend(nonterminals.map(title));
    titles.resize(width, Title::default());
    titles
}
