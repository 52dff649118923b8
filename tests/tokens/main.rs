//! Soft tokens, ends found in Rust, layout, descriptions and `ignore_case`.

#[path = "../common/mod.rs"]
mod common;

mod case;
mod ends;
mod extension;
mod growth;
mod layout;
mod python;
mod recovery;
mod soft;

use std::ops::Deref;

use attrgram::{Error, Node, Tree};

/// The symbols of the tokens, without quotes, or the error.
fn symbols<'src>(parsed: Result<impl Deref<Target = Tree<'src>>, Error>) -> String {
    let tree = match parsed {
        Ok(tree) => tree,
        Err(error) => return error.to_string(),
    };
    assert_eq!(rebuilt(&tree), tree.text());
    let tokens = tree.root().descendants().filter(Node::is_token);
    Vec::from_iter(tokens.map(|token| token.symbol().trim_matches('"'))).join(" ")
}

/// The text as a formatter would copy it, from tokens and trivia.
fn rebuilt(tree: &Tree) -> String {
    let mut text = String::new();
    for token in tree.root().descendants().filter(Node::is_token) {
        text.extend(token.leading_trivia().iter().map(|piece| piece.text));
        text += token.text();
        text.extend(token.trailing_trivia().iter().map(|piece| piece.text));
    }
    text.extend(tree.end_trivia().iter().map(|piece| piece.text));
    text
}

/// Requires each text to give its result, and shows all that do not.
#[track_caller]
fn check(read: impl Fn(&str) -> String, cases: &[(&str, &str)]) {
    let mut wrong = String::new();
    for &(text, expected) in cases {
        let found = read(text);
        if found != expected {
            wrong += &format!("\n{text:?}\n    gives {found}\n    and not {expected}");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}
