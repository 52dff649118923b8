//! The parser and the linter against Lua's own compiler, which times itself.

use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use super::spec::lua;
use crate::harness::{self, TimedJob};
use crate::repository::ROOT;

const LUA: &str = "lua5.4";
/// The files are repeated until they have about so many bytes.
const SIZE: usize = 10_000_000;

pub fn run(corpus: &[String]) {
    println!("### Against Lua's compiler\n");
    if Command::new(LUA).arg("-v").output().is_err() {
        println!("Skipped: `{LUA}` is not installed.\n");
        return;
    }
    let size: usize = corpus.iter().map(String::len).sum();
    let copies = ((SIZE + size / 2) / size).max(1);
    let files = Vec::from_iter(corpus.iter().map(String::as_str)).repeat(copies);
    println!("{} files, {copies} times.\n", corpus.len());
    let jobs: [TimedJob; 4] = [
        ("Lua 5.4, `load`", &|| load(&files)),
        ("attrgram, `parse`", &|| seconds(&files, |text| lua::parse(text).unwrap())),
        ("attrgram, `parse_repairing`", &|| seconds(&files, lua::parse_repairing)),
        ("attrgram, the linter's `run`", &|| seconds(&files, |text| lua::run(text).unwrap())),
    ];
    harness::compare_timed(size * copies, &jobs);
}

fn seconds<'a, T>(files: &[&'a str], work: fn(&'a str) -> T) -> f64 {
    let start = Instant::now();
    files.iter().for_each(|text| drop(black_box(work(text))));
    start.elapsed().as_secs_f64()
}

fn load(files: &[&str]) -> f64 {
    let mut lua = Command::new(LUA)
        .arg(Path::new(ROOT).join("benches/src/workloads/lua/load.lua"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = lua.stdin.take().unwrap();
    files.iter().for_each(|text| write!(input, "{}\n{text}", text.len()).unwrap());
    drop(input);
    let output = lua.wait_with_output().unwrap();
    assert!(output.status.success(), "Lua should compile every file");
    String::from_utf8(output.stdout).unwrap().trim().parse().unwrap()
}
