//! What `agc` says when a user's equation panics, and when a file is in UTF-16 or too long.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const SPEC: &str = r#"#[attrgram::grammar(OPTIONS)]
mod sums {
    fn halve(n: i64) -> i64 { assert!(n % 2 == 0, "{n} is odd"); n / 2 }
    rules! {
        token n = r"[0-9]+" { v: i64 = text.parse().unwrap() }
        syn size: i64 on S, T;
        syn val: i64 on S, T;
        inh scale: i64 on T;
        S -> S1 "+" T { S.size = S1.size + T.size; S.val = S1.val + T.val; T.scale = 1; }
           | T { S.size = T.size; S.val = T.val; T.scale = 1; }
        T -> n1 "/" n2 { T.size = 2; T.val = n1.v / n2.v; }
           | "[" n* "]" { T.size = 0; T.val = T.scale; }
           | "(" n T1 ")" { T1.scale = halve(n.v); T.size = T1.size; T.val = T1.val; }
    }
}
"#;

fn write(name: &str, bytes: &[u8]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("panic");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
    folder
}

/// What a run prints as it ends with status 1.
#[track_caller]
fn refusal(folder: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_agc"));
    command.env("AGC_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/agc-cache"));
    command.env("RUST_BACKTRACE", "0").env_remove("RUST_LIB_BACKTRACE");
    let output = command.args(arguments).current_dir(folder).output().unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{err}");
    err
}

fn names_equations_and_places(file: &str, options: &str) {
    let folder = write(file, SPEC.replace("OPTIONS", options).as_bytes());
    // The input, the panic's message, the place in the input, the equation, and the spec's line.
    let cases = [
        ("4/2 +\n 1/0 + 3/1", "divide by zero", "2:2", "T.val = n1.v / n2.v", 11),
        ("4/2 + (2 (7 []))", "7 is odd", "1:10", "T1.scale = halve(n.v)", 3),
        ("[1 99999999999999999999 3]", "PosOverflow", "1:4", "text.parse().unwrap()", 5),
    ];
    for (text, message, place, equation, line) in cases {
        for more in [&[][..], &["--attr", "val"], &["--trace"]] {
            let err = refusal(&folder, &[&["eval", file, "-e", text], more].concat());
            let parts = [message, &format!("<text>:{place}"), equation, &format!("{file}:{line}:")];
            assert!(parts.iter().all(|part| err.contains(part)), "{parts:?} {more:?}\n{err}");
            assert!(!err.contains("or in ") && !err.contains("thread"), "{err}");
        }
    }
}

#[test]
fn a_panic_in_a_scheduled_equation_is_placed() {
    names_equations_and_places("scheduled.rs", "");
}

#[test]
fn a_panic_in_an_equation_on_demand_is_placed() {
    names_equations_and_places("demanded.rs", "evaluator = on_demand");
}

#[test]
fn a_file_in_utf16_is_called_that() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = Vec::from_iter("\u{feff}1$".encode_utf16().flat_map(order));
        let folder = write("wide.txt", &bytes);
        for call in ["eval calc", "test calc", "check", "table"] {
            let err = refusal(&folder, &Vec::from_iter(call.split(' ').chain(["wide.txt"])));
            assert!(err.contains("wide.txt is in UTF-16"), "{call}: {err}");
        }
    }
}

#[test]
fn a_file_past_the_limit_is_not_read() {
    let folder = write("long.txt", b"");
    let path = folder.join("long.txt");
    fs::File::create(&path).unwrap().set_len((1 << 30) + 1).unwrap();
    let err = refusal(&folder, &["eval", "calc", "long.txt"]);
    fs::remove_file(path).unwrap();
    assert!(err.contains("long.txt is longer than 1 GiB"), "{err}");
}
