//! `agc check` as a user runs it.

use std::fs;
use std::path::Path;
use std::process::Command;

use attrgram_specs::STANDARD;
use serde_json::{Value, json};

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn check(arguments: &[&str]) -> Run {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut agc = Command::new(env!("CARGO_BIN_EXE_agc"));
    let output = agc.arg("check").args(arguments).current_dir(root).output().unwrap();
    Run {
        status: output.status.code().expect("agc was killed"),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

#[track_caller]
fn findings(spec: &str, status: i32) -> Value {
    let run = check(&[spec, "--format", "json"]);
    assert_eq!(run.status, status, "{spec}: {}", run.err);
    let value: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(value["ok"], status == 0);
    value
}

fn file(name: &str, content: impl AsRef<[u8]>) -> String {
    let path = format!("{}/check_{name}.rs", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, content).unwrap();
    path
}

fn spec(name: &str, rules: &str) -> String {
    format!("#[grammar] mod {name} {{ rules! {{\n{rules}\n}} }}\n")
}

fn position(diagnostic: &Value) -> (u64, u64) {
    (diagnostic["line"].as_u64().unwrap(), diagnostic["column"].as_u64().unwrap())
}

#[test]
fn the_eight_grammars_get_their_verdicts() {
    let verdicts = [
        ("s-attributed", Some("scheduled"), None),
        ("l-attributed", Some("scheduled"), Some("`V.ty` is inherited")),
        ("ordered", Some("scheduled"), Some("`L2.scale` needs `L2.len`")),
        ("strongly-non-circular", Some("scheduled"), Some("Kastens's method chooses")),
        ("strongly-non-circular", Some("on-demand"), Some("no one order")),
        ("non-circular", Some("on-demand"), Some("no one tree has that cycle")),
        ("circular", None, Some("some tree has a cycle")),
        ("s-attributed", Some("scheduled"), None),
    ];
    for (number, (class, evaluator, why)) in (1..).zip(verdicts) {
        let path = format!("tests/classes/g{number}.rs");
        let found = findings(&path, i32::from(class == "circular"));
        assert_eq!((&found["class"], &found["evaluator"]), (&json!(class), &json!(evaluator)));
        assert_eq!(found["why"].is_null(), why.is_none(), "{path}");
        assert!(found["why"].as_str().unwrap_or("").contains(why.unwrap_or("")), "{found}");
        let faults = [0, 0, 0, 0, 0, 0, 1, 3][number - 1];
        assert_eq!(found["diagnostics"].as_array().unwrap().len(), faults, "{path}");
        assert!(check(&[&path]).out.starts_with(&format!("class: {class}\n")));
    }
}

#[test]
fn every_class_says_whether_it_is_s_attributed_and_l_attributed() {
    let answers = |spec: &str, status| {
        let found = findings(spec, status);
        [&found["s_attributed"], &found["l_attributed"]].map(|holds| holds.as_bool().unwrap())
    };
    for number in 1..=8 {
        let path = format!("tests/classes/g{number}.rs");
        let expected = [[1, 8].contains(&number), [1, 2, 8].contains(&number)];
        assert_eq!(answers(&path, i32::from(number == 7)), expected, "{path}");
    }
    for dynamic in ["classes", "liveness", "desugar"] {
        assert_eq!(answers(dynamic, 0), [false, false], "{dynamic}");
    }
    let found = findings("tests/classes/g2.rs", 0);
    assert_eq!(found["s_attributed_reason"]["production"], "D -> T V");
    assert_eq!(found["s_attributed_reason"]["equation"], "V.ty = T.t");
    let out = check(&["tests/classes/g2.rs"]).out;
    assert!(out.contains("\nS-attributed: no\n") && out.contains("\nL-attributed: yes\n"), "{out}");
}

#[test]
fn an_inherited_attribute_may_read_only_above_and_to_the_left() {
    for (value, class, reason) in [
        ("S.i + A.s + A.i + B.j", "l-attributed", "only from above or from the left"),
        ("n1.v + n1.text.len() + A.text.len()", "l-attributed", "only from above"),
        ("B.text.len() + S.line + S.span.start", "l-attributed", "only from above"),
        ("C.s", "ordered", "`B.i = C.s` makes the inherited `B.i` depend on `C.s`, which is to"),
        ("C.i", "ordered", "`C.i`, which is to its right"),
        ("n2.v", "ordered", "`n2.v`, which is to its right"),
        ("n2.text.len()", "ordered", "`n2.text`, which is to its right"),
        ("n2.line", "ordered", "`n2.line`, which is to its right"),
        ("C.text.len()", "ordered", "`C.text`, which is to its right"),
        ("S.text.len()", "ordered", "`S.text`, which the left side does not inherit"),
        ("S.s", "ordered", "`S.s`, which the left side does not inherit"),
        ("late", "ordered", "= C.s`, on `C.s`, which is to its right"),
        ("B.s", "ordered", "by that wording alone the answer is yes"),
        ("C.s + B.s", "ordered", "`C.s`, which is to its right"),
        ("B.i", "circular", "is part of a cycle"),
    ] {
        let rules = format!(
            r#"token n = "[0-9]" {{ v: usize = text.len() }}
            inh i: usize on S, A, B, C; inh j: usize on B; syn s: usize on S, A, B, C;
            S -> n1 A B C n2 {{
                let late: usize = C.s;
                A.i = 1; B.i = {value}; B.j = 2; C.i = 3; S.s = late;
            }}
            A -> "a" {{ A.s = 1; }} B -> "b" {{ B.s = 1; }} C -> "c" {{ C.s = 1; }}"#
        );
        let found = findings(&file("left", spec("left", &rules)), i32::from(class == "circular"));
        assert_eq!(found["class"], class, "{value}");
        assert_eq!(found["l_attributed"], class == "l-attributed", "{value}");
        let text = found["l_attributed_reason"]["text"].as_str().unwrap();
        assert!(text.contains(reason), "{value}: {text}");
    }
}

#[test]
fn the_answers_see_through_lists_and_do_not_follow_from_the_class() {
    let list = r#"inh i: usize on A; syn s: usize on A, B; S -> A* B { A.i = VALUE; }
                  A -> "a" { A.s = A.i; } B -> "b" { B.s = 1; }"#;
    let both = r#"syn a: u32 on S; syn b: u32 on S; S -> "x" { S.a = S.b; S.b = VALUE; }
                     | "y" { S.b = S.a; S.a = 1; }"#;
    let lazy = r#"lazy syn a: u32 on S; S -> "x" { S.a = VALUE; }"#;
    for (rules, value, status, answers) in [
        (list, "1", 0, [false, true]),
        (list, "B.s", 0, [false, false]),
        (list, "B.text.len()", 0, [false, false]),
        (both, "1", 0, [true, true]),
        (both, "S.a", 1, [false, false]),
        (lazy, "1", 0, [true, true]),
    ] {
        let rules = rules.replace("VALUE", value);
        let found = findings(&file("answers", spec("answers", &rules)), status);
        assert_eq!(
            json!([found["s_attributed"], found["l_attributed"]]),
            json!(answers),
            "{rules}"
        );
    }
}

#[test]
fn a_cycle_comes_with_its_input_and_its_equations() {
    let found = findings("tests/classes/g7.rs", 1);
    let cycle = &found["diagnostics"][0];
    assert_eq!(cycle["notes"], json!(["the cycle occurs on the input: `q`"]));
    let edges: Vec<_> = cycle["labels"].as_array().unwrap().iter().map(position).collect();
    assert_eq!(edges, [(10, 21), (12, 21), (10, 32), (9, 21)]);
}

#[test]
fn standard_specs_are_clean() {
    for spec in STANDARD {
        assert_eq!(findings(spec.name, 0)["diagnostics"], json!([]), "{}", spec.name);
    }
    assert_eq!(
        findings("binary", 0)["visits"]["L"],
        json!([
            {"inherited": [], "synthesized": ["length"]},
            {"inherited": ["scale"], "synthesized": ["val"]},
        ])
    );
}

#[test]
fn lists_and_options_show_only_the_users_names() {
    let rules = r#"
        context depth: u32 on P, A = 0;
        chain n: u32 on P, A = 0;
        syn size: u32 on P, A, B = 0, merge u32::max;
        P -> "[" A ** "," "]" B?
        B -> A
        A -> "a" { A.n = A.n + A.depth; A.size = 1; }"#;
    let found = findings(&file("lists", spec("lists", rules)), 0);
    assert_eq!(Vec::from_iter(found["visits"].as_object().unwrap().keys()), ["A", "B", "P"]);
    let generated = found["generated"].as_array().unwrap().iter();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let generated: Vec<_> = generated
        .map(|rule| format!("{} {} {}", rule["line"], text(&rule["by"]), text(&rule["equation"])))
        .collect();
    let expected = [
        "6 context A.depth = P.depth",
        "6 chain A.n↓ = latest(P.n↓, A.n↑)",
        "6 context B.depth = P.depth",
        "6 chain B.n↓ = latest(P.n↓, A.n↑)",
        "6 merge P.size = merge(0, A.size, B.size)",
        "6 chain P.n↑ = latest(P.n↓, A.n↑, B.n↑)",
        "7 context A.depth = B.depth",
        "7 chain A.n↓ = B.n↓",
        "7 copy B.size = A.size",
        "7 chain B.n↑ = A.n↑",
    ];
    assert_eq!(generated, expected);
}

#[test]
fn faults_keep_their_place_however_the_file_is_saved() {
    let plain = spec("slip", "syn v: u32 on S;\n/* é */ S -> \"é\" Missing { S.v = 1; }");
    let forms = [
        (plain.clone(), 3),
        (format!("\u{feff}{}", plain.replace('\n', "\r\n")), 3),
        (format!("#!/usr/bin/env é '\n{plain}"), 4),
        (format!("#![allow(unused)]\n{plain}"), 4),
    ];
    for (text, line) in forms {
        let path = file("saved", text);
        let found = findings(&path, 1);
        assert_eq!(
            (&found["class"], position(&found["diagnostics"][0])),
            (&json!(null), (line, 18))
        );
        let run = check(&[&path]);
        assert!(run.out.is_empty() && run.err.contains(&format!(":{line}:18 ]")), "{}", run.err);
    }
}

#[test]
fn errors_in_rust_syntax_are_at_their_place() {
    for (text, message, place) in [
        ("\nmod a {", "never closed", (2, 7)),
        ("mod a { ) }", "does not match", (1, 9)),
        ("const A: &str = \"\\d\";", "escape", (1, 17)),
        ("/// a\rmod a {}", "carriage return", (1, 1)),
        ("\nfn 1() {}", "expected identifier", (2, 4)),
        ("\n\npub struct", "end of input", (3, 5)),
    ] {
        let found = findings(&file("syntax", text), 1);
        assert!(found["diagnostics"][0]["message"].as_str().unwrap().contains(message), "{found}");
        assert_eq!(position(&found["diagnostics"][0]), place, "{text}");
    }
}

#[test]
fn json_is_printed_for_a_file_that_holds_no_spec() {
    for content in [&b""[..], b"fn main() {}", b"\xff\xfe"] {
        assert_eq!(findings(&file("none", content), 1)["class"], json!(null));
    }
}

#[test]
fn one_of_several_specs_is_chosen_by_name() {
    let (a, b) = (spec("a", r#"S -> "a""#), spec("b", r#"S -> "b""#));
    let path = file("several", format!("{a} mod outer {{ {b} }}"));
    for (suffix, name) in [("a", "a"), ("b", "b"), ("outer::b", "b")] {
        assert_eq!(findings(&format!("{path}:{suffix}"), 0)["spec"], name);
    }
    for (argument, message) in [
        (path.clone(), "several specs: a, outer::b"),
        (format!("{path}:c"), "its specs are: a, outer::b"),
        ("clac".into(), "the standard specs are: calc"),
        ("absent.rs".into(), "cannot read absent.rs"),
    ] {
        let run = check(&[&argument]);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(message), "{}", run.err);
    }
}

#[test]
fn deep_nesting_is_accepted_or_refused_but_never_fatal() {
    for (open, close, accepted) in [("(", ")", 250), ("!", "", 9_000), ("|a, b| ", "", 1_500)] {
        for (depth, status) in [(accepted, 0), (100_000, 1)] {
            let code = format!("{}1{}", open.repeat(depth), close.repeat(depth));
            let text = format!("{} fn deep() {{ {code} }}", spec("deep", r#"S -> "a""#));
            findings(&file("deep", text), status);
        }
    }
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let rules = "syn v: &'static str on S = \"\u{1b}[2J\"; S -> \"\u{1b}\" U -> \"\u{1b}[2J\"";
    let run = check(&[&file("control", spec("control", rules))]);
    assert!(run.out.contains("[2J") && run.err.contains("[2J"), "{}{}", run.out, run.err);
    assert!(!run.out.contains('\u{1b}') && !run.err.contains('\u{1b}'));
}

#[test]
fn a_dynamic_spec_says_which_attributes_are_static() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_agc"))
        .args(["check", "liveness", "--format", "json"])
        .output()
        .unwrap();
    let found: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&found["class"], &found["evaluator"]), (&json!("dynamic"), &json!("mixed")));
    let attributes = found["attributes"].as_array().unwrap();
    assert!(attributes.contains(&json!({"name": "E.reads", "static": true, "why": null})));
    assert!(attributes.contains(&json!({"name": "S.live", "static": false, "why": "is circular"})));
}

#[test]
fn passes_come_in_order_with_what_they_wait_for() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_agc"))
        .args(["check", "binary", "--format", "json"])
        .output()
        .unwrap();
    let found: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let computes = |name: &str, on: &[&str], waits_for: &[&str]| json!({"name": name, "on": on, "module": null, "waits_for": waits_for});
    let first = [computes("length", &["L"], &[])];
    let second = [
        computes("scale", &["L", "B"], &["length"]),
        computes("val", &["N", "L", "B"], &["scale"]),
    ];
    assert_eq!(
        found["passes"],
        json!([{"on_demand": false, "computes": first}, {"on_demand": false, "computes": second}])
    );
}
