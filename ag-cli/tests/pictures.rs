//! The pictures in the README and the manual are what the commands under them draw, and what
//! the pictures of values, ambiguous inputs and graphs show.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn pictures_are_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    for page in ["README.md", "docs/pictures.md", "docs/classes.md"] {
        let text = fs::read_to_string(root.join(page)).unwrap();
        let commands = text.lines().filter_map(|line| line.split_once(" > docs/"));
        let commands: Vec<_> = commands.collect();
        assert!(!commands.is_empty(), "{page} has no picture");
        for (command, file) in commands {
            let arguments = &command[command.find("eval ").or(command.find("graph ")).unwrap()..];
            // Every other piece is inside single quotes.
            let words = arguments.split('\'').enumerate().flat_map(|(index, piece)| {
                if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() }
            });
            let drawn = Command::new(env!("CARGO_BIN_EXE_agc")).args(words).output().unwrap();
            let stored = fs::read_to_string(root.join("docs").join(file)).unwrap();
            let is_current = stored.lines().eq(str::from_utf8(&drawn.stdout).unwrap().lines());
            assert!(is_current, "run again: {command} > docs/{file}");
        }
    }
}

const DRAGON: &str = "a + a * (b - c) + (b - c) * d";

/// The exit status, the output and the messages.
fn agc(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_agc")).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn svg(arguments: &[&str]) -> String {
    let (status, out, err) = agc(&[arguments, &["--format", "svg"]].concat());
    assert_eq!(status, 0, "{err}");
    out
}

fn texts(svg: &str) -> Vec<&str> {
    let contents = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
    contents.map(|(_, text)| text).collect()
}

fn scratch(name: &str, text: &str) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, text).unwrap();
    path.to_str().unwrap().to_owned()
}

#[test]
fn a_value_is_drawn_as_its_tree() {
    for spec in ["ast", "syntax_tree"] {
        for name in ["node", "E.node"] {
            let drawn = svg(&["eval", spec, "-e", "a + b * a", "--attr", name]);
            assert_eq!(texts(&drawn), ["+", "id:a", "*", "id:b", "id:a"], "{spec} {name}");
        }
    }
    let program = svg(&["eval", "coercion", "-e", "real x; x = 1;", "--attr", "ast"]);
    assert_eq!(texts(&program), ["=", "id:x", "inttoreal", "num:1"]);
    let below_the_root = svg(&["eval", "syntax_tree", "-e", "a * b + c", "--attr", "T.node"]);
    assert_eq!(texts(&below_the_root), ["*", "id:a", "id:b"]);
    assert_eq!(texts(&svg(&["eval", "calc", "-e", "6*7$", "--attr", "val"])), ["val", "42"]);
    let (status, out, _) = agc(&["eval", "calc", "-e", "1/0$", "--attr", "val", "--format", "svg"]);
    assert_eq!((status, out.as_str()), (1, ""));
}

