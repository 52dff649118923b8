//! Decides what begins at a place, where the longest match alone does not.
//!
//! 1. An *opener*, which is a pattern with `then`, wins wherever it matches and its function agrees.
//! 2. Otherwise the longest match wins, but a soft token counts only if the parser can take it.
//! 3. In a tie with a soft token, whatever the parser cannot take loses. Then the usual order decides.
//!
//! With `soft ">>"` and the text `>>`, where the parser can take only `">"`:
//!
//! ```text
//! read   accepts
//! >      ">"       the longest match so far
//! >>     ">>"      refused, so the token is the first `>`
//! ```

use std::fmt::Display;

use attrgram_format::tables::{Lexeme, Lexer};

use super::Scanner;
use super::dead_ends::patterns;
use super::token::{BAD_END, UNCOMPILED, WRONG_CHARACTER};
use crate::escape::quoted;

/// What the engine makes of the result of a `then` function.
pub type TokenEnd = Result<Option<usize>, String>;

/// A user's `then` function, with its error as a text.
pub fn end_finder<'a, E: Display>(
    function: fn(&'a str, &'a str) -> Result<Option<usize>, E>,
) -> impl Fn(&'a str, &'a str) -> TokenEnd {
    move |opener, rest| function(opener, rest).map_err(|error| error.to_string())
}

/// The error at an opener whose `then` function was not compiled.
pub fn uncompiled(opener: &str) -> String {
    format!(
        "the spec's `then` function must find the end of this {}, and this command compiles no Rust; `agc eval` does",
        quoted(opener)
    )
}

/// What begins at a place.
pub(super) enum Outcome {
    Match { pattern: usize, end: usize },
    Fault { terminal: usize, end: usize },
}

/// Whether the parser can take a terminal next.
type CanTake<'a> = &'a mut dyn FnMut(usize) -> bool;

fn soft_terminal(lexer: &Lexer, pattern: usize) -> Option<usize> {
    match lexer.lexemes[pattern] {
        Lexeme::Token(terminal) if lexer.rules.is_soft(terminal) => Some(terminal),
        _ => None,
    }
}

fn competes(lexer: &Lexer, pattern: usize, can_take: CanTake) -> bool {
    soft_terminal(lexer, pattern).is_none_or(can_take)
}

impl Scanner<'_> {
    pub(super) fn contest(&mut self, start: usize, can_take: CanTake) -> Outcome {
        let lexer = self.lexer;
        if !lexer.rules.openers.is_empty()
            && let Some(outcome) = self.opened(start, can_take)
        {
            return outcome;
        }
        let is_plain = |pattern| !lexer.rules.openers.contains(&pattern);
        let mut is_wanted = |pattern| is_plain(pattern) && competes(lexer, pattern, can_take);
        let Some((accepted, end)) = self.longest_match(start, &mut is_wanted) else {
            return Outcome::Fault { terminal: WRONG_CHARACTER, end: self.column_at(start).1 };
        };
        if !matches!(lexer.lexemes[accepted as usize - 1], Lexeme::Contest(_)) {
            return Outcome::Match { pattern: accepted as usize - 1, end };
        }
        let winners = break_tie(lexer, accepted, &is_plain, can_take);
        if let Lexeme::Token(_) = lexer.lexemes[winners[0]] {
            for &rival in &winners[1..] {
                if let Lexeme::Token(terminal) = lexer.lexemes[rival] {
                    self.rivals.push(terminal);
                }
            }
        }
        Outcome::Match { pattern: winners[0], end }
    }

    /// What the best opener makes of this place, if there is one whose function does not decline.
    fn opened(&mut self, start: usize, can_take: CanTake) -> Option<Outcome> {
        let lexer = self.lexer;
        let mut declined = Vec::new();
        loop {
            let is_left = |p| lexer.rules.openers.contains(&p) && !declined.contains(&p);
            let mut is_wanted = |pattern| is_left(pattern) && competes(lexer, pattern, can_take);
            let (accepted, end) = self.longest_match(start, &mut is_wanted)?;
            let pattern = break_tie(lexer, accepted, &is_left, can_take)[0];
            let index = lexer.rules.openers.iter().position(|&opener| opener == pattern)?;
            let Some(find_end) = lexer.end_finders.get(index) else {
                return Some(Outcome::Fault { terminal: UNCOMPILED, end });
            };
            let rest = &self.text[end..];
            self.complaint = match find_end(&self.text[start..end], rest) {
                Ok(None) => {
                    declined.push(pattern);
                    continue;
                }
                Ok(Some(more)) if rest.is_char_boundary(more) => {
                    return Some(Outcome::Match { pattern, end: end + more });
                }
                Ok(Some(more)) => misfit(more, rest.len()),
                Err(complaint) => complaint,
            };
            return Some(Outcome::Fault { terminal: BAD_END, end });
        }
    }
}

/// The patterns that are left of a tie, the winner first. One at least must compete.
fn break_tie(
    lexer: &Lexer,
    accepted: u32,
    takes_part: &dyn Fn(usize) -> bool,
    can_take: CanTake,
) -> Vec<usize> {
    let mut tied = Vec::from_iter(patterns(lexer, accepted).filter(|&pattern| takes_part(pattern)));
    tied.retain(|&pattern| competes(lexer, pattern, can_take));
    if tied.iter().any(|&pattern| soft_terminal(lexer, pattern).is_some()) {
        tied.retain(|&pattern| match lexer.lexemes[pattern] {
            Lexeme::Token(terminal) => lexer.rules.is_soft(terminal) || can_take(terminal),
            _ => true,
        });
    }
    tied
}

fn misfit(more: usize, left: usize) -> String {
    let reason = match more > left {
        true => format!("only {left} are left"),
        false => "that is inside a character".into(),
    };
    format!("the `then` function ends this token after {more} more bytes, but {reason}")
}
