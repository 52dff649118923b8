//! Specs that extend others: in one file, in files given with `--base`, and the standard ones.

use std::fs;
use std::path::Path;
use std::process::Command;

const BASE: &str = r#"//! Sums.
fn one() -> i64 { 1 }
#[attrgram::grammar(extensible)]
pub mod lang {
    rules! {
        syn val: i64 on E;
        E -> "x" E1 { E.val = E1.val + crate::one(); }
           | "." { E.val = 0; }
    }
}"#;
const DOUBLE: &str = r#"use tiny_base::lang as tiny;
#[attrgram::grammar(extends(tiny), extensible)]
pub mod lang { rules! { E -> "d" E1 { E.val = 2 * E1.val; } } }"#;

/// The status, and all that was printed, with `spec` in `top.rs` beside the two files above.
fn agc(test: &str, spec: &str, arguments: &str) -> (i32, String) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("extension").join(test);
    fs::create_dir_all(&folder).unwrap();
    let top = format!("use attrgram::grammar;\n{spec}");
    for (name, text) in [("base.rs", BASE), ("double.rs", DOUBLE), ("top.rs", &top)] {
        fs::write(folder.join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_agc"));
    command.env("AGC_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/agc-cache"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

#[track_caller]
fn expect((status, printed): (i32, String), expected: i32, part: &str) {
    assert!(status == expected && printed.contains(part), "{status}: {printed}");
}

#[test]
fn runs_bases_from_files_through_two_levels_and_a_diamond() {
    let spec = "#[grammar(extends(tiny_base::lang, tiny_double::lang))] mod top {}";
    let run = |call| agc("files", spec, &format!("{call} --base base.rs --base double.rs"));
    expect(run("check top.rs"), 0, "val on E (from lang)");
    expect(run("expand top.rs"), 0, "mod top");
    expect(run("eval top.rs --attr val -e dxdxxx."), 0, "14\n");
}

#[test]
fn runs_a_standard_base_by_either_name() {
    let spec = r#"#[grammar(extends(calc), extensible)]
        mod squares { rules! { F -> "[" E "]" { F.val = E.val * E.val; } } }
        #[grammar(extends(squares, attrgram_specs::calc))] mod top {}"#;
    expect(agc("standard", spec, "eval top.rs:top --attr val -e 1+[1+2]*2"), 0, "19\n");
}

#[test]
fn says_why_a_base_cannot_be_used() {
    let closed = r#"#[grammar] mod a { rules! { S -> "a" {} } } #[grammar(extends(a))] mod top {}"#;
    let cyclic = "#[grammar(extends(top), extensible)] mod a {}
        #[grammar(extends(a), extensible)] mod top {}";
    for (spec, message) in [
        ("#[grammar(extends(far::away))] mod top {}", "cannot find the base `far::away`"),
        ("#[grammar(extends(lang))] mod top {}", "`lang` fits several specs"),
        (closed, "`a` is not extensible"),
        (cyclic, "top extends a extends top"),
    ] {
        expect(
            agc("refused", spec, "check top.rs:top --base base.rs --base double.rs"),
            1,
            message,
        );
    }
}

#[test]
fn draws_a_label_against_the_file_that_it_is_in() {
    let spec =
        r#"#[grammar(extends(tiny_base::lang))] mod top { rules! { E -> "." { E.val = 7; } } }"#;
    expect(agc("labels", spec, "check top.rs --base base.rs"), 1, r#"| "." { E.val = 0; }"#);
}

#[test]
fn runs_a_base_that_is_another_file_of_the_same_crate() {
    let run = |path: &str| {
        let spec = format!("#[grammar(extends({path}))] mod top {{}}");
        agc("sibling", &spec, "eval top.rs --base base.rs --attr val -e xx.")
    };
    for path in ["crate::lang", "crate::base::lang", "crate::front::base::lang"] {
        expect(run(path), 0, "2\n");
    }
    expect(run("super::base::lang"), 2, "start that path with `crate::`");
}
