//! Tokens and skips whose end a Rust function finds.

use attrgram::TriviaKind;

use crate::common::both;
use crate::{check, symbols};

/// Lua's `[==[ ... ]==]`.
pub fn long_bracket(opener: &str, rest: &str) -> Result<Option<usize>, String> {
    let closer = format!("]{}]", "=".repeat(opener.matches('=').count()));
    match rest.find(&closer) {
        Some(at) => Ok(Some(at + closer.len())),
        None => Err(format!("no {closer} follows")),
    }
}

/// `3:abc` has three more bytes. `0:` is declined.
fn counted(opener: &str, _: &str) -> Result<Option<usize>, std::num::ParseIntError> {
    let count: usize = opener.trim_end_matches(':').parse()?;
    Ok((count > 0).then_some(count))
}

fn nothing_more(_: &str, _: &str) -> Result<Option<usize>, &'static str> {
    Ok(Some(0))
}

both!(strings {
    rules! {
        token long = r"\[=*\[" then crate::ends::long_bracket { size: usize = text.len() }
        token counted = r"[0-9]+:" then crate::ends::counted;
        token zero = r"0" then crate::ends::nothing_more;
        token ratio = r"[0-9]+:[0-9]+";
        token id = r"[a-z]+";
        skip r"--[^\n]*";
        skip r"--\[=*\[" then crate::ends::long_bracket;
        soft long;

        syn size: usize on File, Item = 0, merge |a, b| a + b;

        File -> Item* {}
        Item -> long { Item.size = long.size; }
            | counted {} | zero {} | ratio {} | id {} | ":" {} | "@" Index {}
        Index -> "[" Index1? "]" {}
    }
});

fn read(text: &str) -> String {
    strings::agree(text);
    symbols(strings::scheduled::parse(text))
}

#[test]
fn the_function_finds_the_end() {
    check(read, &[("[==[ ]] ]=] ]==] a", "long id"), ("2:é a", "counted id")]);
    let text = format!("[{0}[\r\n]{0}]", "=".repeat(69));
    assert_eq!(strings::scheduled::run(&text).unwrap().size, text.len());
}

#[test]
fn an_opener_beats_a_longer_match() {
    check(read, &[("--[[ a ]] b", "id"), ("--[ a ]] b", ""), ("1:20", "counted zero")]);
}

#[test]
fn among_openers_the_longest_wins_unless_it_declines() {
    check(read, &[("01:a", "counted"), ("0:a", "zero : id")]);
}

#[test]
fn a_soft_opener_is_not_asked_where_it_cannot_be_taken() {
    check(read, &[("@[[]]", "@ [ [ ] ]"), ("@[] [[]]", "@ [ ] long")]);
}

#[test]
fn an_error_or_a_wrong_length_is_reported_at_the_opener() {
    let misfit = "1:1: the `then` function ends this token after";
    check(
        read,
        &[
            ("a\n [=[ ]]", "2:2: no ]=] follows"),
            ("a --[[ b", "1:3: no ]] follows"),
            ("5:ab", &format!("{misfit} 5 more bytes, but only 2 are left")),
            ("1:é", &format!("{misfit} 1 more bytes, but that is inside a character")),
            (
                &format!("{}:", usize::MAX),
                &format!("{misfit} {} more bytes, but only 0 are left", usize::MAX),
            ),
        ],
    );
}

#[test]
fn such_a_skip_is_one_comment() {
    let tree = strings::scheduled::parse("--[[ a\n]] -- b\n").unwrap();
    let comments = tree.end_trivia().into_iter().filter(|piece| piece.kind == TriviaKind::Comment);
    assert_eq!(Vec::from_iter(comments.map(|piece| piece.text)), ["--[[ a\n]]", "-- b"]);
}