#[test]
fn the_dag_is_the_dragon_books() {
    let grammar =
        scratch("dag.bnf", "E -> E + T | E - T | T\nT -> T * F | F\nF -> ( E ) | a | b | c | d");
    let of_definition = ["eval", "syntax_tree", "-e", DRAGON, "--attr", "node", "--dag"];
    for call in [of_definition, ["parse", &grammar, "-e", DRAGON, "--show", "ast", "--dag"]] {
        let drawn = svg(&call);
        let mut labels = Vec::from_iter(texts(&drawn).iter().map(|text| text.replace("id:", "")));
        labels.sort();
        assert_eq!(labels, ["*", "*", "+", "+", "-", "a", "b", "c", "d"]);
        assert_eq!(drawn.matches(r#"class="branch""#).count(), 10);
        let (status, _, err) = agc(&call);
        assert!(status == 2 && err.contains("--dag needs --format"), "{err}");
    }
}

#[test]
fn a_term_that_doubles_has_a_small_dag() {
    let rules = "S -> S1 x   S.t = pair(S1.t, S1.t)\nS -> x   S.t = 0\n";
    let spec = scratch("doubles.sdd", rules);
    let drawn = svg(&["eval", &spec, "-e", &"x ".repeat(20), "--attr", "t", "--dag"]);
    assert_eq!(texts(&drawn).len(), 20);
}

#[test]
fn code_is_drawn_in_lines() {
    let call = ["eval", "three_address_code", "-e", "while (i < n) i = i + 1;"];
    let (_, code, _) = agc(&[&call[..], &["--attr", "code"]].concat());
    let code = code.replace('<', "&lt;");
    let lines = Vec::from_iter(code.lines());
    assert_eq!(texts(&svg(&[&call[..], &["--attr", "code"]].concat()))[1..], lines);
    assert_eq!(texts(&svg(&call))[3..3 + lines.len()], lines);
    let (_, dot, _) = agc(&[&call[..], &["--format", "dot"]].concat());
    assert!(dot.contains("<br/>   i = t1<br/>") && !dot.contains(r"\\n"), "{dot}");
}

#[test]
fn ambiguous_trees_have_no_common_root() {
    let rules = "E -> E1 - E2   E.val = E1.val - E2.val\nE -> num   E.val = num.lexval\n";
    let spec = scratch("differences.sdd", rules);
    let results = svg(&["eval", &spec, "-e", "9-5-2"]);
    assert!(
        ["result 2 of 2", "val = 2", "val = 6"].iter().all(|own| texts(&results).contains(own))
    );
    let trees = svg(&["parse", &spec, "-e", "9-5-2", "--show", "all-trees"]);
    // Each tree has 10 nodes, and so 9 branches.
    for drawn in [results, trees] {
        assert_eq!(drawn.matches(r#"class="branch""#).count(), 18);
    }
    let first = svg(&["parse", &spec, "-e", "9-5-2", "--show", "all-trees", "--max-trees", "1"]);
    assert_eq!(texts(&first)[0], "tree 1 of more than 1");
}

#[test]
fn the_graph_of_a_declaration_is_the_dragon_books() {
    let input = ["-e", "real id1, id2, id3"];
    let compiled = ["graph", "decl", "--only", "type,in,L.symbols,text"];
    // The book has nine arrows. In `decl` the table also goes up from `L` to `L`.
    for (call, arrows) in [(&["graph", "declarations"][..], 9), (&compiled, 11)] {
        let drawn = svg(&[call, &input].concat());
        let mut numbers = Vec::from_iter(texts(&drawn).iter().flat_map(|text| text.parse::<u8>()));
        numbers.sort_unstable();
        assert!(numbers.into_iter().eq(1..=10));
        assert_eq!(drawn.matches(r#"class="arrow read""#).count(), arrows);
    }
}

#[test]
fn an_empty_production_has_an_epsilon_and_an_action_has_none() {
    let spec = scratch("actions.sdd", "R -> x { print(1) } R1\nR -> ε\n");
    for input in [&["-e", "x x"][..], &[]] {
        let call = [&["graph", &spec], input].concat();
        assert_eq!(texts(&svg(&call)).iter().filter(|text| **text == "ε").count(), 1);
        let (_, dot, _) = agc(&[&call[..], &["--format", "dot"]].concat());
        assert_eq!(dot.matches(r#"label="ε""#).count(), 1);
    }
    // Actions are numbered as they run.
    assert!(agc(&["graph", &spec, "-e", "x x"]).1.lines().nth(2).unwrap().ends_with("#1"));
}

#[test]
fn only_keeps_what_joins_the_attributes_that_it_shows() {
    let rules = "S -> A   half = A.n / 2; S.v = half; S.w = 0\nA -> x   A.n = 4\n";
    let spec = scratch("locals.sdd", rules);
    let (_, out, _) = agc(&["graph", &spec, "-e", "x", "--only", "n,S.v"]);
    assert!(out.ends_with("  #1 A.n\n  #2 half <- #1 A.n\n  #3 S.v  <- #2 half\n"), "{out}");
    assert!(!agc(&["graph", &spec, "--only", "v"]).1.contains("half"));
    let (status, _, err) = agc(&["graph", &spec, "--only", "A.v"]);
    assert!(status == 2 && err.contains("half, n, v, w"), "{err}");
}

#[test]
fn a_cycle_is_drawn_whatever_only_says() {
    let spec = "tests/graph/specs.rs:circular";
    let (status, out, _) = agc(&["graph", spec, "-e", "q", "--only", "S.s", "--format", "svg"]);
    let is_heavy = |line: &&str| line.contains("arrow read") && line.contains(r#"width="2.4""#);
    assert_eq!((status, out.lines().filter(is_heavy).count()), (1, 4));
    assert!(texts(&out).contains(&"cycle"));
}
