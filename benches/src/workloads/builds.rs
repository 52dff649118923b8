//! What a user waits for in a debug build: from clean, and after editing one equation.
//!
//! The crates are written to `target/builds`. Each program is run after each build, and checked.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const BENCHES: &str = env!("CARGO_MANIFEST_DIR");
/// Odd, so that the median is a time that was measured.
const EDITS: usize = 3;
/// Each has five productions, and the rest of the big grammar has ten.
const STATEMENTS: usize = 58;

/// `EDIT` stands for the number that an edit changes.
const EXPRESSIONS: &str = r#"
    token num = r"[0-9]+" { lexval: i64 = text.parse()? }
    syn val: i64 on S, E, T, F;
    S -> %empty { S.val = EDIT; }
    E -> E1 "+" T { E.val = E1.val + T.val; } | E1 "-" T { E.val = E1.val - T.val; } | T;
    T -> T1 "*" F { T.val = T1.val * F.val; } | F;
    F -> "(" E ")" { F.val = E.val; } | num { F.val = num.lexval; }
"#;

const LALRPOP_GRAMMAR: &str = r#"grammar;
pub S: i64 = { <a:S> <b:E> ";" => a + b, => 0 };
E: i64 = { <a:E> "+" <b:T> => a + b, <a:E> "-" <b:T> => a - b, T };
T: i64 = { <a:T> "*" <b:F> => a * b, F };
F: i64 = { "(" <E> ")", r"[0-9]+" => <>.parse().unwrap() };
"#;

const LALRPOP_MAIN: &str = r#"lalrpop_util::lalrpop_mod!(calc);
fn main() { print!("{}", calc::SParser::new().parse("23*5+4;").unwrap()); }
"#;

const LALRPOP_DEPENDENCIES: &str = r#"lalrpop-util = { version = "0.23", features = ["lexer", "unicode"] }
[build-dependencies]
lalrpop = "0.23"
"#;

/// What every program prints before an edit.
const VALUE: usize = 119;

pub fn run() {
    println!("| debug build | seconds |\n|---|--:|");
    let peer = Crate::new("lalrpop", LALRPOP_DEPENDENCIES);
    peer.write("build.rs", "fn main() { lalrpop::process_src().unwrap(); }");
    peer.write("src/calc.lalrpop", LALRPOP_GRAMMAR);
    peer.write("src/main.rs", LALRPOP_MAIN);
    let theirs = peer.clean_build();
    println!("| clean, calculator with LALRPOP | {theirs:.1} |");

    let runtime = Path::new(BENCHES).join("../ag-runtime");
    let user = Crate::new("attrgram", &format!("attrgram = {{ path = {runtime:?} }}"));
    let calculator = program(r#"S -> S1 E ";" { S.val = S1.val + E.val; }"#, "23*5+4;");
    user.write("src/main.rs", &calculator.replace("EDIT", "0"));
    let ours = user.clean_build();
    println!("| clean, calculator with attrgram | {ours:.1} ({:.2}×) |", ours / theirs);
    println!("| one equation edited, calculator | {:.2} |", user.rebuild(&calculator));
    let big = program(&statements(), "k7 23*5+3;");
    println!("| one equation edited, 300 productions | {:.2} |", user.rebuild(&big));
}

fn program(rules: &str, input: &str) -> String {
    format!(
        "#[attrgram::grammar]\nmod spec {{ rules! {{ {EXPRESSIONS} {rules} }} }}\n\
         fn main() {{ print!(\"{{}}\", spec::run({input:?}).unwrap().val); }}\n"
    )
}

/// Statements that differ in their keyword, with an inherited attribute and a synthesized one.
fn statements() -> String {
    let mut rules = r#"
        context depth: i64 on S, F = 1;
        syn val: i64 on Statement;
        S -> S1 Statement ";" { S.val = S1.val + Statement.val; }
        F -> "depth" { F.val = F.depth; }
    "#
    .to_owned();
    for n in 0..STATEMENTS {
        let form = format!("Form{n}x");
        writeln!(
            rules,
            r#"syn val: i64 on {form};
            Statement -> {form};
            {form} -> "k{n}" E {{ {form}.val = E.val + {form}.depth; }}
                | "k{n}" E1 "to" E2 {{ {form}.val = E2.val - E1.val + {n}; }}
                | "k{n}" "begin" S "end" {{ S.depth = {form}.depth + 1; {form}.val = S.val; }}
                | "k{n}" "=" num {{ {form}.val = num.lexval * {n}; }}"#
        )
        .unwrap();
    }
    rules
}

struct Crate(PathBuf);

impl Crate {
    fn new(name: &str, dependencies: &str) -> Crate {
        let this = Crate(Path::new(BENCHES).join("target/builds").join(name));
        fs::create_dir_all(this.0.join("src")).unwrap();
        let package = "[package]\nname = \"user\"\nedition = \"2024\"\n[workspace]";
        this.write("Cargo.toml", &format!("{package}\n[dependencies]\n{dependencies}\n"));
        this
    }

    fn write(&self, path: &str, text: &str) {
        fs::write(self.0.join(path), text).unwrap();
    }

    /// Gives what the command printed.
    fn cargo(&self, verb: &str) -> String {
        let mut command = Command::new(env!("CARGO"));
        command.arg(verb).current_dir(&self.0).env("CARGO_TARGET_DIR", self.0.join("target"));
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Gives the seconds taken.
    fn build(&self, expected: usize) -> f64 {
        let start = Instant::now();
        self.cargo("build");
        let seconds = start.elapsed().as_secs_f64();
        assert_eq!(self.cargo("run"), expected.to_string());
        seconds
    }

    fn clean_build(&self) -> f64 {
        self.cargo("fetch");
        self.cargo("clean");
        self.build(VALUE)
    }

    fn rebuild(&self, source: &str) -> f64 {
        let edit = |number: usize| {
            self.write("src/main.rs", &source.replace("EDIT", &number.to_string()));
            self.build(VALUE + number)
        };
        // The first build fills the incremental cache.
        edit(0);
        let mut seconds: Vec<f64> = (1..=EDITS).map(edit).collect();
        seconds.sort_by(f64::total_cmp);
        seconds[EDITS / 2]
    }
}
