//! `transform`: a grammar without its left recursion and common prefixes, as plain BNF.

use std::io::Write;

use crate::draft::Draft;
use crate::failure::{Failure, Outcome};
use crate::grammar::Grammar;

/// The transformations to make.
#[derive(Clone, Copy)]
pub struct Options {
    /// Remove direct and indirect left recursion.
    pub left_recursion: bool,
    /// Factor out common prefixes.
    pub left_factor: bool,
}

/// Writes the transformed grammar.
pub fn run(grammar: &Grammar, options: Options, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let mut draft = Draft::new(grammar)?;
    let mut notes = String::new();
    if !grammar.cfg.precedence.assoc.is_empty() {
        notes += "// Plain BNF has no precedence lines, so those of the spec are left out.\n";
    }
    if options.left_recursion && draft.remove_left_recursion()? {
        notes += "// Empty rules or cycles hid some left recursion, so they were removed first.\n";
    }
    if options.left_factor {
        draft.left_factor()?;
    }
    Ok(Outcome::fine(write!(out, "{notes}{draft}")))
}
