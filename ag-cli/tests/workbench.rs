//! `agc table`, `agc parse`, `agc transform` and `agc new --from`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

const GRAMMARS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/grammars");

/// The status, standard output and standard error.
fn agc(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_agc"))
        .args(arguments)
        .current_dir(GRAMMARS)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn printed(arguments: &[&str]) -> String {
    let (status, out, err) = agc(arguments);
    assert_eq!(status, 0, "{err}");
    out
}

#[track_caller]
fn refused(arguments: &[&str], part: &str) {
    let (status, _, err) = agc(arguments);
    assert!(status == 1 && err.contains(part), "status {status}:\n{err}");
}

fn table(grammar: &str, method: &str) -> Value {
    serde_json::from_str(&printed(&["table", grammar, "--method", method, "--format", "json"]))
        .unwrap()
}

fn scratch(name: &str, text: &str) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, text).unwrap();
    path.display().to_string()
}

#[test]
fn counts_and_verdicts_are_those_of_bison() {
    let rows = Vec::from_iter(
        include_str!("grammars/counts.tsv").lines().filter(|line| !line.starts_with('#')),
    );
    assert_eq!(rows.len(), 10);
    for row in rows {
        let cells = Vec::from_iter(row.split('\t'));
        let (grammar, mut ours) = (format!("{}.bnf", cells[0]), vec![cells[0].to_string()]);
        for found in ["lalr", "lr1"].map(|method| table(&grammar, method)) {
            ours.push((found["states"].as_u64().unwrap() + 1).to_string());
            ours.extend(
                ["shift_reduce", "reduce_reduce", "conflict_states"]
                    .map(|key| found[key].to_string()),
            );
            assert_eq!(found["examples"].as_array().unwrap().is_empty(), found["conflicts"] == 0);
        }
        ours.extend(["slr", "ll1"].map(|method| {
            if table(&grammar, method)["conflicts"] == 0 { "yes" } else { "no" }.into()
        }));
        assert_eq!(ours, cells);
    }
}

#[test]
fn lr0_reduces_whatever_comes_next() {
    let pairs = scratch("pairs.bnf", "S → AA\nA → aA | b");
    let found = table(&pairs, "lr0");
    assert_eq!((&found["states"], &found["conflicts"]), (&json!(7), &json!(0)));
    assert_eq!(found["table"][4], json!({"a": ["r3"], "b": ["r3"], "$": ["r3"]}));
    assert_eq!(found["table"][1], json!({"$": ["acc"]}));
    let right = printed(&["parse", &pairs, "-e", "abb", "--method", "lr0", "--show", "right"]);
    assert_eq!(right, "3 2 3 1\n");
    assert!(printed(&["table", &pairs]).contains("LR(0)    yes  7 states"));

    // The two states with `T -> T • * F` beside a finished item.
    let found = table("etf.bnf", "lr0");
    let places = [0, 1].map(|index| &found["examples"][index]["where"]);
    assert_eq!(places, ["state 2 on *: shift/reduce", "state 9 on *: shift/reduce"]);
    let summary: Value =
        serde_json::from_str(&printed(&["table", "etf.bnf", "--format", "json"])).unwrap();
    assert_eq!((&summary["lr0"]["states"], &summary["lr0"]["conflicts"]), (&json!(12), &json!(2)));
    refused(&["parse", "etf.bnf", "-e", "id", "--method", "lr0"], "not LR(0)");
}

#[test]
fn clr_means_lr1() {
    assert_eq!(table("lvalue.bnf", "clr"), table("lvalue.bnf", "lr1"));
    let trace = |method| {
        printed(&["parse", "lvalue.bnf", "-e", "*id=id", "--show", "trace", "--method", method])
    };
    assert_eq!(trace("clr"), trace("lr1"));
}

#[test]
fn an_augmented_grammar_has_the_tables_of_the_plain_one() {
    let rules = "E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id";
    for first in ["E' -> E", "E′ → E $", "S -> E $", "E0 -> E", "0. Z -> E", "S' -> E #"] {
        let augmented = scratch("augmented.bnf", &format!("{first}\n{rules}"));
        for method in ["lr0", "slr", "lalr", "lr1"] {
            let ours = table(&augmented, method)["table"].to_string().replace('#', "$");
            let ours: Value = serde_json::from_str(&ours).unwrap();
            assert_eq!(ours, table("etf.bnf", method)["table"], "{first}, {method}");
        }
        let (_, left, warnings) = agc(&["parse", &augmented, "-e", "id + id", "--show", "left"]);
        assert_eq!((&*left, &*warnings), ("0 1 2 4 6 4 6\n", ""), "{first}");
    }
    for ordinary in ["S -> E", "S' -> E | x", "S -> E $ | x", "S -> E eof"] {
        let found = table(&scratch("ordinary.bnf", &format!("{ordinary}\n{rules}")), "slr");
        assert!(found["augmented"] == false && found["states"].as_u64() > Some(12), "{ordinary}");
    }
}

