//! `%error` and `parse_recovering`, through both evaluators.

#![deny(warnings)]

mod common;

use std::thread;

use common::both;

both!(lines {
    rules! {
        token id = r"[a-z]+";
        token num = r"[0-9]+";
        skip nested "/*" "*/";

        chain count: usize on Stmt = 0;
        syn seen: Vec<String> on Program, Stmt, Arg = vec![], merge |mut a, b| { a.extend(b); a };

        Program -> Stmt*
        Stmt -> id "=" num ";"              { Stmt.count = Stmt.count + 1; Stmt.seen = vec![id.text.into()]; }
              | id "(" Arg ** "," ")" ";"
              | "{" Stmt1* "}"
              | %error ";"                  { Stmt.seen = vec![format!("<{}>", Stmt.text)]; }
        Arg -> num                          { Arg.seen = vec![num.text.into()]; }
             | %error                       { Arg.seen = vec![format!("<{}>", Arg.text)]; }
    }
});

/// What the recovered tree gives, if there is one, and the errors.
fn recover(text: &str) -> (Option<(usize, String)>, Vec<String>) {
    macro_rules! by {
        ($spec:ident) => {{
            let (tree, errors) = lines::$spec::parse_recovering(text);
            let output = tree.map(|tree| lines::$spec::evaluate(&tree).unwrap());
            let errors: Vec<_> = errors.iter().map(ToString::to_string).collect();
            (output.map(|output| (output.count, output.seen.join(" "))), errors)
        }};
    }
    let ours = by!(scheduled);
    assert!(ours == by!(on_demand));
    ours
}

fn places(errors: &[String]) -> Vec<&str> {
    errors.iter().map(|error| error.split(": ").next().unwrap()).collect()
}

#[test]
fn correct_input_has_no_errors() {
    assert_eq!(recover("a = 1; { f(2, 3); }"), (Some((1, "a 2 3".into())), vec![]));
}

#[test]
fn several_errors_come_in_one_run() {
    let text = "a = 1;\nb = = 2;\nc = 3;\n{ d 4; e = 5; }\nf(6, x y, 7);";
    let (output, errors) = recover(text);
    assert_eq!(output, Some((3, "a <b = = 2;> c <d 4;> e 6 <x y> 7".into())));
    assert_eq!(places(&errors), ["2:5", "4:5", "5:6"]);
    assert!(errors.iter().all(|error| !error.contains("%error")), "{errors:?}");
    // The other entry points stop at the first.
    assert_eq!(lines::agree(text), errors[0]);
}

#[test]
fn a_character_that_starts_no_token_is_skipped_too() {
    let (output, errors) = recover("a = §1; b = 2;");
    assert_eq!(output, Some((1, "<a = §1;> b".into())));
    assert_eq!(places(&errors), ["1:5"]);
}

#[test]
fn an_error_within_three_tokens_of_another_is_not_reported() {
    let (output, errors) = recover("a = ; = ; b = 1; = ;");
    assert_eq!(output, Some((1, "<a = ;> <= ;> b <= ;>".into())));
    assert_eq!(places(&errors), ["1:5", "1:18"]);
}

#[test]
fn there_is_no_tree_if_the_input_ends_first() {
    for (text, expected) in [("a = 1; b =", "1:11"), ("{ a = 1;", "1:9"), ("a = 1; /* b", "1:8")] {
        let (output, errors) = recover(text);
        assert_eq!((output, places(&errors)), (None, vec![expected]));
    }
}

#[test]
fn an_error_on_every_line_is_recovered_from_and_the_first_hundred_reported() {
    const LINES: usize = 100_000;
    let test = || {
        let (output, errors) = recover(&"a = 1; b = = 2;\n".repeat(LINES));
        let (count, seen) = output.unwrap();
        assert_eq!((count, seen.matches("<b = = 2;>").count()), (LINES, LINES));
        assert_eq!(places(&errors), (1..=100).map(|line| format!("{line}:12")).collect::<Vec<_>>());
    };
    thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn every_short_input_agrees_with_parse_and_keeps_its_text() {
    let words = ["a ", "= ", "1 ", "; ", "( ", ") ", ", ", "{ ", "} "];
    for number in 0..words.len().pow(4) {
        let word = |place| words[number / words.len().pow(place) % words.len()];
        let text = (0..4).map(word).collect::<String>() + "; ";
        let (tree, errors) = lines::scheduled::parse_recovering(&text);
        let first = lines::scheduled::parse(&text).err();
        assert_eq!(errors.first(), first.as_ref().map(|error| &error.diagnostics()[0]), "{text}");
        let Some(tree) = tree else { continue };
        let tokens = tree.root().descendants().filter(|node| node.is_token());
        let kept: String = tokens.map(|token| token.text()).collect();
        assert_eq!(kept.replace(' ', ""), text.replace(' ', ""));
        assert!(lines::scheduled::annotate(&tree).is_ok());
    }
}
