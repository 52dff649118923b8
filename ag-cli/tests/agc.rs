//! `agc` as a user runs it: what it prints, where, and with what status.

use std::io::Write;
use std::process::{Child, Command, Stdio};

use attrgram_specs::STANDARD;
use serde_json::{Value, json};

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_agc"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn finish(mut child: Child, stdin: &[u8]) -> Run {
    child.stdin.take().unwrap().write_all(stdin).unwrap();
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn agc(arguments: &[&str]) -> Run {
    finish(start(arguments), b"")
}

#[track_caller]
fn printed(arguments: &[&str]) -> String {
    let run = agc(arguments);
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{arguments:?}");
    run.out
}

fn sample(spec: &str) -> &'static str {
    attrgram_specs::find(spec).unwrap().sample
}

fn sample_json(spec: &str) -> Value {
    serde_json::from_str(&printed(&["eval", spec, "-e", sample(spec), "--format", "json"])).unwrap()
}

#[test]
fn list_shows_every_spec_with_its_sample() {
    let list = printed(&["list"]);
    for spec in STANDARD {
        assert!([spec.name, spec.summary, spec.sample].iter().all(|part| list.contains(part)));
    }
}

#[test]
fn each_sample_gives_its_result_alone_and_in_json() {
    for (spec, attribute, value) in [
        ("calc", "val", "119"),
        ("decl", "symbols", r#"[("id1", real), ("id2", real), ("id3", real)]"#),
        (
            "coercion",
            "ast",
            "(= id:ni (+ (- (* id:ba id:po) (inttoreal num:60)) (/ id:ni (inttoreal (+ id:abc num:50)))))",
        ),
        ("ast", "node", "(* (+ id:A id:B) id:C)"),
        ("ast_layered", "node", "(* (+ id:A id:B) id:C)"),
        (
            "while_ast",
            "node",
            "(while (cond (comp:< id:leftVar id:rightVar)) (block (declaration type:int id:a)))",
        ),
        ("binary", "val", "13.25"),
    ] {
        let alone = printed(&["eval", spec, "-e", sample(spec), "--attr", attribute]);
        assert_eq!(alone, format!("{value}\n"));
        assert_eq!(sample_json(spec)["output"][attribute], value);
    }
}

#[test]
fn the_tree_is_the_default() {
    let expected = r#"L  ↑val=23
├── E  ↑val=23
│   └── T  ↑val=23
│       └── F  ↑val=23
│           └── num "23"  ↑lexval=23
└── "$"
"#;
    assert_eq!(printed(&["eval", "calc", "-e", "23$"]), expected);
}

#[test]
fn only_leaves_out_the_other_attributes() {
    let expected = r#"D
├── T  ↑type=integer
│   └── "int"
└── L  ↓in=integer
    └── id "a"
"#;
    assert_eq!(printed(&["eval", "decl", "-e", "int a", "--only", "type,in"]), expected);
}

#[test]
fn json_lists_every_node_after_its_children() {
    for (spec, size) in [("ast", 13), ("ast_layered", 18)] {
        let json = sample_json(spec);
        let nodes = json["nodes"].as_array().unwrap();
        assert_eq!((nodes.len(), &json["root"]), (size, &json!(size - 1)));
        for (id, node) in nodes.iter().enumerate() {
            assert_eq!(node["id"], id);
            let children = node["children"].as_array().unwrap();
            assert!(children.iter().all(|child| child.as_u64().unwrap() < id as u64));
            assert_eq!(node.get("text").is_some(), children.is_empty());
        }
    }
    assert_eq!(
        sample_json("calc")["nodes"][0],
        json!({"id": 0, "symbol": "num", "span": [0, 2], "text": "23", "children": [], "attributes": {"lexval": "23"}})
    );
}

#[test]
fn input_comes_from_a_file_or_standard_input() {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/product.calc");
    std::fs::write(file, "6 * 7\n").unwrap();
    assert_eq!(printed(&["eval", "calc", file, "--attr", "val"]), "42\n");
    assert_eq!(finish(start(&["eval", "calc", "--attr", "val"]), b"6 * 7\n").out, "42\n");
    assert_eq!(finish(start(&["eval", "calc", "-", "--attr", "val"]), b"6 * 7\n").out, "42\n");
}

#[test]
fn bad_input_is_status_1_with_its_line_and_no_colour() {
    for (spec, attribute, text, message) in [
        ("calc", "val", "1 + #", "#"),
        ("calc", "val", "-1", "\"-\""),
        ("calc", "val", "1 + 4 / 0", "division by zero"),
        ("calc", "val", "9223372036854775807 + 1", "overflow"),
        ("decl", "symbols", "int a, a", "declared twice"),
        ("coercion", "ast", "int i; i = 1.5;", "cannot assign a real"),
        ("coercion", "ast", "int i; i = j;", "not declared"),
    ] {
        let tree = agc(&["eval", spec, "-e", text]);
        let result = agc(&["eval", spec, "-e", text, "--attr", attribute]);
        assert_eq!((tree.status, result.status, result.out.as_str()), (1, 1, ""), "{text}");
        assert_eq!(tree.err, result.err);
        assert!(tree.err.contains(message) && tree.err.contains(text), "{}", tree.err);
        assert!(!tree.err.contains('\x1b'));
    }
}

#[test]
fn a_rejected_input_still_shows_its_tree() {
    assert!(agc(&["eval", "calc", "-e", "4 / 0"]).out.contains(r#"num "4""#));
    let run = agc(&["eval", "decl", "-e", "int a,\n a", "--format", "json"]);
    assert_eq!(run.status, 1);
    assert_eq!(
        serde_json::from_str::<Value>(&run.out).unwrap()["diagnostics"],
        json!([{
            "severity": "error", "file": "<text>", "span": [8, 9], "line": 2, "column": 2,
            "message": "`a` is declared twice",
            "code": null, "labels": [], "notes": [], "help": null, "fixes": [],
        }])
    );
}

#[test]
fn input_that_is_not_utf8_is_status_1() {
    let run = finish(start(&["eval", "calc"]), b"1 +\n\xff");
    assert_eq!(run.status, 1);
    assert!(run.err.contains("UTF-8") && run.err.contains("line 2"), "{}", run.err);
}

#[test]
fn a_bad_call_is_status_2_and_names_the_choices() {
    for (arguments, hint) in [
        (&["eval", "calk", "-e", "1"][..], "calc, decl"),
        (&["eval", "calc", "-e", "1", "--attr", "lexval"], "results are: val"),
        (&["eval", "calc", "-e", "1", "--only", "val,type"], "lexval, val"),
        (&["eval", "calc", "-e", "1", "--format", "yaml"], "json"),
        (&["eval", "calc", "-e", "1", "--format", "json", "--attr", "val"], "--attr"),
        (&["eval", "calc", "-e", "1", "sum.calc"], "INPUT"),
        (&["eval", "calc", "missing.calc"], "cannot read missing.calc"),
        (&["eval", "calc", "1+2"], "put `-e` before it"),
        (&["grade", ".", "cases.toml"], "the cases come first"),
        (&[], "Usage"),
    ] {
        let run = agc(arguments);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{arguments:?}");
        assert!(run.err.contains(hint), "{}", run.err);
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for format in ["text", "json"] {
        let mut child = start(&["eval", "calc", "--format", format]);
        drop(child.stdout.take());
        let run = finish(child, ("1 + ".repeat(5000) + "1").as_bytes());
        assert_eq!((run.status, run.err.as_str()), (0, ""));
    }
}

/// util-linux's `script` gives the command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn colour_needs_a_terminal_and_no_no_color() {
    let is_coloured = |no_color: &str| {
        let mut script = std::process::Command::new("script");
        script
            .args(["-qc", r#""$AGC" eval calc -e 1+"#, "/dev/null"])
            .env("AGC", env!("CARGO_BIN_EXE_agc"));
        let output = script.env("TERM", "xterm").env("NO_COLOR", no_color).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("expected"), "{output:?}");
        output.stdout.contains(&0x1b)
    };
    assert_eq!((is_coloured(""), is_coloured("1")), (true, false));
}
