//! Warns of patterns that take the texts of others.

use super::lexicon::{Entry, Lexeme, Lexicon};
use super::swallowed::{Swallowed, swallowed};
use crate::fault::Faults;
use crate::lexer::Pattern;
use crate::lr::{Action, Tables};
use crate::model::{Grammar, quoted};

/// `tables` are `None` if the grammar has no parser.
pub(super) fn warn(
    grammar: &Grammar,
    lexicon: &Lexicon,
    tables: Option<&Tables>,
    faults: &mut Faults,
) {
    warn_of_losers(grammar, lexicon, tables, faults);
    let thief = warn_of_taken_line_ends(grammar, lexicon, faults);
    for found in swallowed(lexicon).iter().filter(|found| Some(found.skip) != thief) {
        warn_of_swallowed(grammar, &lexicon.entries, found, faults);
    }
}

/// The pattern that wins over this one, if some pattern always does.
fn winner_over(lexicon: &Lexicon, pattern: usize) -> Option<usize> {
    let Lexicon { dfa, entries, .. } = lexicon;
    if dfa.beaten_by[pattern].is_some() || entries[pattern].then.is_some() {
        return dfa.beaten_by[pattern];
    }
    // Only a soft token is in contests alone. A token may give way to it, but a skip never does.
    if dfa.accepts.contains(&Some(pattern)) {
        return None;
    }
    let is_skip = |&other: &usize| {
        entries[other].then.is_none() && !matches!(entries[other].lexeme, Lexeme::Token(_))
    };
    let contests = dfa.contests.iter().filter(|contest| contest.contains(&pattern));
    let earlier_skips = contests
        .map(|contest| contest.iter().copied().take_while(|&other| other < pattern).find(is_skip));
    earlier_skips.collect::<Option<Vec<usize>>>()?.first().copied()
}

/// Whether the parser takes the first terminal somewhere, and never where it takes the second.
fn are_apart(tables: &Tables, first: usize, second: usize) -> bool {
    let mut rows = tables.actions.iter().filter(|row| row[first] != Action::Error).peekable();
    rows.peek().is_some() && rows.all(|row| row[second] == Action::Error)
}

fn warn_of_losers(
    grammar: &Grammar,
    lexicon: &Lexicon,
    tables: Option<&Tables>,
    faults: &mut Faults,
) {
    let own = Some(grammar.own_layer());
    for (index, loser) in lexicon.entries.iter().enumerate() {
        let Some(winner) = winner_over(lexicon, index) else { continue };
        let winner = &lexicon.entries[winner];
        // A base has had its own warnings, and text that two skips match is skipped all the same.
        let harmless = loser.lexeme == Lexeme::Skip && winner.lexeme == Lexeme::Skip;
        let is_built_in = loser.layer.is_none() || loser.lexeme == Lexeme::LineEnd;
        if harmless || is_built_in || (loser.layer != own && winner.layer != own) {
            continue;
        }
        let example = quoted(&lexicon.dfa.examples[index]);
        let help = match (&loser.lexeme, &winner.lexeme, tables) {
            (&Lexeme::Token(lost), &Lexeme::Token(won), Some(tables))
                if are_apart(tables, lost, won) =>
            {
                let name = &grammar.symbols[super::terminals(grammar)[lost]].name;
                format!(
                    "no place takes both, so write `soft {name};` and the parser will choose; or {}",
                    separate(loser, winner)
                )
            }
            _ => separate(loser, winner).into(),
        };
        let message = format!("{} can never match: {} wins over it", loser.title, winner.title);
        let fault = if loser.layer == own {
            faults
                .warning(loser.place, message)
                .label(winner.place, format!("{} is here", winner.title))
        } else {
            faults.warning(winner.place, message)
        };
        fault
            .note(format!(
                "both match {example}; on a tie a literal wins, and then the earlier declaration"
            ))
            .help(help);
    }
}

/// How to let a pattern win, by the patterns alone.
fn separate(loser: &Entry, winner: &Entry) -> &'static str {
    match winner.pattern {
        Pattern::Literal(_) | Pattern::Caseless(_) => {
            "remove one of the two, or make them match different texts"
        }
        Pattern::Regex(_) if winner.layer == loser.layer => {
            "declare the more specific pattern first"
        }
        Pattern::Regex(_) => {
            "a base's patterns come first; write this token as a literal, or make it match other texts"
        }
    }
}

/// Warns of a pattern that matches a line end alone and so hides it from layout, and gives it.
fn warn_of_taken_line_ends(
    grammar: &Grammar,
    lexicon: &Lexicon,
    faults: &mut Faults,
) -> Option<usize> {
    let entries = &lexicon.entries;
    let line_end = entries.iter().find(|entry| entry.lexeme == Lexeme::LineEnd)?;
    let (pattern, _) = lexicon.longest("\n")?;
    let thief = &entries[pattern];
    let help = match thief.lexeme {
        Lexeme::LineEnd => return None,
        Lexeme::Token(terminal) if lexicon.rules.is_soft(terminal) => return None,
        Lexeme::Token(_) => "write `%newline` for a line end, and let no token match one alone",
        _ => r"leave `\n` out of the skip, as `[^\S\n]+` does: layout passes over blank lines",
    };
    // A base has had its own warnings.
    let blamed =
        [thief, line_end].into_iter().find(|entry| entry.layer == Some(grammar.own_layer()))?;
    faults
        .warning(blamed.place, format!("{} takes the line ends that layout needs", thief.title))
        .help(help);
    Some(pattern)
}

fn warn_of_swallowed(grammar: &Grammar, entries: &[Entry], found: &Swallowed, faults: &mut Faults) {
    let own = Some(grammar.own_layer());
    let skip = &entries[found.skip];
    let token = &entries[found.token];
    // A base has had its own warnings.
    let Some(blamed) = [skip, token].into_iter().find(|entry| entry.layer == own) else { return };
    let left_out = found.text.escape_default();
    let help = if found.is_comment {
        r"stop before the end of the line, as `[^\r\n]*` does".into()
    } else if !grammar.lexis.keeps_whitespace {
        format!(
            "remove the skip, or leave `{left_out}` out of it: whitespace that begins no token is skipped anyway"
        )
    } else {
        format!(r"leave `{left_out}` out of the skip, as `[^\S{left_out}]+` does")
    };
    faults
        .warning(blamed.place, format!("{} can swallow {}", skip.title, token.title))
        .note(format!(
            "the longest match wins, so in {} the parser never sees that {}",
            quoted(&found.input),
            if token.lexeme == Lexeme::LineEnd { "line end" } else { "token" }
        ))
        .help(help);
}
