//! `agc transform`.

use attrgram_workbench::{Failure, Status, transform};

use crate::files::Files;
use crate::syntax::SyntaxOption;
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "With neither option, it does both.")]
pub struct Arguments {
    /// A file of BNF, yacc or EBNF, a standard spec's name, FILE.rs, or FILE.rs:MODULE
    grammar: String,

    #[command(flatten)]
    syntax: SyntaxOption,

    /// Remove direct and indirect left recursion
    #[arg(long)]
    left_recursion: bool,

    /// Factor out common prefixes
    #[arg(long)]
    left_factor: bool,

    /// How to print the grammar
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Plain BNF
    Text,
    /// A table for LaTeX
    Latex,
}

pub fn run(arguments: Arguments, host: &Files) -> Result<Status, Failure> {
    let Arguments { grammar, syntax, left_recursion, left_factor, format } = arguments;
    let options = transform::Options {
        left_recursion: left_recursion || !left_factor,
        left_factor: left_factor || !left_recursion,
    };
    let grammar = host.grammar(&grammar, syntax.chosen())?;
    terminal::stream(|out| match format {
        Format::Text => transform::run(&grammar, options, out),
        Format::Latex => transform::run_latex(&grammar, options, out),
    })
}
