//! `--recover` and `--fix`, on standard specs, a user's own and definitions.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// What a run of `agc` gave.
struct Ran {
    status: i32,
    out: String,
    err: String,
}

fn folder() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("recover");
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn write(name: &str, text: &str) {
    fs::write(folder().join(name), text).unwrap();
}

/// The call is split at its blanks, and the text follows `-e`.
fn agc(call: &str, text: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_agc"));
    command.env("AGC_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/agc-cache"));
    command.env("RUST_BACKTRACE", "1").current_dir(folder()).args(call.split(' '));
    if !text.is_empty() {
        command.args(["-e", text]);
    }
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), out, err }
}

impl Ran {
    /// Checks the status, the whole output, and a part of each error's first line.
    #[track_caller]
    fn gave(&self, status: i32, out: &str, errors: &[&str]) {
        assert_eq!((self.status, &*self.out), (status, out), "{}", self.err);
        self.reported(errors);
    }

    #[track_caller]
    fn reported(&self, errors: &[&str]) {
        let found = Vec::from_iter(self.err.lines().filter(|line| line.contains("Error")));
        assert_eq!(found.len(), errors.len(), "{}", self.err);
        for (line, part) in found.iter().zip(errors) {
            assert!(line.contains(part), "{part}\n{}", self.err);
        }
    }
}

#[test]
fn a_right_text_gives_the_same_with_and_without() {
    for (spec, text) in [("calc", "2 * (3 + 4)"), ("backpatching", "if (x < 1) x = 0;")] {
        for format in ["text", "json", "dot", "svg"] {
            let call = format!("eval {spec} --format {format}");
            agc(&format!("{call} --recover"), text).gave(0, &agc(&call, text).out, &[]);
        }
        agc(&format!("eval {spec} --fix"), text).gave(0, text, &[]);
    }
}

#[test]
fn every_format_shows_a_repaired_tree() {
    for spec in ["calc", "desk_calculator"] {
        for options in ["text", "json", "dot", "svg --arrows", "tikz", "html"] {
            let ran = agc(&format!("eval {spec} --recover --format {options}"), "6 * 7 + (8 *");
            assert!(ran.status == 1 && ran.out.contains("42"), "{spec} {options}\n{}", ran.err);
        }
        let ran = agc(&format!("eval {spec} --recover --trace"), "6 * 7 + (8 *");
        assert!(ran.status == 1 && ran.out.contains("val = 42"), "{}{}", ran.out, ran.err);

        let ran = agc(&format!("eval {spec} --recover --format json"), "(1 + 2");
        let json: Value = serde_json::from_str(&ran.out).unwrap();
        let nodes = json["nodes"].as_array().unwrap();
        assert_eq!(nodes.iter().filter(|node| node["missing"] == true).count(), 1, "{json}");
        assert_eq!(json["diagnostics"][0]["code"], "syntax");
    }
}

#[test]
fn a_value_is_printed_unless_it_reads_a_failure() {
    for spec in ["calc", "desk_calculator"] {
        let call = format!("eval {spec} --attr val --recover");
        agc(&call, "2 * (3 + 4").gave(1, "14\n", &["missing `)`"]);
        agc(&call, "2 * 3 +").gave(1, "", &["missing"]);
        let why = agc(&format!("why {spec} val --recover"), "2 * (3 + 4");
        assert!(why.status == 1 && why.out.contains("val = 14"), "{}", why.err);
    }
    agc("eval calc --attr val --recover", "(1/0) + (2/0)").gave(1, "", &["by zero", "by zero"]);
}

#[test]
fn a_sample_may_expect_values_beside_an_error() {
    write("broken.txt", "(2 * 3 // expect: error \"missing\"\n// expect above: L.val = 6\n");
    assert_eq!(agc("test desk_calculator broken.txt", "").status, 1);
    let ran = agc("test desk_calculator broken.txt --recover", "");
    ran.gave(0, "broken.txt: ok, 2 expectations\n", &[]);
}

#[test]
fn a_fixed_text_keeps_its_line_ends_and_is_judged_again() {
    for spec in ["calc", "desk_calculator"] {
        write("crlf.txt", "\u{feff}2 *\r\n((3 + 4\r\n");
        let ran = agc(&format!("eval {spec} crlf.txt --fix"), "");
        assert_eq!(ran.status, 0, "{}", ran.err);
        assert!(ran.out.starts_with("\u{feff}2 *\r\n") && ran.out.ends_with("\r\n"), "{}", ran.out);
        agc(&format!("eval {spec} --attr val"), &ran.out).gave(0, "14\n", &[]);
        agc(&format!("eval {spec} --fix"), "1 + (2 + 3").gave(0, "1 + (2 + 3)", &[]);
    }
    let ran = agc("eval calc --fix", "1/0 + (2 + 3");
    ran.gave(1, "1/0 + (2 + 3)", &["division by zero"]);
    assert!(ran.err.contains("<text> (fixed):1:1"), "{}", ran.err);
}

const BASE: &str = r#"#[attrgram::grammar(extensible)]
pub mod base {
    rules! {
        token n = "[0-9]+" { v: i64 = text.parse().unwrap() }
        syn val: i64 on S, T;
        S -> S1 "+" T { S.val = S1.val + T.val; } | T { S.val = T.val; }
        T -> n1 "/" n2 { T.val = n1.v / n2.v; } | "(" S ")" { T.val = S.val; }
    }
}
"#;

