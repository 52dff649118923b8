//! Labels, notes, help, codes and fixes: from the macros to reports, JSON and samples.

use std::cell::Cell;

use attrgram::{Diagnostic, grammar};
use serde_json::{Value, json};

thread_local! {
    static NOTES: Cell<usize> = const { Cell::new(0) };
}

fn counted_note() -> usize {
    NOTES.replace(NOTES.get() + 1)
}

macro_rules! pairs {
    ($name:ident $($option:tt)*) => {
        #[grammar($($option)*)]
        mod $name {
            const CODE: &str = "same";

            fn note(text: &str) -> usize {
                text.len()
            }

            rules! {
                token id = "[a-z]+";
                token num = "[0-9]+";
                skip "#.*";
                syn names: Vec<String> on Pairs;
                syn name: String on Pair;

                Pairs -> Pair* { Pairs.names = Pair.name; }
                Pair -> label:id "=" code:id ";" {
                    let name: String = label.text.to_uppercase();
                    Pair.name = name;
                    ensure!(label.text != code.text, code, "`{name}` again, {} long", note(code.text);
                            fix(code, name, "shout {name}"), note("one"), code(CODE),
                            label(label, "first `{}`", label.text), help("{n} ways", n = 2),
                            note("two {}", super::counted_note()), fix(Pair, "", String::from("drop it")),);
                }
                | num id? "!" id1* ";" {
                    Pair.name = ensure!(num.text.parse::<u8>(), num, else 0; code(num.text.to_owned() + "!"),
                                        label(id, "one"), label(id1, "many")).to_string();
                    if Pair.name == "7" { warning!(num, "odd"; label(num, "this"), fix(num, '{', "open")) }
                }
            }
        }
    };
}
pairs!(scheduled);
pairs!(on_demand evaluator = on_demand, workspace);

/// All that a diagnostic says, with each place as its text.
fn describe(found: &Diagnostic, text: &str) -> String {
    let labels = found.labels.iter().map(|own| (&text[own.span.range()], &own.message));
    let fixes =
        found.fixes.iter().map(|own| (&text[own.span.range()], &own.new_text, &own.message));
    let (labels, fixes) = (Vec::from_iter(labels), Vec::from_iter(fixes));
    format!("{found} {:?} {labels:?} {:?} {:?} {fixes:?}", found.code, found.notes, found.help)
}

#[test]
fn every_evaluator_gives_the_same_extras() {
    let text = "a = b;\nc = c;\n300 x ! y z; 7!;\n256 ! w;";
    let expected = [
        r#"2:5: `C` again, 1 long Some("same") [("c", "first `c`")] ["one", "two 0"] Some("2 ways") [("c", "C", "shout C"), ("c = c;", "", "drop it")]"#,
        r#"3:1: number too large to fit in target type Some("300!") [("x", "one"), ("y z", "many")] [] None []"#,
        r#"3:14: warning: odd None [("7", "this")] [] None [("7", "{", "open")]"#,
        r#"4:1: number too large to fit in target type Some("256!") [("", "one"), ("w", "many")] [] None []"#,
    ];
    let check = |found: &[Diagnostic]| {
        assert_eq!(Vec::from_iter(found.iter().map(|own| describe(own, text))), expected);
        assert_eq!(NOTES.take(), 1, "only a failed `ensure!` evaluates its extras");
    };
    check(scheduled::run(text).unwrap_err().diagnostics());
    check(scheduled::evaluate(&scheduled::parse(text).unwrap()).unwrap_err().diagnostics());
    check(scheduled::annotate(&scheduled::parse(text).unwrap()).unwrap().diagnostics());
    check(on_demand::run(text).unwrap_err().diagnostics());
    let mut workspace = on_demand::Workspace::new();
    workspace.set("", text);
    check(&workspace.diagnostics());
}

#[test]
fn a_report_draws_them() {
    let text = "c =\n  c; 7!;";
    let report = scheduled::run(text).unwrap_err().report("f", text);
    let expected = "\
Error[same]: `C` again, 1 long
   ╭─[ f:2:3 ]
   │
 1 │ c =
   │ ┬
   │ ╰── first `c`
 2 │   c; 7!;
   │   ┬
   │   ╰── here
   │
   │ Help: 2 ways
   │       shout C: `C`
   │       or drop it (line 1)
   │
   │ Note 1: one
   │
   │ Note 2: two 0
───╯
Warning: odd
   ╭─[ f:2:6 ]
   │
 2 │   c; 7!;
   │      ┬
   │      ╰── this
   │
   │ Help: open: `{`
───╯
";
    assert!(report == expected, "\n{report}");
}

