//! `ignore_case`.

use crate::common::both;
use crate::{check, symbols};

both!(query(ignore_case) {
    rules! {
        token id = r"[a-z]+";
        left "and" "or";

        syn shown: String on Query, E;

        Query -> word:"select" E as select { Query.shown = format!("{} {}", word.text, E.shown); }
        E -> E1 op:("and" | "or") E2 as binary { E.shown = format!("({} {} {})", E1.shown, op.text, E2.shown); }
            | id as name { E.shown = id.text.into(); }
            | word:"Été" { E.shown = word.text.into(); }
    }
});

fn read(text: &str) -> String {
    query::agree(text);
    symbols(query::scheduled::parse(text))
}

#[test]
fn literals_match_in_any_case_and_patterns_do_not() {
    check(
        read,
        &[
            ("SeLeCt a AND b oR c", "select id and id or id"),
            ("select éTÉ", "select Été"),
            // As under `(?i)`, the long s is an s.
            ("ſelect a", "select id"),
        ],
    );
    assert!(read("select X").starts_with("1:8: unexpected character"));
}

#[test]
fn a_literal_has_the_text_of_the_input() {
    let output = query::scheduled::run("ſELECT a And éTÉ").unwrap();
    assert_eq!(output.shown, "ſELECT (a And éTÉ)");
}

#[test]
fn a_constructor_takes_a_choice_in_any_case() {
    use query::scheduled::build::{binary, name, select, tree};

    let built = tree("", select(binary(name("a"), "OR", name("b"))));
    assert_eq!(query::scheduled::evaluate(&built).unwrap().shown, "select (a OR b)");
    assert!(built.root().descendants().any(|node| node.symbol() == "\"or\""));
}
