//! Any context-free grammar parses, at any depth.

use super::{agc, file, printed};

const OPERATORS: &str = "\
E -> E1 - E2 { E.v = E1.v - E2.v }
E -> E1 * E2 { E.v = E1.v * E2.v }
E -> ( E1 )  { E.v = E1.v }
E -> num     { E.v = num.val }
";

fn results(spec: &str, input: &str) -> (Vec<String>, String) {
    let run = agc(&["eval", spec, "-e", input, "--attr", "v"]);
    assert_eq!(run.status, 0, "{}", run.err);
    let mut lines = Vec::from_iter(run.out.lines().map(String::from));
    lines.sort();
    (lines, run.err)
}

#[test]
fn each_tree_is_evaluated_and_equal_results_are_printed_once() {
    let spec = file("operators.sdd", OPERATORS);
    let (values, said) = results(spec, "9 - 5 - 2");
    assert_eq!(values, ["2", "6"]);
    assert!(said.contains("it has 2 trees, and they give 2 different results"), "{said}");
    let (values, said) = results(spec, "2 * 3 * 4 * 5");
    assert_eq!(values, ["120"]);
    assert!(said.contains("it has 5 trees, and they give one result"), "{said}");
    assert_eq!(results(spec, "(9 - 5) - 2"), (vec!["2".into()], String::new()));
    let (_, said) = results(spec, &["1"; 40].join("*"));
    assert!(said.contains("over 100 trees, and the first 100 give one result"), "{said}");
}

#[test]
fn precedence_removes_only_the_trees_that_it_speaks_of() {
    let whole = file("ranked.sdd", &format!("%left -\n%left *\n{OPERATORS}"));
    assert_eq!(results(whole, "9 - 5 - 2 * 3"), (vec!["-2".into()], String::new()));
    let half = file("half_ranked.sdd", &format!("%left -\n{OPERATORS}"));
    assert_eq!(results(half, "9 - 5 - 2").0, ["2"]);
    assert_eq!(results(half, "9 - 5 * 2").0, ["-1", "8"]);
    let long = agc(&["eval", half, "-e", &format!("{} )", ["1"; 40].join("*"))]);
    assert!(long.status == 1 && long.err.contains("found `)`"), "{}", long.err);
}

#[test]
fn a_grammar_that_no_table_suits_parses_too() {
    let rules = "P -> a P1 a { P.v = P1.v + 2 } | b P1 b { P.v = P1.v + 2 } | ε { P.v = 0 }";
    assert_eq!(printed(&["eval", file("even.sdd", rules), "-e", "abaaba", "--attr", "v"]), "6\n");
    let cyclic = file("cyclic.sdd", "S -> S1 { S.v = S1.v } | a { S.v = 1 }");
    assert_eq!(results(cyclic, "a").0, ["1"]);
}

#[test]
fn an_end_marker_may_be_left_out() {
    let spec = file(
        "marked.sdd",
        "L -> E n { L.v = E.v }\nE -> E1 + d { E.v = E1.v + 1 } | d { E.v = 1 }",
    );
    assert_eq!(results(spec, "d + d").0, ["2"]);
    assert_eq!(results(spec, "d + d n").0, ["2"]);
    let cut = agc(&["eval", spec, "-e", "d +"]);
    assert!(cut.status == 1 && cut.err.contains("found end of input"), "{}", cut.err);
}

#[test]
fn a_million_brackets_give_a_result() {
    let input = format!("{}7{}", "(".repeat(1_000_000), ")".repeat(1_000_000));
    let arguments = ["eval", file("deep.sdd", OPERATORS), file("deep.txt", &input), "--attr", "v"];
    assert_eq!(printed(&arguments), "7\n");
}
