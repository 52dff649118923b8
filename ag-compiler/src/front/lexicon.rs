//! The tokens and skips of a spec, as one automaton.

use super::swallowed::{Swallowed, swallowed};
use crate::fault::{Fault, Faults, Place};
use crate::lexer::{self, Dfa, Pattern};
use crate::model::{Grammar, SymbolKind, quoted};

/// One character at a time, so that a token such as `"\n"` is still found after blanks.
const WHITESPACE: &str = r"[\s\x{FEFF}]";

pub use attrgram_format::tables::Lexeme;

/// The lexer of a spec.
pub struct Lexicon {
    /// The automaton.
    pub dfa: Dfa,
    /// What a match of each of its patterns means.
    pub lexemes: Vec<Lexeme>,
}

/// A pattern, and what messages need to know of it.
struct Entry {
    pattern: Pattern,
    lexeme: Lexeme,
    /// As a sentence names it.
    title: String,
    place: Place,
    /// `None` for whitespace, which nobody declared.
    layer: Option<usize>,
}

impl Lexicon {
    /// Builds the lexer. Its terminals are numbered as those of [`super::Syntax`].
    pub fn new(grammar: &Grammar) -> Result<Lexicon, Vec<Fault>> {
        let mut faults = Faults::default();
        Lexicon::checked(grammar, &mut faults).ok_or(faults.0)
    }

    pub(super) fn checked(grammar: &Grammar, faults: &mut Faults) -> Option<Lexicon> {
        let errors_before = faults.errors();
        let mut entries = literals(grammar, faults);
        entries.extend(regexes(grammar));
        let patterns: Vec<Pattern> = entries.iter().map(|entry| entry.pattern.clone()).collect();
        let dfa = match lexer::build(&patterns) {
            Ok(dfa) => dfa,
            Err(errors) => {
                for error in errors {
                    faults.error(entries[error.pattern].place, error.message).help = error.help;
                }
                return None;
            }
        };
        warn_of_losers(grammar, &entries, &dfa, faults);
        let lexemes: Vec<Lexeme> = entries.iter().map(|entry| entry.lexeme.clone()).collect();
        for found in swallowed(&dfa, &lexemes) {
            warn_of_swallowed(grammar, &entries, &found, faults);
        }
        (faults.errors() == errors_before).then_some(Lexicon { dfa, lexemes })
    }

    /// A short text that is read as this terminal.
    pub fn example(&self, terminal: usize) -> Option<&str> {
        let pattern = self.lexemes.iter().position(|lexeme| *lexeme == Lexeme::Token(terminal))?;
        self.dfa.beaten_by[pattern].is_none().then(|| self.dfa.examples[pattern].as_str())
    }
}

/// The literal tokens and the openers of nested comments, which win ties.
fn literals(grammar: &Grammar, faults: &mut Faults) -> Vec<Entry> {
    let mut entries = vec![];
    for (terminal, id) in super::terminals(grammar).into_iter().enumerate() {
        let symbol = &grammar.symbols[id];
        match &symbol.kind {
            SymbolKind::Literal(text) if text.is_empty() => {
                faults.error(symbol.place, "a literal token cannot be empty").help(
                    "an empty right side is written `%empty`, and an optional token `\"x\"?`",
                );
            }
            SymbolKind::Literal(text) => entries.push(Entry {
                pattern: Pattern::Literal(text.clone()),
                lexeme: Lexeme::Token(terminal),
                title: format!("the token `{}`", symbol.name),
                place: symbol.place,
                layer: Some(symbol.layer),
            }),
            _ => {}
        }
    }
    for (layer, skip) in &grammar.skips {
        let Some(closer) = &skip.close else { continue };
        if let Some(empty) = [&skip.pattern, closer].into_iter().find(|b| b.value().is_empty()) {
            faults
                .error(empty.span(), "a bracket of a nested comment cannot be empty")
                .help("give both brackets, as in `skip nested \"(*\" \"*)\";`");
            continue;
        }
        let open = skip.pattern.value();
        entries.push(Entry {
            pattern: Pattern::Literal(open.clone()),
            title: format!("the comment that opens with `{}`", quoted(&open)),
            lexeme: Lexeme::Nested { open, close: closer.value() },
            place: skip.pattern.span().into(),
            layer: Some(*layer),
        });
    }
    entries
}