#[grammar(files, extensible)]
mod names {
    rules! {
        token id = "[a-z]+";
        collect defs: Vec<node::Def> on Program;

        Program -> File*
        File -> Def*
        Def -> "def" id {
            root->defs += Def;
            let first: Option<node::Def> = root->defs.iter().copied().find(|d| d->text == Def.text);
            ensure!(first == Some(Def), id, "twice"; code("\"<\u{1b}"), label(first, "first"),
                    label(None::<node::Def>, "left out"), fix(first, "", "remove the first"));
        }
    }
}

#[grammar(extends(names))]
mod more_names {
    rules! {
        Def -> "old" id { warning!(id, "old"; label(Def, "all of this"), note("{}", id.text)); }
    }
}

#[test]
fn an_extension_has_its_own_and_those_of_its_base() {
    let text = "def x def x old z";
    let error = more_names::run(text).unwrap_err();
    let found = Vec::from_iter(error.diagnostics().iter().map(|own| describe(own, text)));
    assert!(found[0].contains(r#"[("def x", "first")]"#), "{found:?}");
    assert_eq!(found[1], r#"1:17: warning: old None [("old z", "all of this")] ["z"] None []"#);
}

#[test]
fn a_label_may_be_in_another_file() {
    let mut workspace = names::Workspace::new();
    workspace.set("a", "def y\n def x");
    workspace.set("b", "def x");
    let report = workspace.report();
    let parts = [
        "Error[\"<\\u{1b}]: twice",
        "╭─[ b:1:5 ]",
        "├─[ a:2:2 ]",
        " 2 │  def x",
        "Help: remove the first (a, line 2)",
    ];
    parts.iter().for_each(|part| assert!(report.contains(part), "no {part} in\n{report}"));
    assert!(workspace.diagnostics()[0].report("b", "def x").contains("Note: a:2:2: first"));

    let json: Value = serde_json::from_str(&workspace.read(|all| all.view().to_json())).unwrap();
    let expected = json!({
        "severity": "error", "file": "b", "span": [4, 5], "line": 1, "column": 5, "message": "twice",
        "code": "\"<\u{1b}", "notes": [], "help": null,
        "labels": [{"file": "a", "span": [7, 12], "line": 2, "column": 2, "message": "first"}],
        "fixes": [{
            "file": "a", "span": [7, 12], "line": 2, "column": 2, "message": "remove the first",
            "new_text": "",
        }],
    });
    assert_eq!(json["diagnostics"][0], expected);
}

#[test]
fn a_report_draws_100_over_all_files() {
    let mut workspace = names::Workspace::new();
    for name in ["a", "b", "c"] {
        workspace.set(name, "def x\n".repeat(40));
    }
    let report = workspace.report();
    assert_eq!(report.matches("]: twice").count(), 100);
    assert!(report.ends_with("… and 19 more errors\n"));
}

#[test]
fn a_sample_can_expect_a_code() {
    let passing = [
        ("c = c; # expect: error[same]", 1),
        ("c = c; # expect: error [same] \"again\"", 1),
        ("c = ; # expect: error[syntax]", 1),
        // The first fits both errors, and must leave the second its own.
        ("300!; 400!; # expect: error \"too large\" expect: error[300!]", 2),
        // Brackets that belong to the comment.
        ("c = c; # [[ expect: error ]]", 1),
        ("c = c; # expect: error [ ]", 1),
        ("c = c; 7!; # expect: error [expect: warning]", 2),
    ];
    for (text, count) in passing {
        assert_eq!(scheduled::check_sample(text), Ok(count), "{text}");
    }
    let failing = [
        ("c = c; # expect: error[sam]", "has no error[sam]; it has error[same]"),
        ("c = c; # expect: error[same] \"x\"", "no error[same] that says \"x\""),
        ("7!; # expect: warning[odd]", "it has one with no code"),
        ("c = c; # expect: error[same", "malformed"),
    ];
    for (text, part) in failing {
        let error = scheduled::check_sample(text).expect_err(text).to_string();
        assert!(error.contains(part), "{text}: {error}");
    }
}

#[test]
fn every_view_marks_a_missing_token() {
    let mut workspace = on_demand::Workspace::new();
    workspace.set("", "a = b c = d;");
    let report = workspace.report();
    assert!(report.starts_with("Error: ") && report.contains("Help: "), "{report}");
    workspace.read(|all| {
        let view = all.file("").unwrap().view();
        for shown in [view.to_string(), view.to_dot(), view.to_svg(), view.to_html()] {
            assert_eq!(shown.matches(" (missing)").count(), 1, "{shown}");
        }
        let json: Value = serde_json::from_str(&view.to_json()).unwrap();
        let nodes = json["nodes"].as_array().unwrap().iter();
        let missing = nodes.filter(|node| node["missing"] == true).map(|node| &node["symbol"]);
        assert_eq!(Vec::from_iter(missing), ["\";\""]);
        assert_eq!(json["diagnostics"][0]["code"], "syntax");
    });
}
