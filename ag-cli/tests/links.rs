//! References, remote reads and computed trees in what `agc` prints.

use std::process::Command;

const CLASS: &str = "class A { int x;\n x = 1; }";
const SUGAR: &str = "x = 0; x += 2;";

fn agc(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_agc")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn has(printed: &str, part: &str) {
    assert!(printed.contains(part), "no {part} in:\n{printed}");
}

fn eval(spec: &str, text: &str, format: &str) -> String {
    agc(&["eval", spec, "-e", text, "--format", format])
}

#[test]
fn a_reference_prints_as_its_place() {
    for format in ["text", "json", "dot", "svg", "html"] {
        let printed = eval("classes", CLASS, format);
        has(&printed, "Decl@1:11");
        assert!(!printed.contains("Decl#"), "{format}");
    }
    let marked = format!("\u{feff}{}", CLASS.replace('\n', "\r\n"));
    assert_eq!(eval("classes", &marked, "text"), eval("classes", CLASS, "text"));
}

#[test]
fn links_lead_to_the_declaration() {
    let json = eval("classes", CLASS, "json");
    let field = r#""symbol": "Decl", "span": [10, "#;
    let id = json.lines().skip(1).position(|line| line.contains(field)).unwrap();
    has(&json, &format!(r#""decl": [{id}]"#));
    has(&eval("classes", CLASS, "svg"), r#"class="link""#);
    has(&eval("classes", CLASS, "dot"), "style=dotted");
}

#[test]
fn why_follows_references_and_contributions() {
    let why = |at, name| agc(&["why", "classes", "-e", CLASS, "--at", at, name, "--depth", "99"]);
    let binding = why("2:2", "decl");
    has(&binding, "Name.lookup(x) = Some(Decl@1:11)");
    has(&binding, "Decl.member(x) = Some(Decl@1:11)");
    assert!(!binding.contains("<unknown>"), "{binding}");
    has(&why("1:15", "uses"), "a check of Name  at 2:2");
}

#[test]
fn copies_and_originals_are_marked() {
    let text = "for i = 1 to 2 x = i;";
    for part in [" (computed)", " (original)"] {
        has(&eval("desugar", &format!("{SUGAR} {text}"), "text"), part);
    }
    has(&eval("desugar", SUGAR, "json"), r#""original": true"#);
}

#[test]
fn why_starts_at_the_production_that_forwards() {
    let why = agc(&["why", "desugar", "-e", SUGAR, "--at", "1:10", "code", "--depth", "1"]);
    has(why.lines().nth(1).unwrap(), r#""+=""#);
    has(why.lines().nth(2).unwrap(), "(computed)");
}

#[test]
fn a_trace_shows_each_call_with_its_own_result() {
    let text = "class A { int x; int y; y = x; }";
    let trace = agc(&["eval", "classes", "-e", text, "--trace", "--only", "member"]);
    has(&trace, "for ↑Decl.member(y)");
    has(&trace, "leave with ↑Decl.member(x) = Some(Decl@1:11)");
    has(&trace, "leave with ↑Decl.member(y) = Some(Decl@1:18)");
}
