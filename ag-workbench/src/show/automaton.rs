//! The item sets and the entries of an LR table, and the automaton for Graphviz.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use attrgram_syntax::bits::Bits;
use attrgram_syntax::lr::{Action, Item, Sym, Tables};

use crate::class::Class;
use crate::dot::escaped;
use crate::grammar::Grammar;

/// The items of a state, each with its lookaheads. LR(0) and SLR have none of their own.
pub fn items<'a>(
    grammar: &'a Grammar,
    tables: &Tables,
    class: Class,
    state: usize,
) -> Vec<(String, Vec<&'a str>)> {
    let has_lookaheads = !matches!(class, Class::Lr0 | Class::Slr);
    let item = |(item, lookaheads): (Item, &Bits)| {
        let is_own = item.rule == grammar.cfg.accept_rule() && grammar.augmentation.is_some();
        let shown = match is_own {
            true => {
                Item { rule: 0, ..item }.show(&grammar.cfg)
                    + &grammar.marker_after(grammar.cfg.start)
            }
            false => item.show(&grammar.cfg),
        };
        // Nothing follows an end marker.
        let is_marked = is_own && grammar.end_marker().is_some();
        (shown, grammar.terminals(lookaheads.iter().filter(|_| has_lookaheads && !is_marked)))
    };
    let mut items = Vec::from_iter(tables.automaton.items(state));
    items.sort_by_key(|(item, _)| item.rule != grammar.cfg.accept_rule());
    items.into_iter().map(item).collect()
}

/// For each state, its ACTION and GOTO entries by symbol, such as `s5`, `r2` or `3`. A conflict has several.
pub fn entries(grammar: &Grammar, tables: &Tables) -> Vec<BTreeMap<Sym, Vec<String>>> {
    let row = |(actions, gotos): (&Vec<Action>, &Vec<(usize, usize)>)| {
        let actions = actions.iter().enumerate().filter_map(|(terminal, action)| {
            let entry = match action {
                Action::Shift(state) => format!("s{state}"),
                Action::Reduce(rule) => format!("r{}", grammar.number(*rule)),
                Action::Accept => "acc".into(),
                Action::Error => return None,
            };
            Some((Sym::Terminal(terminal), vec![entry]))
        });
        actions
            .chain(gotos.iter().map(|&(nonterminal, state)| {
                (Sym::Nonterminal(nonterminal), vec![state.to_string()])
            }))
            .collect()
    };
    let mut rows: Vec<BTreeMap<_, _>> = tables.actions.iter().zip(&tables.gotos).map(row).collect();
    for conflict in &tables.conflicts {
        let cell = rows[conflict.state].entry(Sym::Terminal(conflict.terminal)).or_default();
        cell.extend(conflict.reductions.iter().map(|&rule| format!("r{}", grammar.number(rule))));
        cell.dedup();
    }
    rows.truncate(tables.state_count());
    rows
}

pub fn write_dot(
    grammar: &Grammar,
    tables: &Tables,
    class: Class,
    out: &mut dyn Write,
) -> io::Result<()> {
    let conflicted: HashSet<usize> =
        tables.conflicts.iter().map(|conflict| conflict.state).collect();
    writeln!(
        out,
        "digraph automaton {{\n  rankdir=LR;\n  node [shape=box, fontname=monospace];\n  edge [fontname=monospace];"
    )?;
    for state in 0..tables.state_count() {
        let line = |(item, lookaheads): (String, Vec<&str>)| match lookaheads.is_empty() {
            true => escaped(&item) + "\\l",
            false => escaped(&format!("{item},  {}", lookaheads.join(" "))) + "\\l",
        };
        let lines: String = items(grammar, tables, class, state).into_iter().map(line).collect();
        let (note, style) = if conflicted.contains(&state) {
            (" (conflict)", ", color=red, penwidth=2")
        } else {
            ("", "")
        };
        writeln!(out, "  {state} [label=\"I{state}{note}\\n{lines}\"{style}];")?;
        let transitions = tables.automaton.transitions(state);
        for (symbol, target) in transitions.filter(|&(_, target)| target < tables.state_count()) {
            writeln!(out, "  {state} -> {target} [label=\"{}\"];", escaped(grammar.name(symbol)))?;
        }
    }
    writeln!(out, "}}")
}