const EXTENSION: &str = r#"#[attrgram::grammar(extends(base), evaluator = scheduled,)]
mod more {
    rules! {
        T -> "one" { T.val = 1; }
    }
}
"#;

#[test]
fn an_extension_without_the_option_recovers_from_panics_in_its_base() {
    write("base.rs", BASE);
    write("more.rs", EXTENSION);
    let call = "eval more.rs --base base.rs --recover";
    agc(&format!("{call} --attr val"), "one + (4/2 + one").gave(1, "4\n", &["missing `)`"]);
    let ran = agc(call, "1/0 + 84/2 + 2/0");
    ran.reported(&["`T.val` panicked", "`T.val` panicked"]);
    assert!(ran.status == 1 && ran.out.contains("val=42"), "{}", ran.out);
    assert!(!ran.err.contains("thread") && !ran.err.contains("backtrace"), "{}", ran.err);
}

#[test]
fn rustc_names_the_same_place_in_a_workspace() {
    write("typo.rs", &BASE.replace("(extensible)", "").replace("= S.val;", "= S.val + lost;"));
    let ran = agc("eval typo.rs --recover", "1/1");
    assert_eq!(ran.status, 1);
    assert!(ran.err.contains("typo.rs:7:79") && ran.err.contains("`workspace`"), "{}", ran.err);
}

#[test]
fn a_spec_without_a_parser_is_refused_as_ever() {
    write("none.rs", &BASE.replace("extensible", "parser = none"));
    let ran = agc("eval none.rs --recover", "1/1");
    assert!(ran.status == 2 && ran.err.contains("cannot read a text"), "{}", ran.err);
}

#[test]
fn a_failed_rule_stops_only_its_readers() {
    let rules = "S -> S1 ; T  print(T.val)\nS -> T  print(T.val)\n\
                 T -> num1 / num2  T.val = num1.val / num2.val\n";
    write("quotients.sdd", rules);
    let ran = agc("eval quotients.sdd --output --recover", "1/0; 6/2; 2/0; 8/; 10/2");
    ran.gave(1, "3 5\n", &["missing", "zero", "zero"]);
    agc("eval quotients.sdd --output", "1/0; 6/2; 2/0").gave(1, "", &["zero"]);
}

#[test]
fn a_shared_variable_is_not_read_after_its_assignment_failed() {
    let rules = "S -> { last = 0 } L\nL -> L1 C | C\n\
                 C -> set num1 / num2  last = num1.val / num2.val\nC -> show  print(last)\n";
    write("shared.sdd", rules);
    let ran = agc("eval shared.sdd --output --recover", "set 4/2 show set 1/0 show set 9/3 show");
    ran.gave(1, "2 3\n", &["zero"]);
}

#[test]
fn with_conflicts_only_one_error_is_repaired() {
    let rules = "E -> E1 - E2  E.val = E1.val - E2.val\nE -> ( E1 )  E.val = E1.val\n\
                 E -> num  E.val = num.val\n";
    write("ambiguous.sdd", rules);
    let call = "eval ambiguous.sdd --attr val --recover";
    let ran = agc(call, "(9 - 5 - 2");
    let mut results = Vec::from_iter(ran.out.lines());
    results.sort_unstable();
    assert_eq!(results, ["2", "6"], "{}", ran.err);
    let ran = agc(call, "9 - - 5 - 1 - 1 - 1 - 1 - 1 - - 2");
    assert!(ran.out.is_empty() && ran.err.contains("cannot be repaired"), "{}", ran.err);
}

#[test]
fn a_trace_leaves_each_failure() {
    let ran = agc("eval calc --trace --recover", "1/0 + 6*7");
    assert!(ran.out.contains("\nleave without ↑T.val\n"), "{}", ran.out);
    assert!(ran.out.contains("\nleave with ↑T.val = 42\n"), "{}", ran.out);
}

#[test]
fn json_names_the_file_and_a_note_quotes_as_its_message_does() {
    write("stray.txt", "2 * ) 3");
    for spec in ["calc", "desk_calculator"] {
        let ran = agc(&format!("eval {spec} stray.txt --recover --format json"), "");
        let error = &serde_json::from_str::<Value>(&ran.out).unwrap()["diagnostics"][0];
        assert_eq!([&error["file"], &error["fixes"][0]["file"]], ["stray.txt"; 2]);
        assert_eq!(error["message"], "unexpected `)` is skipped");
        assert!(error["notes"][0].as_str().unwrap().starts_with("expected `(` or "), "{error}");
    }
}

#[test]
fn lines_that_end_in_cr_alone_get_a_note() {
    for call in ["eval calc --attr val", "eval calc --attr val --recover"] {
        for (text, is_noted) in [("1 +\r2\r", true), ("1 +\r\n2\r\n", false), ("3\r", false)] {
            let ran = agc(call, text);
            ran.gave(0, "3\n", &[]);
            assert_eq!(ran.err.contains("end in CR alone"), is_noted, "{text:?}");
        }
    }
}
