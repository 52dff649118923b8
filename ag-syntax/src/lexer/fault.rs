//! What can be wrong with a pattern, and how to say it.

use super::MAX_STATES;
use regex_syntax::ast::{ErrorKind, Span};

/// A pattern that cannot be a token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatternError {
    /// The index of the pattern.
    pub pattern: usize,
    /// What is wrong, on one line.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

pub(super) enum Fault {
    Syntax(Box<regex_syntax::Error>),
    Assertion,
    MatchesEmpty,
    MatchesNothing,
    TooLarge,
    TooLargeTogether,
}

const NO_CONTEXT: &str = "a pattern is tried where the last token ended and the longest match \
    wins, so `^` and `\\b` are not needed; for the character `^` or `$`, write `\\^` or `\\$`";
const SMALLER: &str = "counted repeats such as `{30}` multiply the states; repeat with `*` or `+`, \
    and check the length in an equation";

impl Fault {
    pub fn at(self, pattern: usize) -> PatternError {
        let (message, help) = match self {
            Fault::Syntax(error) => describe(&error),
            Fault::Assertion => {
                ("a token's pattern cannot use anchors or word boundaries".into(), NO_CONTEXT)
            }
            Fault::MatchesEmpty => (
                "this pattern matches the empty string".into(),
                "a token needs at least one character: repeat with `+` instead of `*`, or make \
                 the token optional where it is used",
            ),
            Fault::MatchesNothing => (
                "this pattern matches nothing".into(),
                "it requires a character from a class that is empty",
            ),
            Fault::TooLarge => (
                format!(
                    "this pattern is too large for the lexer, which has at most {MAX_STATES} states"
                ),
                SMALLER,
            ),
            Fault::TooLargeTogether => (
                format!(
                    "the patterns together are too large for the lexer, which has at most \
                     {MAX_STATES} states; this is the largest of them"
                ),
                SMALLER,
            ),
        };
        PatternError { pattern, message, help: Some(help.into()) }
    }
}

/// Stable Rust cannot underline a part of a literal, so the message says which part it is.
fn located(reason: impl std::fmt::Display, pattern: &str, span: &Span) -> String {
    let before = pattern.char_indices().take_while(|&(at, _)| at < span.start.offset).count();
    format!("{reason}, at character {}", before + 1)
}

fn describe(error: &regex_syntax::Error) -> (String, &'static str) {
    let reason = match error {
        regex_syntax::Error::Parse(error) if *error.kind() == ErrorKind::UnsupportedLookAround => {
            let help = "a token is decided by its own text alone; match what surrounds it in a \
                production, or use a lazy repeat such as `.*?` to stop at a delimiter";
            return ("a token's pattern cannot use look-around".into(), help);
        }
        regex_syntax::Error::Parse(error) => located(error.kind(), error.pattern(), error.span()),
        regex_syntax::Error::Translate(error) => {
            located(error.kind(), error.pattern(), error.span())
        }
        other => other.to_string().lines().last().unwrap_or_default().to_owned(),
    };
    let help = "patterns use the syntax of the `regex` crate; to match one of \
        `\\ . + * ? ( ) | [ ] { } ^ $` itself, put `\\` before it";
    (format!("invalid regular expression: {reason}"), help)
}
