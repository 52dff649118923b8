//! `agc graph` as a user runs it.

use std::io::Write;
use std::process::{Command, Stdio};

use attrgram_specs::STANDARD;

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn agc(arguments: &[&str], stdin: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_agc"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn own(module: &str) -> String {
    format!("tests/graph/specs.rs:{module}")
}

#[track_caller]
fn graph(arguments: &[&str], stdin: &str) -> String {
    let run = agc(&[&["graph"], arguments].concat(), stdin);
    assert_eq!(run.status, 0, "{arguments:?}: {}", run.err);
    run.out
}

#[track_caller]
fn assert_lines(out: &str, expected: &[&str]) {
    let words = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    for line in expected {
        assert!(out.lines().any(|found| words(found) == *line), "no `{line}` in\n{out}");
    }
}

/// The edges of a tree's graph, by number, having checked that each runs forwards.
#[track_caller]
fn ordered_edges(out: &str) -> Vec<(usize, usize)> {
    let (tree, order) = out.split_once(" order:\n").unwrap();
    let mut edges = vec![];
    for (line, place) in order.lines().zip(1..) {
        let mut numbers = line.split_whitespace().filter_map(|word| word.strip_prefix('#'));
        assert_eq!(numbers.next().unwrap().parse(), Ok(place));
        edges.extend(numbers.map(|read| (read.parse().unwrap(), place)));
    }
    assert!(edges.iter().all(|(from, to)| from < to), "{out}");
    assert_eq!(tree.matches('#').count(), order.lines().count());
    edges
}

#[test]
fn the_order_respects_every_edge_and_dot_has_the_same_edges() {
    let acyclic = STANDARD.iter().filter(|spec| !["liveness", "desugar"].contains(&spec.name));
    let standard = acyclic.map(|spec| (spec.name.to_owned(), spec.sample));
    let others = [
        ("unordered", "a x"),
        ("unordered", "b x"),
        ("fields", "4: 1, 2, 3"),
        ("lists", "aa;bbb!a"),
        ("lists", "a;"),
        ("alike", "[(aa),(),(a)]"),
    ];
    for (spec, input) in standard.chain(others.map(|(module, input)| (own(module), input))) {
        let mut edges = ordered_edges(&graph(&[&spec, "-e", input], ""));
        assert!(!edges.is_empty(), "{spec}");
        let dot = graph(&[&spec, "-e", input, "--format", "dot"], "");
        let number = |name: &str| -> usize {
            let (_, label) = dot.split_once(&format!("  {name} [label=\"")).unwrap();
            label.split(' ').next().unwrap().parse().unwrap()
        };
        let arrows = dot.lines().filter(|line| line.starts_with("  v")).filter_map(|line| {
            let (from, to) = line.trim().split_once(" -> ")?;
            Some((number(from), number(to.split([' ', ';']).next()?)))
        });
        let mut arrows: Vec<_> = arrows.collect();
        arrows.sort_unstable();
        edges.sort_unstable();
        assert_eq!(arrows, edges, "{spec}");
    }
}

#[test]
fn the_order_is_the_schedules_where_there_is_one() {
    // The whole of a list's length is found in its first visit, before any scale goes down.
    let out = graph(&["binary", "-e", "10.1"], "");
    assert_lines(&out, &["in the schedule's order:", "#3 L.length <- #2 L.length"]);
    assert_lines(&graph(&[&own("unordered"), "-e", "b x"], ""), &["in a topological order:"]);
}

#[test]
fn a_cycle_through_a_circular_attribute_is_iterated() {
    let out = graph(&["liveness", "-e", "while (i) while (j) i = j;"], "");
    assert_eq!(out.matches("(last round)").count(), 2, "{out}");
    assert!(!out.contains("never evaluated") && !out.contains("cycle:"), "{out}");
}

#[test]
fn computed_children_are_left_to_eval() {
    let run = agc(&["graph", "desugar", "-e", "x = 1;"], "");
    assert!(run.status == 2 && run.err.contains("--arrows"), "{}", run.err);
}

