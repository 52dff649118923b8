//! What `agc why` and `agc test` print, and their exit status.

use std::process::Command;

/// The status, and standard output followed by standard error.
fn agc(arguments: &[&str]) -> (i32, String) {
    let mut agc = Command::new(env!("CARGO_BIN_EXE_agc"));
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/../specs/samples");
    let output = agc.args(arguments).current_dir(samples).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

#[track_caller]
fn check(arguments: &[&str], status: i32, part: &str) {
    let (found, printed) = agc(arguments);
    assert!(found == status && printed.contains(part), "status {found}:\n{printed}");
}

#[test]
fn the_innermost_node_with_the_attribute_is_explained() {
    let cases = [
        ("1:1", "val", "F.val = 23 "),
        ("1:2", "lexval", "num.lexval = 23 "),
        ("1:4", "val", "T.val = 115 "),
        ("1:1", "E.val", "E.val = 115 "),
        ("1:8", "val", "E.val = 119 "),
    ];
    for (at, name, start) in cases {
        let (status, printed) = agc(&["why", "calc", "-e", "23 * 5 + 4", "--at", at, name]);
        assert!(status == 0 && printed.starts_with(start), "{at} {name}: {printed}");
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_no_place() {
    for at in ["1:1", "2:3"] {
        let why = |text| agc(&["why", "calc", "-e", text, "--at", at, "lexval"]);
        assert_eq!(why("\u{feff}1 +\r\n\t\t2\r\n"), why("1 +\n  2\n"));
    }
}

#[test]
fn a_wrong_question_is_told_what_is_there() {
    let why = |at, name, part| check(&["why", "calc", "-e", "1 + 2", "--at", at, name], 2, part);
    why("1:3", "lexval", "the attributes there are: E.val, L.val");
    why("2:1", "val", "no line 2");
    why("1:9", "val", "no column 9");
    why("0:1", "val", "LINE:COLUMN");
    check(&["why", "calc", "-e", "1", "file", "val"], 2, "not both");
}

#[test]
fn a_failed_equation_shows_what_it_read() {
    let arguments = ["why", "calc", "-e", "7 / (2 - 2)", "--at", "1:3", "val"];
    check(&arguments, 1, "T.val = <unknown>");
    check(&arguments, 1, "F.val = 0 ");
    check(&["why", "calc", "-e", "1 +", "val"], 1, "unexpected");
}

#[test]
fn a_deep_explanation_is_linear() {
    let text = format!("{}1", "1+".repeat(5000));
    let (status, printed) = agc(&["why", "calc", "-e", &text, "--depth", "99999", "val"]);
    assert_eq!((status, printed.matches("\n").count()), (0, 2 * (4 * 5001 + 1)));
}

#[test]
fn each_sample_gets_a_verdict() {
    let (good, bare) = ("conversions/widening.java", "conversions/narrowing.java");
    check(&["test", "conversions", good], 0, "widening.java: ok, 5 expectations");
    check(&["test", "conversions", bare], 0, "it has no expectations");
    check(&["test", "conversions", "conversions/bad_booleans.java", good], 1, "FAILED");
    check(&["test", "conversions", "missing.java", good], 2, "ok, 5 expectations");
}

#[test]
fn every_command_takes_every_spelling_of_a_name() {
    let with = |start: &[&str], name| agc(&[start, &[name]].concat());
    let why = ["why", "tac", "-e", "x = a + b * c;"];
    let only = ["eval", "tac", "-e", "x = a + b * c;", "--only"];
    let trace = ["eval", "tac", "-e", "x = a + b * c;", "--trace", "--only"];
    let attr = ["eval", "tac", "-e", "x = a + b * c;", "--attr"];
    for command in [&why[..], &only, &trace, &attr] {
        let entering = with(command, "E.temps.in");
        let leaving = with(command, "E.temps.out");
        assert_eq!((entering.0, leaving.0), (0, 0), "{entering:?}");
        assert_ne!(entering, leaving);
        for (name, same) in
            [("E.temps↓", &entering), ("↓E.temps", &entering), ("E.temps↑", &leaving)]
        {
            assert_eq!(&with(command, name), same, "{command:?} {name}");
        }
    }
}

#[test]
fn a_symbol_narrows_a_name() {
    let eval = |option, name| agc(&["eval", "calc", "-e", "2 * 3 + 4", option, name]);
    assert_eq!(eval("--attr", "L.val").1, "10\n");
    assert_eq!(eval("--attr", "T.val").1, "6\n");
    assert_eq!(eval("--attr", "num.lexval").1, "2\n");
    assert_eq!(eval("--only", "E.val").1.matches("↑val").count(), 2);
    assert_eq!(eval("--only", "num.lexval").1.matches('↑').count(), 3);
    check(&["eval", "calc", "-e", "1", "--only", "num.val"], 2, "it has: E.val, F.val, L.val");
}
