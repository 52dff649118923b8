//! Yacc and Bison files: their rules and precedence, without the code around them.
//!
//! `words` cuts the text, stepping over `code`. `file` gathers the declarations and the rules, and
//! `resolve` numbers the symbols as Bison would.

mod code;
mod file;
mod literal;
mod resolve;
mod terminals;
#[cfg(test)]
mod tests;
mod words;

use attrgram_engine::__private::locate;
use attrgram_engine::Diagnostic;

use crate::bnf::Faults;
use crate::grammar::Grammar;

/// The grammar, unless one of the diagnostics is an error.
pub fn read(text: &str) -> (Option<Grammar>, Vec<Diagnostic>) {
    let mut faults = Faults::default();
    let file = words::words(text).and_then(|words| file::read(&words, &mut faults));
    let grammar = match file {
        Ok(file) => resolve::grammar(&file, &mut faults),
        Err((span, message)) => {
            faults.error(span, message);
            None
        }
    };
    (grammar, locate(text, faults.0))
}