#[test]
fn trees_and_syntax_errors_are_those_of_the_generated_parser() {
    for spec in STANDARD.iter().filter(|spec| spec.name != "desugar") {
        let symbols = |out: String| {
            let tree = out.lines().take_while(|line| !line.is_empty());
            let symbol = |line: &str| line.trim_start_matches(['│', '├', '└', '─', ' ']).to_owned();
            Vec::from_iter(tree.map(|line| symbol(line).split("  ").next().map(str::to_owned)))
        };
        let run = |command, input: &str| agc(&[command, spec.name, "-e", input], "");
        assert_eq!(symbols(run("graph", spec.sample).out), symbols(run("eval", spec.sample).out));
        for input in ["", &format!("{} §", spec.sample)] {
            let (ours, theirs) = (run("graph", input), run("eval", input));
            assert_eq!((ours.status, ours.err), (theirs.status, theirs.err));
        }
    }
}

#[test]
fn productions_mark_generated_equations_and_hide_their_groups() {
    let expected = [
        "given Record.offset↓, num.text, Field.offset↑",
        "Field.offset↓ <- Field.offset↑, Record.offset↓ (generated: chain)",
        "Field.unit <- num.size",
        "Record.end <- Field.offset↑",
    ];
    assert_lines(&graph(&[&own("fields")], ""), &expected);
    assert_lines(&graph(&[&own("alike")], ""), &["S.v <- A1.v, A2.v", "S.v <- A.v"]);
}

#[test]
fn a_chain_runs_from_element_to_element() {
    let out = graph(&[&own("lists"), "-e", "aa;bb!a"], "");
    let expected = [
        "#3 [A.v] <- #1 A.v, #2 A.v",
        "#6 B.n↓ <- #4 (B*).n↓ (generated: chain)",
        "#10 B.n↓ <- #8 B.n↑ (generated: chain)",
        "#14 S.v <- #11 B.v, #7 B.v, #13 A.v, #12 B.n↑",
    ];
    assert_lines(&out, &expected);
}

#[test]
fn a_circular_spec_shows_the_cycle_on_the_input() {
    let run = |arguments: &[&str]| agc(&[&["graph", &own("circular")], arguments].concat(), "");
    let cyclic = run(&["-e", "q"]);
    assert_eq!(cyclic.status, 1);
    assert_lines(&cyclic.out, &["#1 A.i -> #2 B.i -> #3 B.s -> #4 A.s -> #1 A.i"]);
    assert!(cyclic.err.contains("on this input, `A.i` depends on itself"));
    assert_eq!(run(&["-e", "q", "--format", "dot"]).out.matches("color=red").count(), 4);

    let spared = run(&["-e", "p"]);
    assert_eq!((spared.status, ordered_edges(&spared.out).len()), (1, 4));
    let productions = run(&[]);
    assert_eq!(productions.status, 1);
    assert_lines(&productions.out, &["B.i <- A.i (generated: copy)"]);
}

#[test]
fn a_spec_with_other_errors_has_no_graph() {
    let run = agc(&["graph", &own("incomplete")], "");
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    assert!(run.err.contains("has no equation for `S.n`"), "{}", run.err);
}

#[test]
fn quotes_and_escapes_stay_text_in_dot() {
    let dot = graph(&[&own("quotes"), "-", "--format", "dot"], "\" <b>&lt;\\G\n\x1b \\N");
    for label in [r#""\"\\\"\"""#, r#""word\n\"<b>&amp;lt;\\\\G\\n\\u{1b}\"""#, r#""\"\\\\N\"""#] {
        assert!(dot.contains(&format!("[label={label},")), "no {label} in\n{dot}");
    }
}

#[test]
fn dot_has_no_character_that_xml_refuses() {
    let dot = graph(&[&own("quotes"), "-", "--format", "dot"], "\" <\u{fffe}\u{ffff}\0 \\N");
    assert!(dot.contains(r"<\\u{fffe}\\u{ffff}\\"), "{dot}");
    assert!(!dot.contains(['\u{fffe}', '\u{ffff}', '\0']), "{dot}");
}

#[test]
fn deep_trees_and_long_lists_print_in_linear_space() {
    const SIZE: usize = 10_000;
    let nested = format!("{}1{}$", "(".repeat(SIZE), ")".repeat(SIZE));
    let lists = format!("{};{}", "a".repeat(SIZE), "b".repeat(SIZE));
    for (spec, input) in [("calc".to_owned(), nested), (own("lists"), lists)] {
        let text = graph(&[&spec, "-"], &input);
        assert!(ordered_edges(&text).len() < 8 * SIZE && text.len() < 2000 * SIZE);
        assert!(graph(&[&spec, "-", "--format", "dot"], &input).len() < 2000 * SIZE);
    }
}
