//! Finds skips that take a token of whitespace, such as `"\n"`, into a longer match.
//!
//! A comment is meant to swallow tokens, so an overlap of patterns proves nothing. This tries the
//! lexer on the texts in which a line end is lost by accident: after a blank, and after a comment
//! that runs to the end of its line.

use super::{Lexeme, Lexicon};

const BLANKS: [&str; 5] = [" ", "\t", "\r", "\n", "\r\n"];
/// How skips begin that join two lines on purpose.
const CONTINUATIONS: [&str; 2] = ["\\", "..."];

/// A skip and a token, as indexes of patterns, and an input in which the token is lost.
pub(super) struct Swallowed {
    pub skip: usize,
    pub token: usize,
    /// The token's part of the input.
    pub text: String,
    pub input: String,
    pub is_comment: bool,
}

/// At most one finding for each skip.
pub(super) fn swallowed(lexicon: &Lexicon) -> Vec<Swallowed> {
    let Lexicon { dfa, lexemes, entries, .. } = lexicon;
    let is_token = |pattern: usize| matches!(lexemes[pattern], Lexeme::Token(_) | Lexeme::LineEnd);
    let is_plain_skip =
        |&pattern: &usize| lexemes[pattern] == Lexeme::Skip && entries[pattern].then.is_none();
    let skips = (0..entries.len()).filter(is_plain_skip);
    let openers = skips.map(|skip| dfa.examples[skip].trim());
    let comments: Vec<String> = openers
        .filter(|opener| !opener.is_empty() && !CONTINUATIONS.iter().any(|c| opener.starts_with(c)))
        .map(|opener| format!("{opener} x"))
        .collect();

    let examples = dfa.examples.iter().map(String::as_str);
    let mut found: Vec<Swallowed> = vec![];
    for text in BLANKS.into_iter().chain(examples.filter(|e| e.starts_with(char::is_whitespace))) {
        let whole = |&(pattern, length): &(usize, usize)| is_token(pattern) && length == text.len();
        let Some((token, _)) = lexicon.longest(text).filter(whole) else { continue };
        // Layout takes a lone CR too, but files with those are too rare to object to `#.*`.
        if text == "\r" && lexemes[token] == Lexeme::LineEnd {
            continue;
        }
        let comments = if text.starts_with(['\r', '\n']) { &comments[..] } else { &[] };
        let blanks = BLANKS.into_iter().chain([text]).map(|blank| (blank, false));
        for (before, is_comment) in blanks.chain(comments.iter().map(|c| (c.as_str(), true))) {
            let input = format!("{before}{text}");
            let Some((skip, length)) = lexicon.longest(&input) else { continue };
            // What is left of `"\r\n"` may be a token still.
            let is_lost = lexemes[skip] == Lexeme::Skip
                && length > before.len()
                && !lexicon.longest(&input[length..]).is_some_and(|(pattern, _)| is_token(pattern));
            if is_lost && found.iter().all(|earlier| earlier.skip != skip) {
                found.push(Swallowed { skip, token, text: text.into(), input, is_comment });
            }
        }
    }
    found
}
