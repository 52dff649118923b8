//! What it costs to be refused, far past each limit.

use std::fs::File;

use super::{Agc, levels, lines, spec};

/// Each word of the input starts an evaluation that never ends.
const ENDLESS: &str = r#"
    circular syn count: u64 on Rounds = 0;
    syn at(n: u64): u64 on Arguments;
    syn v: u64 on S, Deep;
    context depth: u32 on S, Wide = 0;
    syn v: u64 on Wide;

    S -> Rounds { S.v = Rounds.count; } | Arguments { S.v = Arguments.at(0); } | Deep | Wide;
    Rounds -> "rounds" { Rounds.count = Rounds.count + 1; }
    Arguments -> "arguments" { Arguments.at(n) = Arguments.at(n + 1); }
    Deep -> "nesting" as again { child W: Deep = build::again(); ..W }
    Wide -> "leaf" as leaf { Wide.v = 1; }
          | "nodes" as fork {
              child A: Wide = if Wide.depth < 60 { build::fork() } else { build::leaf() };
              child B: Wide = if Wide.depth < 60 { build::fork() } else { build::leaf() };
              A.depth = Wide.depth + 1;
              B.depth = Wide.depth + 1;
              Wide.v = A.v + B.v;
          }
"#;

pub fn run() {
    let agc = Agc::build();
    println!("| refused | seconds | memory, MB |\n|---|--:|--:|");
    let row = |name: &str, arguments: &str, message: &str| {
        let run = agc.run(arguments, (1, message));
        println!("| {name} | {:.2} | {:.0} |", run.seconds, run.megabytes);
    };

    // Sparse, so that it takes no room.
    File::create(agc.folder.join("huge")).unwrap().set_len(5 << 30).unwrap();
    row("an input of 5 GiB", "eval calc huge", "1 GiB");

    let optional = |count| (0..count).map(|n| format!(r#" "t{n}"?"#)).collect::<String>();
    let specs = [
        ("a lexer of 2⁴⁰ states", spec(r#"token t = r"[ab]*a[ab]{40}"; S -> t;"#), "states"),
        ("40 optional parts", spec(&format!("S -> {};", optional(40))), "optional"),
        (
            "3,000 productions of 10 optional parts",
            spec(&lines(3_000, |n| format!(r#"S -> "k{n}" {};"#, optional(10)))),
            "symbols",
        ),
        (
            "100,000 productions",
            spec(&lines(100_000, |n| format!(r#"S -> "k{n}";"#))),
            "productions",
        ),
        ("5,000 levels of precedence", levels(5_000), "too large"),
        (
            "100,000 nested brackets in an equation",
            spec(&format!(
                r#"S -> "a" {{ S.v = {}1{}; }}"#,
                "(".repeat(100_000),
                ")".repeat(100_000)
            )),
            "nest",
        ),
    ];
    for (name, text, message) in specs {
        agc.write("spec.rs", &text);
        row(name, "check spec.rs", message);
    }

    agc.compile("endless.rs", ENDLESS);
    for (limit, name) in [
        ("rounds", "a fixed point that never settles"),
        ("arguments", "a call with ever new arguments"),
        ("nesting", "a child that computes itself"),
        ("nodes", "a computed tree of 2⁶⁰ nodes"),
    ] {
        row(name, &format!("eval endless.rs -e {limit} --attr v"), &format!("limits({limit} ="));
    }

    agc.write("grammar.bnf", "S -> S S | a\n");
    agc.write("input", &"a ".repeat(100_000));
    row("an ambiguous input of 100,000 tokens", "parse grammar.bnf input", "steps");
    agc.write("grammar.bnf", "S -> a S b | a S c | a\n");
    row("exponential backtracking", "parse grammar.bnf input --method backtrack", "steps");
    let doubling = lines(60, |n| format!("A{} -> A{n} a | A{n} b", n + 1));
    agc.write("grammar.bnf", &format!("A0 -> A60 c | d\n{doubling}"));
    row("a transformation to 2⁶⁰ productions", "transform grammar.bnf --left-recursion", "symbols");
}
