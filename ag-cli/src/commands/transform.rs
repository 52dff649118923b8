//! `agc transform`.

use attrgram_workbench::{Failure, Status, transform};

use crate::files::Files;
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "With neither option, it does both.")]
pub struct Arguments {
    /// A file of plain BNF, a standard spec's name, FILE.rs, or FILE.rs:MODULE
    grammar: String,

    /// Remove direct and indirect left recursion
    #[arg(long)]
    left_recursion: bool,

    /// Factor out common prefixes
    #[arg(long)]
    left_factor: bool,
}

pub fn run(arguments: Arguments, host: &Files) -> Result<Status, Failure> {
    let Arguments { grammar, left_recursion, left_factor } = arguments;
    let options = transform::Options {
        left_recursion: left_recursion || !left_factor,
        left_factor: left_factor || !left_recursion,
    };
    let grammar = host.grammar(&grammar)?;
    terminal::stream(|out| transform::run(&grammar, options, out))
}
