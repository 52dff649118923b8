//! EBNF, in the styles of the W3C, of ISO 14977 and of Wirth, and in the mixtures that people write.
//!
//! `style` surveys the text, since `[`, `?` and `\` mean different things in different files.
//! `words` cuts it, `rules` finds where each rule starts, and `expression` reads its right side.
//! `lower` makes plain productions of those, and `alphabet` terminals of their leaves.

mod alphabet;
mod brackets;
mod chars;
mod expression;
mod lower;
mod names;
mod rules;
mod singles;
mod start;
mod style;
#[cfg(test)]
mod tests;
mod words;

use attrgram_engine::__private::locate;
use attrgram_engine::Diagnostic;

use crate::bnf::Faults;
use crate::grammar::Grammar;
use style::Style;
use words::Refusal;

/// The grammar, unless one of the diagnostics is an error.
pub fn read(text: &str) -> (Option<Grammar>, Vec<Diagnostic>) {
    let mut faults = Faults::default();
    let grammar = grammar(text, &mut faults).map_err(|(span, message)| {
        // A warning about a text that was misread would only mislead.
        faults = Faults::default();
        faults.error(span, message);
    });
    (grammar.ok(), locate(text, faults.0))
}

fn grammar(text: &str, faults: &mut Faults) -> Result<Grammar, Refusal> {
    let words = words::words(text, &Style::of(text), faults)?;
    let rules = rules::read(text, &words, faults)?;
    let plain = lower::lower(&rules, faults)?;
    let mut grammar = alphabet::grammar(plain, faults)?;
    start::choose(&mut grammar.cfg, &rules, faults);
    Ok(grammar)
}
