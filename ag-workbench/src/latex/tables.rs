//! Grammars, sets, item sets and parse tables as `tabular`s.

use std::io;

use attrgram_syntax::ll;
use attrgram_syntax::lr::{Sets, Sym, Tables};

use super::cell::{COLUMNS, Cell, Line};
use super::symbols::{Symbols, plain};
use super::tabular::{Column, Table, check_cells, check_lines};
use crate::class::Class;
use crate::grammar::Grammar;
use crate::show::automaton;
use crate::show::conflicts::{self, Described};
use crate::show::tables::{self, SetRow};

/// The numbered productions, and nullable, FIRST and FOLLOW.
pub fn sets(grammar: &Grammar, sets: &Sets) -> io::Result<Vec<String>> {
    check_lines(grammar.cfg.rules.len())?;
    check_cells(sets.first.iter().chain(&sets.follow).map(|set| set.iter().count()).sum())?;
    let symbols = Symbols::of(grammar);
    let production =
        |id| vec![Cell::of(format!("({})", grammar.number(id))), symbols.set(&grammar.rule(id))];
    let productions = (0..grammar.cfg.rules.len()).map(production);
    let mut blocks = Table::new(&[('r', ""), ('l', "")], productions).abreast_blocks();

    let row = |SetRow { name, nullable, first, follow }| {
        vec![symbols.set(name), Cell::of(nullable), symbols.braced(&first), symbols.braced(&follow)]
    };
    let heads = [('l', ""), ('c', "nullable"), ('l', "FIRST"), ('l', "FOLLOW")];
    blocks.extend(Table::new(&heads, tables::set_rows(grammar, sets).map(row)).blocks());
    Ok(blocks)
}

/// Rows of a class, `yes` or `no`, and figures.
pub fn classes(rows: &[Vec<String>]) -> Vec<String> {
    let rows = rows.iter().map(|row| row.iter().map(|text| plain(text)).collect());
    Table::new(&[('l', "class"), ('l', ""), ('l', "")], rows).blocks()
}

/// The LL(1) table, with a production in each cell, and its conflicts.
pub fn ll(grammar: &Grammar, table: &ll::Table) -> io::Result<Vec<String>> {
    let symbols = Symbols::of(grammar);
    let terminals = 0..=grammar.cfg.end();
    check_cells(table.rows.len() * (grammar.cfg.end() + 1))?;
    let productions =
        Vec::from_iter((0..grammar.cfg.rules.len()).map(|id| symbols.set(&grammar.rule(id))));
    let entries = table.rows.iter().flat_map(|row| row.values().flatten());
    check_cells(entries.clone().count())?;
    check_lines(entries.map(|&id| productions[id].lines.len() - 1).sum())?;

    let cell = |rules: &Vec<usize>| {
        let cell = Cell::stack(rules.iter().map(|&id| productions[id].clone()));
        if rules.len() > 1 { cell.within(r"\fbox") } else { cell }
    };
    let mut grid =
        Table::new(&[('l', "")], []).titled(verdict(Class::Ll1, tables::ll_verdict(table)));
    grid.is_ruled = true;
    for terminal in terminals.clone() {
        let head = symbols.set(grammar.name(Sym::Terminal(terminal)));
        grid.columns.push(Column { align: 'c', head, group: "" });
    }
    for (name, row) in grammar.cfg.nonterminals.iter().zip(&table.rows) {
        let cells =
            terminals.clone().map(|terminal| row.get(&terminal).map(cell).unwrap_or_default());
        grid.rows.push([symbols.set(name)].into_iter().chain(cells).collect());
    }
    let described = conflicts::of_ll(grammar, table);
    Ok([grid.grid_blocks(), explained(&symbols, &described, table.conflicts().count())].concat())
}

/// The item sets, the ACTION and GOTO table, and its conflicts.
pub fn lr(grammar: &Grammar, lr: &Tables, class: Class) -> io::Result<Vec<String>> {
    let symbols = Symbols::of(grammar);
    let states = 0..lr.state_count();
    let columns = tables::lr_columns(grammar);
    check_cells(states.len() * columns.len())?;
    let items = || states.clone().flat_map(|state| lr.automaton.items(state));
    check_lines(items().count())?;
    if matches!(class, Class::Lalr | Class::Lr1) {
        // No line holds more lookaheads than this.
        check_lines(items().map(|(_, lookaheads)| lookaheads.iter().count() / COLUMNS).sum())?;
    }

    let item_set = |state| {
        let items = automaton::items(grammar, lr, class, state);
        let name = Cell::of(format!("$I_{{{state}}}$:"));
        vec![name, Cell::stack(items.iter().map(|item| symbols.item(item)))]
    };
    let mut item_sets = Table::new(&[('r', ""), ('l', "")], states.map(item_set));
    item_sets.is_spaced = true;

    let cell = |entries: &Vec<String>| match &entries[..] {
        [entry] => Cell::of(entry),
        _ => plain(&entries.join("/")).within(r"\textbf").within(r"\fbox"),
    };
    let mut grid = Table::new(&[('c', "state")], []).titled(verdict(class, tables::lr_verdict(lr)));
    for &symbol in &columns {
        let group = if matches!(symbol, Sym::Terminal(_)) { "ACTION" } else { "GOTO" };
        grid.columns.push(Column { align: 'c', head: symbols.set(grammar.name(symbol)), group });
    }
    for (state, row) in automaton::entries(grammar, lr).iter().enumerate() {
        let cells = columns.iter().map(|symbol| row.get(symbol).map(cell).unwrap_or_default());
        grid.rows.push([Cell::of(state)].into_iter().chain(cells).collect());
    }
    let described = conflicts::of_lr(grammar, lr, class);
    let conflicts = explained(&symbols, &described, lr.conflicts.len());
    Ok([item_sets.abreast_blocks(), grid.grid_blocks(), conflicts].concat())
}

/// A grammar whose rules are each a left side and its alternatives.
pub fn rules<'a>(
    terminals: impl Iterator<Item = &'a str>,
    nonterminals: &'a [String],
    rules: &[(String, Vec<String>)],
) -> Vec<String> {
    let symbols = Symbols::new(terminals, nonterminals);
    let row = |(left, alternatives): &(String, Vec<String>)| {
        let mut right = Cell::default();
        for (index, alternative) in alternatives.iter().enumerate() {
            if index > 0 {
                right.push(Line { tex: r"$\;\mid\;$".into(), width: 2 });
            }
            right.append(symbols.set(alternative));
        }
        vec![symbols.set(left), Cell::of(r"$\rightarrow$"), right]
    };
    Table::new(&[('r', ""), ('c', ""), ('l', "")], rules.iter().map(row)).blocks()
}

fn verdict(class: Class, words: Vec<String>) -> Cell {
    Cell::of(format!("{}: {}", class.title(), words.join(", ")))
}

fn explained(symbols: &Symbols, described: &[Described], count: usize) -> Vec<String> {
    if count == 0 {
        return Vec::new();
    }
    let row = |Described { title, choices, example, notes }: &Described| {
        let example = format!("example: {example}");
        let lines = choices.iter().chain([&example]).chain(notes);
        vec![symbols.set(title), Cell::stack(lines.map(|line| symbols.set(line)))]
    };
    let mut table =
        Table::new(&[('l', "conflict in"), ('l', "between")], described.iter().map(row));
    table.is_ruled = true;
    if count > described.len() {
        let rest = format!("and {} more", count - described.len());
        table.rows.push(vec![Cell::of(rest), Cell::default()]);
    }
    table.blocks()
}
