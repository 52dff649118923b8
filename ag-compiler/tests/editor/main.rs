//! What a real rust-analyzer answers about `spec.rs`. In a question, `$` is the cursor.

mod client;

use std::env;
use std::path::Path;
use std::process::Command;

use client::Client;
use serde_json::Value;

const SPEC: &str = include_str!("spec.rs");
/// Correct specs, in which nothing may be underlined.
const STANDARD: [&str; 4] = [
    include_str!("../../../specs/src/classes.rs"),
    include_str!("../../../specs/src/desugar.rs"),
    include_str!("../../../specs/src/liveness.rs"),
    include_str!("../../../specs/src/tac.rs"),
];
const EQUATION: &str = "E.val = E1.val + twice(Term.val);";
const OF_E: &[&str] = &["val", "name", "last", "text", "span", "line", "column", "-scaled"];
const OF_STRING: &[&str] = &["push_str", "to_uppercase", "-val", "-pow"];

/// Some text of the spec, what is typed in its place, and what is offered or, after `-`, is not.
const COMPLETIONS: &[(&str, &str, &[&str])] = &[
    (EQUATION, "E.val = E1.$;", OF_E),
    (EQUATION, "E.val = E1.$", OF_E),
    (EQUATION, "E.val = E1.na$", OF_E),
    (EQUATION, "E.$", OF_E),
    (EQUATION, "E.$ = 1;", OF_E),
    (EQUATION, "E.val = twice(E1.$);", OF_E),
    (EQUATION, "E.val = 1 + \n E.name = E1.$", OF_E),
    (EQUATION, "error!(E1, \"{}\", E1.$);", OF_E),
    (EQUATION, "error!(E1, \"a\"; code(\"b\"), label(op, \"{}\", E1.$));", OF_E),
    (EQUATION, "E.val = ensure!(E1.name.parse(), E1, else 0; note(\"{}\", E1.$));", OF_E),
    (EQUATION, "E.val = format!(\"{}\", E1.na$);", OF_E),
    (EQUATION, "E.val = E1.name.$", OF_STRING),
    (EQUATION, "E.val = E1.name.to_$;", OF_STRING),
    (EQUATION, "let size: usize = E1.name.$", OF_STRING),
    (EQUATION, "E.val = Term.$", &["val", "in", "scaled", "-name", "-index"]),
    (EQUATION, "(E.val, E.$) = todo!();", OF_E),
    (EQUATION, "E.val = ensure!(E1.name.$, E1, else 0);", OF_STRING),
    (EQUATION, "E.val = ensure!(E1.name.parse::<i64>(), E1, else 0).$", &["pow"]),
    ("Term.in = Term.index as u8", "(Term.in, Term.in) = (0, Term.val.$)", &["pow", "-push"]),
    (EQUATION, "E.val = op.$", &["text", "-val"]),
    (EQUATION, "E.val = E1.last->$;", &["val", "scaled", "-name"]),
    (EQUATION, "E.val = t$", &["E1", "Term", "op", "root", "twice", "-num"]),
    ("num.lexval + i64", "num.$ + i64", &["lexval", "text", "-val"]),
    ("Term.val.iter()", "Term.val.$", &["iter", "push", "-pow"]),
    ("Term.index as u8", "Term.val.$", &["pow", "-push"]),
    ("by.pow(2)", "by.$", &["pow", "-push"]),
    ("text.parse()?", "text.$", &["parse", "trim"]),
    ("op:\"+\" Term", "op:\"+\" Te$", &["Term", "Sum", "num"]),
    ("name: String", "name: Str$", &["String", "Term"]),
    ("then to_quote", "then to_$", &["to_quote"]),
    ("soft comma", "soft co$", &["comma", "num"]),
    ("|a, b| a + b", "|a, b| a.$", &["pow"]),
    ("-Term1.val", "-Term1.$", &["val", "scaled", "-name"]),
    ("number * 2", "t$", &["twice", "run", "-E1"]),
    ("demo::run(text)", "demo::$", &["run", "Output"]),
];

/// A place in the spec, and what hover says there.
const HOVERS: &[(&str, &[&str])] = &[
    ("E1.$val", &["val: i64", "What it comes to."]),
    ("E1.$name", &["name: String"]),
    ("E.$name = E1", &["name: String"]),
    ("$E1.name", &["E1"]),
    ("Term.$val.iter", &["val: Vec<i64"]),
    ("ensure!(Term.$val", &["val: i64"]),
    ("last->$val", &["val: i64"]),
    ("from(Term.$in)", &["in: u8"]),
    ("Term.$scaled(2)", &["factor: u16) -> u64"]),
    ("num.$lexval +", &["lexval: i64"]),
    ("$base + ", &["base: i64"]),
    ("Term -> $num", &["A whole number."]),
    ("syn $val", &["val: i64"]),
    ("Copy.$val", &["val: i64"]),
    ("\"{}\", Term.$count", &["count: usize"]),
];

