//! `agc transform`.

use std::io::{self, Write};

use attrgram_inspect::Status;

use crate::failure::Failure;
use crate::workbench::grammar::Grammar;
use crate::workbench::transform::Draft;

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

pub fn run(
    Arguments { grammar, left_recursion, left_factor }: Arguments,
) -> Result<Status, Failure> {
    let grammar = Grammar::load(&grammar)?;
    let mut draft = Draft::new(&grammar)?;
    let mut notes = String::new();
    if !grammar.cfg.precedence.assoc.is_empty() {
        notes += "// Plain BNF has no precedence lines, so those of the spec are left out.\n";
    }
    if (left_recursion || !left_factor) && draft.remove_left_recursion()? {
        notes += "// Empty rules or cycles hid some left recursion, so they were removed first.\n";
    }
    if left_factor || !left_recursion {
        draft.left_factor()?;
    }
    let written = io::stdout().write_all(format!("{notes}{draft}").as_bytes());
    Ok(Status::Fine.after_writing(written, &mut io::stderr()))
}
