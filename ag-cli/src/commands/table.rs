//! `agc table`.

use attrgram_workbench::{Class, Failure, Status, table};

use crate::files::Files;
use crate::syntax::SyntaxOption;
use crate::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file of BNF, yacc or EBNF, a standard spec's name, FILE.rs, or FILE.rs:MODULE
    grammar: String,

    #[command(flatten)]
    syntax: SyntaxOption,

    /// The table to build; without it, say which classes the grammar is in
    #[arg(long, value_enum)]
    method: Option<Method>,

    /// How to print it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Sets, states, table and conflicts
    Text,
    /// The same, for programs
    Json,
    /// The LR automaton, for Graphviz: pipe it to `dot -Tsvg`
    Dot,
    /// The LR automaton, as a picture
    Svg,
    /// The same picture, for LaTeX
    Tikz,
    /// Sets, states, table and conflicts, for LaTeX
    Latex,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Top-down, with one token of lookahead
    Ll1,
    /// LR(0), with no lookahead
    Lr0,
    /// Simple LR(1)
    #[value(alias = "slr1")]
    Slr,
    /// LALR(1)
    #[value(alias = "lalr1")]
    Lalr,
    /// Canonical LR(1), also called `clr`
    #[value(aliases = ["clr", "clr1"])]
    Lr1,
}

pub fn run(
    Arguments { grammar, syntax, method, format }: Arguments,
    host: &Files,
) -> Result<Status, Failure> {
    let options = table::Options {
        method: method.map(|method| match method {
            Method::Ll1 => Class::Ll1,
            Method::Lr0 => Class::Lr0,
            Method::Slr => Class::Slr,
            Method::Lalr => Class::Lalr,
            Method::Lr1 => Class::Lr1,
        }),
        format: match format {
            Format::Text => table::Format::Text,
            Format::Json => table::Format::Json,
            Format::Dot => table::Format::Dot,
            Format::Svg => table::Format::Svg,
            Format::Tikz => table::Format::Tikz,
            Format::Latex => table::Format::Latex,
        },
    };
    options.check()?;
    let grammar = host.grammar(&grammar, syntax.chosen())?;
    terminal::stream(|out| table::run(&grammar, options, out))
}
