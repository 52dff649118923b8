//! Sets and parse tables as text.

use std::io::{self, Write};

use attrgram_syntax::ll;
use attrgram_syntax::lr::{Sets, Sym, Tables};

use super::conflicts::{self, Described};
use super::{automaton, columns, plural};
use crate::class::{Class, count_conflicts};
use crate::grammar::Grammar;

/// A table with more cells than this is written as a list of its entries.
const MAX_GRID: usize = 100_000;

/// The numbered productions, and nullable, FIRST and FOLLOW.
pub fn write_sets(grammar: &Grammar, sets: &Sets, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "productions:")?;
    let rules = (0..grammar.cfg.rules.len())
        .map(|id| vec![format!("{}.", grammar.number(id)), grammar.rule(id)]);
    columns(&Vec::from_iter(rules), &[0], out)?;
    writeln!(out, "\nsets:")?;
    let mut rows = vec![["", "nullable", "FIRST", "FOLLOW"].map(String::from).to_vec()];
    for SetRow { name, nullable, first, follow } in set_rows(grammar, sets) {
        rows.push(vec![name.into(), nullable.into(), first.join(" "), follow.join(" ")]);
    }
    columns(&rows, &[], out)
}

/// The sets of one nonterminal.
pub struct SetRow<'a> {
    pub name: &'a str,
    /// `yes` or `no`.
    pub nullable: &'static str,
    pub first: Vec<&'a str>,
    pub follow: Vec<&'a str>,
}

pub fn set_rows<'a>(grammar: &'a Grammar, sets: &Sets) -> impl Iterator<Item = SetRow<'a>> {
    grammar.cfg.nonterminals.iter().enumerate().map(|(id, name)| {
        let is_nullable = sets.nullable.contains(id);
        let mut first = grammar.terminals(sets.first[id].iter());
        first.extend(is_nullable.then_some("ε"));
        let follow = grammar.terminals(sets.follow[id].iter());
        let nullable = if is_nullable { "yes" } else { "no" };
        SetRow { name, nullable, first, follow }
    })
}

/// The symbols that head the ACTION and GOTO table.
pub fn lr_columns(grammar: &Grammar) -> Vec<Sym> {
    // No state has a transition on the `S'` of an augmented grammar.
    let first = usize::from(grammar.augmentation.is_some());
    let nonterminals = (first..grammar.cfg.nonterminals.len()).map(Sym::Nonterminal);
    (0..=grammar.cfg.end()).map(Sym::Terminal).chain(nonterminals).collect()
}

/// A row's title, and its entries in the order of their symbols.
type Row = (String, Vec<(Sym, String)>);

fn write_grid(
    grammar: &Grammar,
    symbols: &[Sym],
    rows: Vec<Row>,
    out: &mut dyn Write,
) -> io::Result<()> {
    if rows.len() * symbols.len() > MAX_GRID {
        return rows.into_iter().try_for_each(|(title, entries)| {
            let entries =
                entries.iter().map(|(symbol, entry)| format!("{} {entry}", grammar.name(*symbol)));
            writeln!(out, "  {title}:  {}", Vec::from_iter(entries).join(",  "))
        });
    }
    let first_nonterminal = symbols.iter().find(|symbol| matches!(symbol, Sym::Nonterminal(_)));
    let line = |title: String, cell: &mut dyn FnMut(Sym) -> String| {
        let mut cells = vec![title];
        for &symbol in symbols {
            if symbol == Sym::Terminal(0) || Some(&symbol) == first_nonterminal {
                cells.push("│".into());
            }
            cells.push(cell(symbol));
        }
        cells
    };
    let mut lines = vec![line(String::new(), &mut |symbol| grammar.name(symbol).into())];
    for (title, entries) in rows {
        let mut entries = entries.into_iter().peekable();
        lines.push(line(title, &mut |symbol| {
            entries.next_if(|entry| entry.0 == symbol).map(|entry| entry.1).unwrap_or_default()
        }));
    }
    columns(&lines, &[], out)
}

pub fn write_ll(grammar: &Grammar, table: &ll::Table, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\nLL(1) table, with the production to expand by:")?;
    let rows = grammar.cfg.nonterminals.iter().zip(&table.rows).map(|(name, row)| {
        let cell = |rules: &[usize]| {
            Vec::from_iter(rules.iter().map(|&rule| grammar.number(rule).to_string())).join("/")
        };
        (
            name.clone(),
            row.iter().map(|(&terminal, rules)| (Sym::Terminal(terminal), cell(rules))).collect(),
        )
    });
    write_grid(
        grammar,
        &Vec::from_iter((0..=grammar.cfg.end()).map(Sym::Terminal)),
        rows.collect(),
        out,
    )?;
    write_conflicts(&conflicts::of_ll(grammar, table), table.conflicts().count(), out)?;
    writeln!(out, "\nLL(1): {}", ll_verdict(table).join(", "))
}

pub fn write_lr(
    grammar: &Grammar,
    tables: &Tables,
    class: Class,
    out: &mut dyn Write,
) -> io::Result<()> {
    for state in 0..tables.state_count() {
        writeln!(out, "\nstate {state}:")?;
        let row = |(item, lookaheads): (String, Vec<&str>)| match lookaheads.is_empty() {
            true => vec![item],
            false => vec![item, format!("on {}", lookaheads.join(" "))],
        };
        columns(
            &Vec::from_iter(automaton::items(grammar, tables, class, state).into_iter().map(row)),
            &[],
            out,
        )?;
    }
    writeln!(out, "\nACTION and GOTO:")?;
    let rows = automaton::entries(grammar, tables).into_iter().enumerate().map(|(state, row)| {
        (
            state.to_string(),
            row.into_iter().map(|(symbol, entries)| (symbol, entries.join("/"))).collect(),
        )
    });
    write_grid(grammar, &lr_columns(grammar), rows.collect(), out)?;
    write_conflicts(&conflicts::of_lr(grammar, tables, class), tables.conflicts.len(), out)?;
    writeln!(out, "\n{}: {}", class.title(), lr_verdict(tables).join(", "))
}

fn write_conflicts(described: &[Described], count: usize, out: &mut dyn Write) -> io::Result<()> {
    for Described { title, choices, example, notes } in described {
        writeln!(out, "\nconflict in {title}")?;
        choices.iter().try_for_each(|choice| writeln!(out, "  {choice}"))?;
        writeln!(out, "  example: {example}")?;
        notes.iter().try_for_each(|note| writeln!(out, "    {note}"))?;
    }
    if count > described.len() {
        writeln!(out, "\nand {} more", count - described.len())?;
    }
    Ok(())
}

/// `yes` or `no`, and then the figures.
pub fn ll_verdict(table: &ll::Table) -> Vec<String> {
    match table.conflicts().count() {
        0 => vec!["yes".into()],
        count => vec!["no".into(), plural(count, "conflict")],
    }
}

pub fn lr_verdict(tables: &Tables) -> Vec<String> {
    let (shift_reduce, reduce_reduce) = count_conflicts(tables);
    let mut words = vec![
        if tables.conflicts.is_empty() { "yes" } else { "no" }.into(),
        plural(tables.state_count(), "state"),
    ];
    words.extend((shift_reduce > 0).then(|| plural(shift_reduce, "shift/reduce conflict")));
    words.extend((reduce_reduce > 0).then(|| plural(reduce_reduce, "reduce/reduce conflict")));
    words.extend((!tables.deciding_rules.is_empty()).then(|| "with precedence applied".into()));
    words
}
