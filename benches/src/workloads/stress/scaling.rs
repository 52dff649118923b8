//! How time and memory grow when an extreme file is made ten times as large.

use super::{Agc, Outcome, Run, levels, lines, spec};

/// Odd, so that the median is a time that was measured.
const ROUNDS: usize = 3;

/// What it is, how many make the smaller file, and the file with that many.
type Shape = (&'static str, usize, fn(usize) -> String);

const TOKEN: Shape = ("bytes in one token", 1_000_000, |n| format!("real {}", "x".repeat(n)));
const LINE: Shape = ("terms on one line", 500_000, |n| "1+".repeat(n) + "1");
const BAD_LINE: Shape = ("terms, then an error", 500_000, |n| "1+".repeat(n) + "*");
const COMMENTS: Shape = ("unclosed comments", 100_000, |n| program(&"(* ".repeat(n)));
const TYPE_ERRORS: Shape =
    ("lines with a type error", 10_000, |n| program(&"a := 'x';\n".repeat(n)));
const SYNTAX_ERRORS: Shape =
    ("lines with a syntax error", 10_000, |n| program(&"a := ;\n".repeat(n)));
const LEXICAL_ERRORS: Shape =
    ("lines with a stray character", 10_000, |n| program(&"a := §;\n".repeat(n)));
const DEEP: Shape = ("nested brackets", 10_000, |n| "(".repeat(n) + "1" + &")".repeat(n));
const UNCLOSED: Shape = ("unclosed brackets", 10_000, |n| "(".repeat(n) + "1");
const WIDE: Shape = ("statements in one list", 2_000, |n| "x = 1;\n".repeat(n));
const SUGAR: Shape = ("nested `for`s", 50, |n| "for i = 1 to 2 ".repeat(n) + "print i;");
const FLAT_SPEC: Shape = ("productions, of statements", 100, statements);
const LEVELS_SPEC: Shape = ("productions, of precedence levels", 100, |n| levels(n / 2));

const VIEWS: [(&str, &str); 6] = [
    ("text", "└──"),
    ("json", "\"nodes\""),
    ("svg", "</svg>"),
    ("svg --arrows", "</svg>"),
    ("dot", "digraph"),
    ("html", "</html>"),
];

pub fn run() {
    let agc = Agc::build();
    println!("| 1× | `agc` | 1×, ms | 10×, ms | time, 10× ÷ 1× | memory at 10×, MB | 10× ÷ 1× |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    let row = |shape, arguments: &str, outcome| compare(&agc, shape, arguments, outcome);

    row(TOKEN, "eval decl FILE --format json", (0, "real"));
    row(LINE, "eval calc FILE --attr val", (0, "00001"));
    row(BAD_LINE, "eval calc FILE --attr val", (1, "unexpected \"*\""));
    for (shape, message) in [
        (COMMENTS, "unclosed comment"),
        (TYPE_ERRORS, "must be integer"),
        (SYNTAX_ERRORS, "unexpected \";\""),
        (LEXICAL_ERRORS, "unexpected character"),
    ] {
        row(shape, "eval minipascal FILE --depth 1", (1, message));
    }
    row(TYPE_ERRORS, "eval minipascal FILE --depth 1 --recover", (1, "must be integer"));
    row(SYNTAX_ERRORS, "eval minipascal FILE --depth 1 --recover", (1, "missing"));
    row(UNCLOSED, "eval calc FILE --attr val --recover", (1, "missing"));
    for (shape, spec) in [(DEEP, "calc"), (WIDE, "tac")] {
        for (format, text) in VIEWS {
            row(shape, &format!("eval {spec} FILE --format {format}"), (0, text));
        }
    }
    row(DEEP, "eval calc FILE --trace", (0, "leave L"));
    row(DEEP, "graph calc FILE", (0, "val"));
    row(DEEP, "parse calc FILE", (0, "└──"));
    row(SUGAR, "eval desugar FILE", (0, "(computed)"));
    for shape in [FLAT_SPEC, LEVELS_SPEC] {
        row(shape, "check FILE", (0, "-attributed"));
        row(shape, "expand FILE", (0, "pub fn run"));
    }
}

fn compare(agc: &Agc, (name, size, make): Shape, arguments: &str, outcome: Outcome) {
    let is_spec = arguments.split(' ').nth(1) == Some("FILE");
    let file = if is_spec { "spec.rs" } else { "input" };
    let [small, large] = [size, 10 * size].map(|size| {
        agc.write(file, &make(size));
        let mut runs: Vec<Run> =
            (0..ROUNDS).map(|_| agc.run(&arguments.replace("FILE", file), outcome)).collect();
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        runs.swap_remove(ROUNDS / 2)
    });
    println!(
        "| {size} {name} | `{}` | {:.0} | {:.0} | {:.1} | {:.0} | {:.1} |",
        arguments.replace(" FILE", ""),
        small.seconds * 1e3,
        large.seconds * 1e3,
        large.seconds / small.seconds,
        large.megabytes,
        large.megabytes / small.megabytes,
    );
}

fn program(statements: &str) -> String {
    format!("program P; var a: integer; begin\n{statements}\nend P.\n")
}

/// Statements that differ in their keyword.
fn statements(count: usize) -> String {
    let productions = lines(count, |n| format!(r#"S -> "k{n}" id {{ S.v = S.depth + {n}; }}"#));
    spec(&format!(
        r#"token id = r"[a-z]+"; context depth: i64 on P, S = 0; syn v: i64 on P, S;
        P -> S* {{ P.v = S.v.iter().sum(); }} {productions}"#
    ))
}
