//! `table`: a grammar's FIRST and FOLLOW sets, and its LL or LR table with any conflicts.

use std::io::{self, Write};

use serde_json::Value;

use attrgram_engine::__private::internals::Svg;
use attrgram_engine::__private::write_tikz;
use attrgram_syntax::ll;

use crate::class::Class;
use crate::failure::{Failure, Outcome};
use crate::grammar::{Grammar, Origin};
use crate::latex;
use crate::show::{automaton, columns, diagram, json, tables};

/// What to print.
#[derive(Clone, Copy)]
pub struct Options {
    /// The table to build. Without one, the result says which classes the grammar is in.
    pub method: Option<Class>,
    /// How to print it.
    pub format: Format,
}

/// How to print a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Sets, states, table and conflicts.
    Text,
    /// The same, for programs.
    Json,
    /// The LR automaton, for Graphviz.
    Dot,
    /// The LR automaton, as a picture.
    Svg,
    /// The same picture, for LaTeX.
    Tikz,
    /// What `Text` has, for LaTeX.
    Latex,
}

impl Options {
    /// Refuses options that no grammar could meet.
    pub fn check(self) -> Result<(), Failure> {
        let format = match self.format {
            Format::Dot => "dot",
            Format::Svg => "svg",
            Format::Tikz => "tikz",
            Format::Text | Format::Json | Format::Latex => return Ok(()),
        };
        if matches!(self.method, None | Some(Class::Ll1)) {
            let tables = if format == "tikz" { "; for tables, use `--format latex`" } else { "" };
            return Err(Failure::bad_call(format!(
                "`--format {format}` draws an LR automaton\nadd `--method lr0`, `slr`, `lalr` or `lr1`{tables}"
            )));
        }
        Ok(())
    }
}

/// Writes the sets, and then the table or the classes.
pub fn run(grammar: &Grammar, options: Options, out: &mut dyn Write) -> Result<Outcome, Failure> {
    options.check()?;
    let Options { method, format } = options;
    let table = ll::Table::new(&grammar.cfg);
    let sets = grammar.as_written(&table.sets);
    let lr = method.and_then(|class| class.lr_tables(&grammar.lr_cfg())).transpose()?;
    let written = match (format, method, &lr) {
        (Format::Dot, Some(class), Some(lr)) => automaton::write_dot(grammar, lr, class, out),
        (Format::Svg, Some(class), Some(lr)) => {
            write!(out, "{}", Svg(&diagram::draw(grammar, lr, class)?))
        }
        (Format::Tikz, Some(class), Some(lr)) => {
            write_tikz(&diagram::draw(grammar, lr, class)?, &mut *out)
        }
        (Format::Latex, ..) => latex::tables::sets(grammar, &sets).and_then(|mut blocks| {
            blocks.extend(match (method, &lr) {
                (Some(class), Some(lr)) => latex::tables::lr(grammar, lr, class)?,
                (Some(_), None) => latex::tables::ll(grammar, &table)?,
                (None, _) => latex::tables::classes(&class_rows(grammar, &table)),
            });
            latex::write_file(&blocks, out)
        }),
        (Format::Json, ..) => {
            let mut object = json::sets(grammar, &sets);
            object.insert("method".into(), method.map(Class::flag).into());
            object.extend(match (method, &lr) {
                (Some(class), Some(lr)) => json::lr(grammar, lr, class),
                (Some(_), None) => json::ll(grammar, &table),
                (None, _) => class_counts(grammar, &table),
            });
            writeln!(out, "{:#}", Value::from(object))
        }
        _ => tables::write_sets(grammar, &sets, out).and_then(|()| match (method, &lr) {
            (Some(class), Some(lr)) => tables::write_lr(grammar, lr, class, out),
            (Some(_), None) => tables::write_ll(grammar, &table, out),
            (None, _) => write_classes(grammar, &table, out),
        }),
    };
    let has_states = format == Format::Text && method != Some(Class::Ll1);
    if has_states && matches!(grammar.origin, Origin::Yacc { .. }) {
        let note = "Bison counts one state more, in which it has shifted `$end`.";
        return Ok(Outcome::fine(written.and_then(|()| writeln!(out, "{note}"))));
    }
    Ok(Outcome::fine(written))
}

fn class_counts(grammar: &Grammar, table: &ll::Table) -> json::Object {
    let counts = |class: Class| match class.lr_tables(&grammar.lr_cfg()) {
        None => json::ll_counts(table).into(),
        Some(tables) => tables.map_or(Value::Null, |tables| json::lr_counts(&tables).into()),
    };
    Class::ALL.into_iter().map(|class| (class.flag().into(), counts(class))).collect()
}

fn write_classes(grammar: &Grammar, table: &ll::Table, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\nclasses:")?;
    columns(&class_rows(grammar, table), &[], out)
}

fn class_rows(grammar: &Grammar, table: &ll::Table) -> [Vec<String>; 5] {
    let row = |class: Class| {
        let verdict = match class.lr_tables(&grammar.lr_cfg()) {
            None => tables::ll_verdict(table),
            Some(Ok(lr)) => tables::lr_verdict(&lr),
            Some(Err(failure)) => vec!["unknown".into(), failure.message],
        };
        vec![class.title().into(), verdict[0].clone(), verdict[1..].join(", ")]
    };
    Class::ALL.map(row)
}
