//! `%error` with soft tokens and layout.

use attrgram::grammar;
use fastrand::Rng;

use crate::{check, rebuilt};

#[grammar]
mod program {
    rules! {
        token id = r"[a-z]+";
        token long = r"\[=*\[" then crate::ends::long_bracket;
        skip r"#[^\n]*";
        soft "if" "end";
        brackets "(" ")";

        syn shape: String on File, Stmt;

        File -> Stmt* { File.shape = Stmt.shape.concat(); }
        Stmt -> id "=" Value %newline { Stmt.shape = id.text.into(); }
            | "if" Value ":" %newline %indent Stmt1+ %dedent { Stmt.shape = format!("[{}]", Stmt1.shape.concat()); }
            | "<" %error "end" %newline { Stmt.shape = "!".into(); }
            | %error %newline { Stmt.shape = "?".into(); }
        Value -> id {} | long {} | "(" Value1* ")" {}
    }
}

/// The statements, with `?` for a wrong one, and the lines of the errors.
fn recover(text: &str) -> String {
    let (tree, errors) = program::parse_recovering(text);
    let shape = tree.map_or("no tree".into(), |tree| program::evaluate(&tree).unwrap().shape);
    format!("{shape} {:?}", Vec::from_iter(errors.iter().map(|error| error.line)))
}

#[test]
fn an_error_spoils_only_its_line() {
    check(
        recover,
        &[
            ("a = = x\nb = x", "?b [1]"),
            ("if x:\n  a = $\n  b = x\nc = x", "[?b]c [2]"),
            ("if x:\n  a =\nc = x", "[?]c [2]"),
            ("if x:\n  a =", "[?] [2]"),
            ("a = x\nif x:\n", "a? [2]"),
            ("a = x\n  b = x\nc = x", "a?c [2]"),
            ("if x:\n    a = x\n  b = x\n  c = x\nd = x", "[a?c]d [3]"),
            ("a = (x =\n y)\nb = x", "?b [1]"),
            ("a = (x =\nb = x\nc = x", "?bc [1]"),
        ],
    );
}

#[test]
fn the_block_of_a_wrong_line_does_not_close_an_outer_one() {
    let text = "if x:\n  if = :\n    a = x\n    b = x\n  c = x\nd = x";
    assert_eq!(recover(text), "[??bc]d [2]");
}

#[test]
fn a_soft_token_may_end_an_error() {
    check(recover, &[("< a b end\nend = if", "!end [1]"), ("< end\nif = x", "!if [1]")]);
}

#[test]
fn any_text_is_survived() {
    let pieces = [
        "a = x\n", "if x:\n", " ", "  ", "\t", "\n", "(", ")", "if", "$", "<", "end", "#", "[[\n]]",
    ];
    let mut recovered = 0;
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let mut text = String::new();
        for _ in 0..rng.usize(..16) {
            let choices = if rng.bool() { 4 } else { pieces.len() };
            text += pieces[rng.usize(..choices)];
        }
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(recover(&text), recover(&windows), "{text:?}");
        let (tree, errors) = program::parse_recovering(&text);
        assert_eq!(errors.is_empty(), program::parse(&text).is_ok(), "{text:?}");
        match tree {
            Some(tree) => assert_eq!(rebuilt(&tree), text),
            // Only `<` waits for something that may never come.
            None => assert!(text.contains('<'), "{text:?}"),
        }
        recovered += usize::from(!errors.is_empty());
    }
    assert!(recovered > 500);
}

#[grammar]
mod closed {
    rules! {
        File -> Line* "." {}
        Line -> "a" %newline {} | %error %newline {}
    }
}

#[test]
fn recovery_gives_up_if_a_line_end_does_not_help() {
    let (tree, errors) = closed::parse_recovering("a\na\n");
    assert_eq!((tree.is_none(), errors.len()), (true, 1));
}
