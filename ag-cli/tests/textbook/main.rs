//! `agc` on definitions in the textbook's notation.

mod commands;
mod exercises;
mod parsing;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

struct Run {
    status: i32,
    out: String,
    err: String,
}

/// Runs `agc` with no cargo on the path.
fn agc(arguments: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_agc"));
    let output = command.args(arguments).env_clear().current_dir(folder()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[track_caller]
fn printed(arguments: &[&str]) -> String {
    let run = agc(arguments);
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{arguments:?}");
    run.out
}

fn folder() -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("textbook");
    fs::create_dir_all(&path).unwrap();
    path
}

/// Writes a file where `agc` runs, and gives back its name.
fn file<'a>(name: &'a str, text: &str) -> &'a str {
    fs::write(folder().join(name), text).unwrap();
    name
}
