//! `agc table`.

use std::io::{self, BufWriter, Write};

use attrgram_inspect::Status;
use serde_json::Value;

use crate::failure::Failure;
use crate::workbench::grammar::Grammar;
use crate::workbench::show::{automaton, columns, json, tables};
use crate::workbench::{Class, ll};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file of plain BNF, a standard spec's name, FILE.rs, or FILE.rs:MODULE
    grammar: String,

    /// The table to build; without it, say which classes the grammar is in
    #[arg(long, value_enum)]
    method: Option<Class>,

    /// How to print it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Sets, states, table and conflicts
    Text,
    /// The same, for programs
    Json,
    /// The LR automaton, for Graphviz: pipe it to `dot -Tsvg`
    Dot,
}

pub fn run(Arguments { grammar, method, format }: Arguments) -> Result<Status, Failure> {
    if format == Format::Dot && matches!(method, None | Some(Class::Ll1)) {
        return Err(Failure::bad_call(
            "`--format dot` draws an LR automaton\nadd `--method slr`, `lalr` or `lr1`".into(),
        ));
    }
    let grammar = &Grammar::load(&grammar)?;
    let table = ll::Table::new(&grammar.cfg);
    let out = &mut BufWriter::new(io::stdout().lock());
    let lr = method.and_then(|class| class.lr_tables(&grammar.cfg)).transpose()?;
    let written = match (format, method, &lr) {
        (Format::Dot, Some(class), Some(lr)) => automaton::write_dot(grammar, lr, class, out),
        (Format::Json, ..) => {
            let mut object = json::sets(grammar, &table.sets);
            object.insert("method".into(), method.map(Class::flag).into());
            object.extend(match (method, &lr) {
                (Some(class), Some(lr)) => json::lr(grammar, lr, class),
                (Some(_), None) => json::ll(grammar, &table),
                (None, _) => class_counts(grammar, &table),
            });
            writeln!(out, "{:#}", Value::from(object))
        }
        _ => tables::write_sets(grammar, &table.sets, out).and_then(|()| match (method, &lr) {
            (Some(class), Some(lr)) => tables::write_lr(grammar, lr, class, out),
            (Some(_), None) => tables::write_ll(grammar, &table, out),
            (None, _) => write_classes(grammar, &table, out),
        }),
    };
    Ok(Status::Fine.after_writing(written.and_then(|()| out.flush()), &mut io::stderr()))
}

fn class_counts(grammar: &Grammar, table: &ll::Table) -> json::Object {
    let counts = |class: Class| match class.lr_tables(&grammar.cfg) {
        None => json::ll_counts(table).into(),
        Some(tables) => tables.map_or(Value::Null, |tables| json::lr_counts(&tables).into()),
    };
    Class::ALL.into_iter().map(|class| (class.flag().into(), counts(class))).collect()
}

fn write_classes(grammar: &Grammar, table: &ll::Table, out: &mut dyn Write) -> io::Result<()> {
    let row = |class: Class| {
        let verdict = match class.lr_tables(&grammar.cfg) {
            None => tables::ll_verdict(table),
            Some(Ok(lr)) => tables::lr_verdict(&lr),
            Some(Err(failure)) => vec!["unknown".into(), failure.message],
        };
        vec![class.title().into(), verdict[0].clone(), verdict[1..].join(", ")]
    };
    writeln!(out, "\nclasses:")?;
    columns(&Class::ALL.map(row), &[], out)
}