#[test]
fn an_end_marker_is_the_end_of_input() {
    let marked = scratch("marked.bnf", "S' -> S $\nS -> ( S ) S | ε");
    let found = table(&marked, "lr1");
    assert_eq!(found["items"][0][0], json!({"item": "S' -> • S $", "lookaheads": []}));
    assert_eq!(found["items"][1][0]["item"], "S' -> S • $");
    assert_eq!((&found["nullable"], &found["first"]["S'"]), (&json!(["S"]), &json!(["(", "$"])));
    assert_eq!(found["follow"], json!({"S'": [], "S": [")", "$"]}));
    for (input, method) in [("()", "slr"), ("() $", "slr"), ("()$\n", "ll1"), ("()", "backtrack")] {
        let left = printed(&["parse", &marked, "-e", input, "--method", method, "--show", "left"]);
        assert_eq!(left, "0 1 2 2\n");
    }
    assert_eq!(printed(&["transform", &marked]), "S' -> S $\nS -> ( S ) S | ε\n");
    let from_one = scratch("from_one.bnf", "1. S' -> S\n2. S -> x");
    assert_eq!(table(&from_one, "slr")["table"][2]["$"], json!(["r2"]));
}

#[test]
fn the_left_and_right_parse_are_the_textbooks() {
    for method in [&[][..], &["--method", "slr"], &["--method", "lalr"], &["--method", "lr1"]] {
        let show = |what| {
            printed(&[&["parse", "etf.bnf", "-e", "id + id", "--show", what], method].concat())
        };
        assert_eq!((show("left"), show("right")), ("1 2 4 6 4 6\n".into(), "6 4 2 6 4 1\n".into()));
    }
}

#[test]
fn the_transformed_expressions_are_ll1() {
    let transformed =
        scratch("transformed.bnf", &printed(&["transform", "etf.bnf", "--left-recursion"]));
    let found = table(&transformed, "ll1");
    assert_eq!((&found["conflicts"], &found["follow"]["T'"]), (&json!(0), &json!(["+", ")", "$"])));
    let left = |method| {
        printed(&["parse", &transformed, "-e", "id*(id)", "--show", "left", "--method", method])
    };
    assert_eq!(left("ll1"), left("backtrack"));
}

#[test]
fn each_transformation_is_done_alone_or_else_both() {
    let grammar = scratch("both.bnf", "E -> E + T | T\nT -> id | id ( E )\n");
    let (recursive, iterative) = ("E -> E + T | T\n", "E -> T E'\nE' -> + T E' | ε\n");
    let (common, factored) = ("T -> id | id ( E )\n", "T -> id T'\nT' -> ( E ) | ε\n");
    assert_eq!(printed(&["transform", &grammar, "--left-factor"]), [recursive, factored].concat());
    assert_eq!(printed(&["transform", &grammar, "--left-recursion"]), [iterative, common].concat());
    assert_eq!(printed(&["transform", &grammar]), [iterative, factored].concat());
}

#[test]
fn a_method_that_does_not_suit_says_why() {
    refused(&["parse", "etf.bnf", "-e", "id", "--method", "ll1"], "not LL(1)");
    refused(&["parse", "lvalue.bnf", "-e", "id", "--method", "slr"], "not SLR(1)");
    refused(
        &["parse", "indirect_left.bnf", "-e", "b", "--method", "backtrack"],
        "by `S -> A a` and `A -> S c`",
    );
    refused(&["parse", "hidden_left.bnf", "-e", "x", "--method", "backtrack"], "left-recursive");
    refused(
        &["parse", "palindromes.bnf", "-e", "abba", "--method", "backtrack", "--max-steps", "5"],
        "after 5 steps",
    );
    refused(
        &["parse", "etf.bnf", "-e", "id id", "--method", "slr"],
        "expected one of `+`, `*`, end of input",
    );
    refused(&["parse", "etf.bnf", "-e", "id ? id"], "no terminal starts here");
}

