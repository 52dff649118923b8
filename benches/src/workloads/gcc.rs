//! The example `gcc_prune` on a dump of 16 MB, as a whole process. It needs `g++` and GNU `time`.
//!
//! `GCC_PRUNE_PEER` may hold a shell command to compare with, which gets the dump as `$1` and the
//! source's name as `$2`, and must print the same.

use std::process::Command;
use std::{env, fs};

use crate::harness::{self, Job};
use crate::repository::{self, ROOT};

/// Its standard output and standard error.
fn output(command: &mut Command) -> (Vec<u8>, String) {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{command:?}: {errors}");
    (output.stdout, errors)
}

pub fn run() {
    let (dump, program) = (
        format!("{ROOT}/target/vector.lang.raw"),
        format!("{ROOT}/target/release/examples/gcc_prune"),
    );
    repository::build(["--example", "gcc_prune"]);
    let source = format!("{ROOT}/benches/src/workloads/vector.cpp");
    output(Command::new("g++").args([
        "-fsyntax-only",
        &format!("-fdump-lang-raw={dump}"),
        &source,
    ]));

    let (expected, kilobytes) =
        output(Command::new("time").args(["-f", "%M", &program, &dump, "vector.cpp"]));
    let text = String::from_utf8_lossy(&fs::read(&dump).unwrap()).into_owned();
    let peer = env::var("GCC_PRUNE_PEER").ok();
    let ours = || output(Command::new(&program).args([&dump, "vector.cpp"])).0;
    let theirs = || {
        output(Command::new("sh").args([
            "-c",
            peer.as_deref().unwrap_or_default(),
            "sh",
            &dump,
            "vector.cpp",
        ]))
        .0
    };
    let jobs: [Job<Vec<u8>>; 2] = [("`gcc_prune`", &ours), ("the peer", &theirs)];
    harness::compare_jobs(&text, &expected, &jobs[..1 + usize::from(peer.is_some())]);

    let bytes = 1024.0 * kilobytes.trim().parse::<f64>().unwrap();
    println!(
        "`gcc_prune` is resident in {:.0} MB at most, {:.1} times the dump.\n",
        bytes / 1e6,
        bytes / text.len() as f64
    );
}
