//! What each command does with a definition.

use serde_json::{Value, json};

use super::{agc, file, folder, printed};

const SCHEME: &str = "\
E -> T R
R -> + T { print('+') } R | ε
T -> num { print(num.val) }
";

const DEPTH: &str = "\
S -> ( S1 ) { S1.depth = S.depth + 1; S.v = S1.v }
S -> x      { twice = 2 * S.depth; S.v = twice }
";

#[test]
fn a_mid_rule_action_is_a_leaf_and_the_output_follows_the_tree() {
    let spec = file("scheme.sdd", SCHEME);
    let tree = printed(&["eval", spec, "-e", "1 + 2"]);
    assert!(tree.contains("├── { print('+') }\n"), "{tree}");
    assert!(tree.ends_with("\noutput:\n  1 2 +\n"), "{tree}");
    // Only the empty `R` has one.
    assert_eq!(printed(&["eval", spec, "-e", "1 + 2", "--format", "dot"]).matches('ε').count(), 1);
}

#[test]
fn json_has_the_output_the_code_and_the_symbols() {
    let spec = file("effects.sdd", "S -> id { print(1); gen('use' id); addtype(id.entry, real) }");
    let tree = printed(&["eval", spec, "-e", "x", "--format", "json"]);
    let tree: Value = serde_json::from_str(&tree).unwrap();
    let effects = json!([tree["printed"], tree["code"], tree["symbols"], tree["stopped"]]);
    assert_eq!(effects, json!(["1", ["use x"], {"x": "real"}, false]));
}

#[test]
fn the_root_is_given_what_it_inherits() {
    let spec = file("depth.sdd", DEPTH);
    assert_eq!(printed(&["eval", spec, "-e", "((x))", "--set", "depth=5", "--attr", "v"]), "14\n");
    let unset = agc(&["eval", spec, "-e", "x", "--attr", "v"]);
    assert!(unset.status == 1 && unset.out.is_empty() && unset.err.contains("--set"));
    let wrong = agc(&["eval", spec, "-e", "x", "--set", "deep=1"]);
    assert!(wrong.status == 2 && wrong.err.contains("what it inherits: depth"), "{}", wrong.err);
    assert_eq!(agc(&["eval", "calc", "-e", "1$", "--output"]).status, 2);
}

#[test]
fn an_empty_output_gets_a_note() {
    let silent = agc(&["eval", "three_address_code", "-e", "x = 1;", "--output"]);
    assert!(silent.status == 0 && silent.out.is_empty() && silent.err.contains("`--attr NAME`"));
}

#[test]
fn why_goes_through_variables() {
    let why = printed(&["why", file("why.sdd", DEPTH), "-e", "x", "--set", "depth=4", "v"]);
    let steps =
        ["S.v = 8", "by S.v = twice", "twice = 8", "S.depth = 4"].map(|part| why.find(part));
    assert!(steps[0].is_some() && steps.is_sorted(), "{why}");
}

#[test]
fn a_failed_rule_is_shown_beside_the_input() {
    let spec = file("divide.sdd", "E -> num1 / num2\n  E.v = num1.val / num2.val\n");
    let run = agc(&["eval", spec, "-e", "1 / 0"]);
    assert!(run.status == 1 && run.out.starts_with("E\n"), "{}", run.out);
    assert!(run.err.contains("<text>:1:1") && run.err.contains("divide.sdd:2:"), "{}", run.err);
}

#[test]
fn a_cycle_is_placed_in_the_file_and_its_graph_is_still_drawn() {
    let spec = file("cycle.sdd", "\n# é\nS → A   A.down = A.up\nA → a   A.up = A.down\n");
    let check = agc(&["check", spec, "--format", "json"]);
    let fault = &serde_json::from_str::<Value>(&check.out).unwrap()["diagnostics"][0];
    let places = fault["labels"].as_array().unwrap().iter();
    let mut places = Vec::from_iter(places.map(|at| json!([at["line"], at["column"]]).to_string()));
    places.sort();
    assert_eq!((check.status, places), (1, vec!["[3,9]".into(), "[4,9]".into()]));
    assert_eq!(agc(&["eval", spec, "-e", "a"]).status, 1);
    assert!(agc(&["graph", spec, "-e", "a"]).out.contains("cycle:"));
}

#[test]
fn a_lone_rule_is_judged_but_not_run() {
    for (rule, is_l_attributed) in [
        ("A -> B C { B.i = f(C.s); A.s = B.s }", false),
        ("A -> B C { C.i = f(B.s); A.s = C.s }", true),
        ("A -> B { print(C.s) } C", false),
        ("A -> B { print(B.s) } C { A.s = C.s }", true),
        ("A -> A1 b { A1.i = A.s; A.s = 1 }", false),
    ] {
        let findings = printed(&["check", file("lone.sdd", rule), "--format", "json"]);
        let findings: Value = serde_json::from_str(&findings).unwrap();
        assert_eq!(findings["l_attributed"], is_l_attributed, "{rule}");
        assert_eq!(agc(&["eval", "lone.sdd", "-e", "b"]).status, 1);
    }
}

#[test]
fn samples_have_expectations_in_comments() {
    let spec = file("sums.sdd", "E -> E1 # num { E.v = E1.v + num.val } | num { E.v = num.val }");
    let right =
        file("right.txt", "// a title\n1 # 2 # expect: v = 3\n# 4 // expect: result v = 7\n");
    assert_eq!(printed(&["test", spec, right]), "right.txt: ok, 2 expectations\n");
    assert_eq!(agc(&["test", spec, file("wrong.txt", "1 # 2 // expect: v = 4")]).status, 1);
    let ambiguous = file("minus.sdd", "E -> E1 - E2 { E.v = E1.v - E2.v } | num { E.v = num.val }");
    for value in [2, 6] {
        let sample = file("either.txt", &format!("9 - 5 - 2 // expect: result v = {value}"));
        assert_eq!(agc(&["test", ambiguous, sample]).status, 1);
    }
}

#[test]
fn a_term_draws_as_a_tree() {
    let spec = file("term.sdd", "E -> id1 + id2 { E.n = node('+', leaf(id1), leaf(id2)) }");
    let dot = printed(&["eval", spec, "-e", "a + b", "--attr", "n", "--format", "dot"]);
    assert_eq!(dot.matches(" -> ").count(), 2, "{dot}");
    assert!(dot.contains("<b>+</b>") && dot.contains("<td>a</td>"), "{dot}");
}

#[test]
fn output_cannot_steer_a_terminal() {
    let spec =
        file("escape.sdd", "%token any /[^ ]+/\nS -> any { print(any.text); S.v = any.text }");
    for options in [&[][..], &["--output"], &["--attr", "v"], &["--trace"], &["--format", "json"]] {
        let shown = printed(&[&["eval", spec, "-e", "\u{1b}[2J\u{9b}"], options].concat());
        assert!(shown.contains("[2J") && !shown.contains(['\u{1b}', '\u{9b}']), "{shown:?}");
    }
}

#[test]
fn a_new_spec_has_the_rules_as_comments() {
    let path = folder().join("converted.rs");
    let _ = std::fs::remove_file(&path);
    printed(&["new", "--from", file("converted.sdd", SCHEME)]);
    let spec = std::fs::read_to_string(path).unwrap();
    assert!(spec.contains("// before R: print('+')") && spec.contains("token num"), "{spec}");
    assert!(printed(&["check", "converted.rs"]).starts_with("class: s-attributed"));
}
