//! Sets and parse tables as JSON.

use attrgram_syntax::ll;
use attrgram_syntax::lr::{Sets, Sym, Tables};
use serde_json::{Map, Value, json};

use super::automaton;
use super::conflicts::{self, Described};
use crate::class::{Class, count_conflicts};
use crate::grammar::Grammar;

pub type Object = Map<String, Value>;

fn object<const N: usize>(entries: [(&str, Value); N]) -> Object {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

fn by_nonterminal(grammar: &Grammar, value: impl Fn(usize) -> Value) -> Value {
    grammar
        .cfg
        .nonterminals
        .iter()
        .enumerate()
        .map(|(id, name)| (name.clone(), value(id)))
        .collect()
}

pub fn sets(grammar: &Grammar, sets: &Sets) -> Object {
    let cfg = &grammar.cfg;
    object([
        ("start", json!(cfg.nonterminals[cfg.start])),
        ("productions", (0..cfg.rules.len()).map(|id| grammar.rule(id)).collect()),
        ("first_production", json!(grammar.number(0))),
        ("augmented", json!(grammar.augmentation.is_some())),
        ("nullable", sets.nullable.iter().map(|id| &*cfg.nonterminals[id]).collect()),
        ("first", by_nonterminal(grammar, |id| json!(grammar.terminals(sets.first[id].iter())))),
        ("follow", by_nonterminal(grammar, |id| json!(grammar.terminals(sets.follow[id].iter())))),
    ])
}

pub fn ll_counts(table: &ll::Table) -> Object {
    object([("conflicts", json!(table.conflicts().count()))])
}

pub fn lr_counts(tables: &Tables) -> Object {
    let (shift_reduce, reduce_reduce) = count_conflicts(tables);
    object([
        ("states", json!(tables.state_count())),
        ("conflicts", json!(shift_reduce + reduce_reduce)),
        ("shift_reduce", json!(shift_reduce)),
        ("reduce_reduce", json!(reduce_reduce)),
        ("conflict_states", json!(tables.conflicts.chunk_by(|a, b| a.state == b.state).count())),
    ])
}

fn examples(described: Vec<Described>) -> Value {
    let one = |Described { title, choices, example, notes }| json!({ "where": title, "choices": choices, "example": example, "notes": notes });
    described.into_iter().map(one).collect()
}

pub fn ll(grammar: &Grammar, table: &ll::Table) -> Object {
    let row = |id: usize| {
        let cell = |(&terminal, rules): (&usize, &Vec<usize>)| {
            (
                grammar.name(Sym::Terminal(terminal)),
                Value::from_iter(rules.iter().map(|&rule| grammar.number(rule))),
            )
        };
        table.rows[id].iter().map(cell).collect()
    };
    let details = object([
        ("table", by_nonterminal(grammar, row)),
        ("examples", examples(conflicts::of_ll(grammar, table))),
    ]);
    ll_counts(table).into_iter().chain(details).collect()
}

pub fn lr(grammar: &Grammar, tables: &Tables, class: Class) -> Object {
    let items = (0..tables.state_count()).map(|state| {
        let items = automaton::items(grammar, tables, class, state).into_iter();
        Value::from_iter(
            items.map(|(item, lookaheads)| json!({ "item": item, "lookaheads": lookaheads })),
        )
    });
    let rows = automaton::entries(grammar, tables).into_iter().map(|row| {
        Value::from_iter(row.into_iter().map(|(symbol, entries)| (grammar.name(symbol), entries)))
    });
    let details = object([
        ("items", items.collect()),
        ("table", rows.collect()),
        ("examples", examples(conflicts::of_lr(grammar, tables, class))),
    ]);
    lr_counts(tables).into_iter().chain(details).collect()
}