#[test]
fn an_ambiguous_input_has_catalan_many_trees() {
    let count = |input, cap| {
        printed(&["parse", "ambiguous.bnf", "-e", input, "--show", "all-trees", "--max-trees", cap])
    };
    assert!(count("id+id+id+id+id+id", "100").starts_with("42 trees\n"));
    assert!(count("id+id+id+id+id+id", "41").starts_with("more than 41 trees"));
    let endless = scratch("endless.bnf", "S -> S S | S | a | ε");
    assert!(
        printed(&["parse", &endless, "-e", "aa", "--show", "all-trees"])
            .starts_with("more than 20")
    );
    assert!(agc(&["parse", "ambiguous.bnf", "-e", "id+id+id"]).2.contains("ambiguous"));
}

#[test]
fn a_spec_is_a_grammar_too() {
    assert_eq!(
        printed(&["parse", "ast", "-e", "a + b * c", "--show", "ast"]),
        "+\n├── id:a\n└── *\n    ├── id:b\n    └── id:c\n"
    );
    assert_eq!(table("minipascal", "lalr")["conflicts"], 0);
    let transformed = scratch("pascal.bnf", &printed(&["transform", "minipascal"]));
    assert_eq!(agc(&["table", &transformed]).2, "");
}

#[test]
fn terminals_stay_text_in_pictures() {
    let grammar = scratch("marks.bnf", "S -> '\"' '</text>' '\\\\' '\\u{1b}'");
    let svg = printed(&["parse", &grammar, "-e", "\" </text> \\ \u{1b}", "--format", "svg"]);
    assert!(svg.contains("&lt;/text&gt;") && !svg.contains('\u{1b}'));
    let dot = printed(&["table", &grammar, "--method", "slr", "--format", "dot"]);
    assert!(dot.contains(r#"[label="\"\\\"\""]"#) && !dot.contains('\u{1b}'), "{dot}");
}

#[test]
fn a_new_spec_has_the_same_tables_as_its_grammar() {
    let grammar = scratch(
        "primes.bnf",
        "<a sum> -> T E'\nE' -> + T E' | ε\nT -> ( <a sum> ) | as | T1 , T1\nT1 -> x\nas -> y",
    );
    let spec = grammar.replace(".bnf", ".rs");
    let _ = fs::remove_file(&spec);
    printed(&["new", &spec, "--from", &grammar]);
    assert_eq!(agc(&["check", &spec]).2, "");
    assert_eq!(table(&spec, "lr1")["states"], table(&grammar, "lr1")["states"]);
}

#[test]
fn each_lr_method_reduces_the_production_with_the_tighter_level() {
    for method in ["slr", "lalr", "lr1"] {
        let parse = ["parse", "ranked.rs", "-e", "a x", "--method", method, "--show", "left"];
        assert_eq!(printed(&parse).trim(), "2 4");
        let table = printed(&["table", "ranked.rs", "--method", method]);
        assert!(table.contains("with precedence applied"), "{table}");
    }
}

#[test]
fn soft_tokens_and_layout_are_split_as_the_spec_does() {
    let input = "IF a:\n  if = b\n";
    for method in ["lalr", "ll1", "backtrack"] {
        let left =
            printed(&["parse", "blocks.rs", "-e", input, "--show", "left", "--method", method]);
        assert_eq!(left, "2 1\n");
    }
    let tree = printed(&["parse", "blocks.rs", "-e", input]);
    let leaves =
        Vec::from_iter(tree.lines().map(|line| line.trim_start_matches(['│', '├', '└', '─', ' '])));
    assert_eq!(
        leaves.join(" "),
        "Stmt if id:a : %newline %indent Stmt id:if = id:b %newline %dedent"
    );
    assert!(!printed(&["parse", "blocks.rs", "-e", input, "--show", "ast"]).contains('%'));
    refused(&["parse", "blocks.rs", "-e", "if a:\nb = c"], "<text>:2:1");
}

#[test]
fn tokens_that_cannot_be_found_are_not_guessed() {
    let spec = include_str!("grammars/blocks.rs");
    refused(&["parse", "blocks.rs", "-e", "a = [[ x ]] b"], "compiles no Rust");
    refused(&["graph", "blocks.rs", "-e", "a = [[ x ]] b"], "compiles no Rust");

    let plain = "#[grammar] mod m { rules! { skip \"<\" then f; S -> S S | \"a\" } }";
    let plain = scratch("only_then.rs", plain);
    printed(&["parse", &plain, "-e", "a a"]);
    refused(&["parse", &plain, "-e", "a <> a"], "compiles no Rust");

    let ambiguous =
        scratch("ambiguous_blocks.rs", &spec.replace("Stmt -> ", "Stmt -> Stmt1 Stmt2 | "));
    refused(&["parse", &ambiguous, "-e", "a = b"], "mend its conflicts");
}