/// The regular expressions in the order of their declarations, and then whitespace.
fn regexes(grammar: &Grammar) -> Vec<Entry> {
    // Skips go in first, so that the stable sort leaves each before the token that follows it.
    let mut ranked = vec![];
    for (layer, skip) in grammar.skips.iter().filter(|(_, skip)| skip.close.is_none()) {
        let entry = Entry {
            pattern: Pattern::Regex(skip.pattern.value()),
            lexeme: Lexeme::Skip,
            title: format!("the skip `{}`", skip.pattern.token()),
            place: skip.pattern.span().into(),
            layer: Some(*layer),
        };
        ranked.push(((*layer, skip.after_tokens), entry));
    }
    let mut declared = vec![0; grammar.layers.len()];
    for (terminal, id) in super::terminals(grammar).into_iter().enumerate() {
        let symbol = &grammar.symbols[id];
        let SymbolKind::Pattern(regex, _) = &symbol.kind else { continue };
        let entry = Entry {
            pattern: Pattern::Regex(regex.value()),
            lexeme: Lexeme::Token(terminal),
            title: format!("the token `{}`", symbol.name),
            place: regex.span().into(),
            layer: Some(symbol.layer),
        };
        ranked.push(((symbol.layer, declared[symbol.layer]), entry));
        declared[symbol.layer] += 1;
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    let whitespace = grammar.whitespace.then(|| Entry {
        pattern: Pattern::Regex(WHITESPACE.into()),
        lexeme: Lexeme::Skip,
        title: "whitespace".into(),
        place: grammar.symbols[grammar.start].place,
        layer: None,
    });
    ranked.into_iter().map(|(_, entry)| entry).chain(whitespace).collect()
}

fn warn_of_losers(grammar: &Grammar, entries: &[Entry], dfa: &Dfa, faults: &mut Faults) {
    let own = Some(grammar.own_layer());
    for (index, loser) in entries.iter().enumerate() {
        let Some(winner) = dfa.beaten_by[index].map(|winner| &entries[winner]) else { continue };
        // A base has had its own warnings, and text that two skips match is skipped all the same.
        let harmless = loser.lexeme == Lexeme::Skip && winner.lexeme == Lexeme::Skip;
        if harmless || loser.layer.is_none() || (loser.layer != own && winner.layer != own) {
            continue;
        }
        let example = quoted(&dfa.examples[index]);
        let help = match winner.pattern {
            Pattern::Literal(_) => "remove one of the two, or make them match different texts",
            Pattern::Regex(_) if winner.layer == loser.layer => {
                "declare the more specific pattern first"
            }
            Pattern::Regex(_) => {
                "a base's patterns come first; write this token as a literal, or make it match other texts"
            }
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

fn warn_of_swallowed(grammar: &Grammar, entries: &[Entry], found: &Swallowed, faults: &mut Faults) {
    let own = Some(grammar.own_layer());
    let skip = &entries[found.skip];
    let token = &entries[found.token];
    // A base has had its own warnings.
    let Some(blamed) = [skip, token].into_iter().find(|entry| entry.layer == own) else { return };
    let left_out = found.text.escape_default();
    let help = if found.is_comment {
        r"stop before the end of the line, as `[^\r\n]*` does".into()
    } else if grammar.whitespace {
        format!(
            "remove the skip, or leave `{left_out}` out of it: whitespace that begins no token is skipped anyway"
        )
    } else {
        format!(r"leave `{left_out}` out of the skip, as `[^\S{left_out}]+` does")
    };
    faults
        .warning(blamed.place, format!("{} can swallow {}", skip.title, token.title))
        .note(format!(
            "the longest match wins, so in {} the parser never sees that token",
            quoted(&found.input)
        ))
        .help(help);
}