/// A place in the spec, and the first place that go-to-definition gives.
const DEFINITIONS: &[(&str, &str)] = &[
    ("E1.$val", "syn $val"),
    ("E.$name = E1", "syn $name"),
    ("last->$val", "syn $val"),
    ("Term.$scaled(2)", "syn $scaled"),
    ("num.$lexval +", "{ $lexval"),
    ("$E1.name", "-> $E1"),
    ("-> $E1", "$E -> E1"),
    ("$Term)*", "$Term -> num"),
    ("| $comma", "token $comma"),
    ("Term -> $num", "token $num"),
    ("String on $E", "$E -> E1"),
    ("then $to_quote", "fn $to_quote"),
    ("soft $comma", "token $comma"),
    ("describe $Sum", "$Sum -> E"),
    ("$base + ", "let $base"),
    ("$twice(Term", "fn $twice"),
    ("-Term1.$val", "syn $val"),
];

/// All of the spec that comes before the cursor.
fn before(place: &str) -> &'static str {
    let start = SPEC.find(&place.replace('$', "")).unwrap_or_else(|| panic!("no `{place}`"));
    &SPEC[..start + place.find('$').unwrap()]
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The text from the start of a range to the end of the file.
fn text_at<'a>(text: &'a str, range: &Value) -> &'a str {
    let number = |key: &str| range["start"][key].as_u64().unwrap() as usize;
    let lines: usize = text.split_inclusive('\n').take(number("line")).map(str::len).sum();
    &text[lines + number("character")..]
}

fn check_hovers(client: &mut Client, hovers: &[(&str, &[&str])], wrong: &mut Vec<String>) {
    for (place, expected) in hovers {
        let answer = client.ask("hover", before(place));
        let text = answer["contents"]["value"].as_str().unwrap_or_default();
        if text.contains("__") || !expected.iter().all(|part| text.contains(part)) {
            wrong.push(format!("hover at `{place}`: {text:?}"));
        }
    }
}

fn check_definitions(client: &mut Client, wrong: &mut Vec<String>) {
    for (place, expected) in DEFINITIONS {
        let answer = client.ask("definition", before(place));
        let first = list(&answer).first().map(|found| text_at(SPEC, &found["range"]));
        if first != Some(&SPEC[before(expected).len()..]) {
            wrong.push(format!("definition at `{place}`: {answer}"));
        }
    }
}

fn check_completions(client: &mut Client, wrong: &mut Vec<String>) {
    for (old, typed, expected) in COMPLETIONS {
        assert!(SPEC.contains(old), "no `{old}`");
        let text = SPEC.replacen(old, typed, 1);
        client.edit(&text.replace('$', ""));
        let answer = client.ask("completion", text.split('$').next().unwrap());
        let labels = list(&answer["items"]).iter().map(|item| item["label"].as_str().unwrap());
        let names = Vec::from_iter(labels.map(|label| label.split(['(', '<']).next().unwrap()));
        let is_met = |name: &&str| match name.strip_prefix('-') {
            Some(absent) => !names.contains(&absent),
            None => names.contains(name),
        };
        if !expected.iter().all(is_met) || names.iter().any(|name| name.starts_with("__")) {
            wrong.push(format!("completion at `{typed}`: {}", names.join(" ")));
        }
    }
}

/// Each diagnostic for this text, after the rest of the line at which it starts.
fn diagnostics(client: &mut Client, text: &str) -> Vec<String> {
    client.edit(text);
    let answer = client.ask("diagnostic", "");
    let shown = |item: &Value| {
        let place = text_at(text, &item["range"]).lines().next().unwrap_or_default();
        format!("{place} {}", item["message"].as_str().unwrap())
    };
    list(&answer["items"]).iter().map(shown).collect()
}

/// Whether rust-analyzer will find the source of `std`.
fn has_standard_library() -> bool {
    let sysroot = Command::new("rustc").args(["--print", "sysroot"]).output().unwrap().stdout;
    Path::new(String::from_utf8_lossy(&sysroot).trim()).join("lib/rustlib/src").is_dir()
}

#[test]
#[ignore = "slow: it starts rust-analyzer"]
fn rust_analyzer_explains_equations() {
    // rustup has a program of this name even where the component is missing.
    let version = Command::new("rust-analyzer").arg("--version").output();
    if !version.is_ok_and(|output| output.status.success()) || !has_standard_library() {
        assert!(env::var_os("ATTRGRAM_REQUIRE_RUST_ANALYZER").is_none(), "not installed");
        return eprintln!("skipped: run `rustup component add rust-analyzer rust-src`");
    }
    let client = &mut Client::start(SPEC);
    let mut wrong = diagnostics(client, SPEC);
    check_hovers(client, HOVERS, &mut wrong);
    check_definitions(client, &mut wrong);

    // The equations after a missing `;` are still explained.
    client.edit(&SPEC.replace("twice(Term.val);", "twice(Term.val) "));
    check_hovers(client, &HOVERS[..4], &mut wrong);

    let slip = SPEC.replace("E1.val + twice", "E1.vall + twice");
    let found = diagnostics(client, &slip);
    let is_told = |told: &String| told.starts_with("E1.vall") && told.contains("no attribute");
    if !found.iter().any(is_told) || found.iter().any(|told| told.contains("__")) {
        wrong.push(format!("diagnostics of a slip: {found:#?}"));
    }
    check_completions(client, &mut wrong);
    for source in STANDARD {
        wrong.extend(diagnostics(client, source));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}
