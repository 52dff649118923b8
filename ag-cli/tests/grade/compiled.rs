//! Submissions in Rust, which can do anything at all.

use std::fs::{self, File};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use crate::folder::Folder;

const UNRULY: &str = include_str!("unruly.rs.txt");

/// The patience only keeps a failure from being a hang.
#[track_caller]
fn wait_until(holds: impl Fn() -> bool) {
    let pause = || thread::sleep(Duration::from_millis(50));
    assert!((0..1200).inspect(|_| pause()).any(|_| holds()));
}

#[test]
fn no_breakdown_counts_as_a_rejection() {
    let folder = Folder::new("unruly");
    folder.write("unruly.rs", UNRULY);
    folder.check(
        "unruly.rs",
        &[
            ("panic", "rejected = true", "crashed: an equation panicked: on purpose"),
            ("overflow", "rejected = true", "crashed: "),
            ("succeed", "rejected = false", "ended with status 0, and gave no answer"),
            ("fail", "rejected = true", "ended with status 1, and gave no answer"),
            ("flood", "rejected = true", "printed more than 16 MiB"),
            ("junk", "result.text = 'junk 2.5'", "ok"),
            ("plain", "output = 'plain 2.5'", "ok"),
            ("no", "rejected = 'not this word'", "ok"),
            ("7", "rejected = true", "ok"),
            ("<open", "rejected = 'no end in sight'", "ok"),
            ("<panic", "rejected = true", "crashed: the spec's own code panicked: in the lexer"),
            ("<far", "rejected = true", "ends this token after 99 more bytes"),
        ],
    );

    let has_ended = || File::create(folder.0.join("alive")).unwrap().try_lock().is_ok();
    folder.cases("", &[("hang", "rejected = true")]);
    let run = folder.run("grade cases.toml unruly.rs --timeout 1.5");
    assert!(run.out.contains("\"hang\": took more than 1.5 s"), "{}", run.out);
    wait_until(has_ended);

    if cfg!(unix) {
        // Nor does a submission outlive a grader that is interrupted.
        let started = folder.0.join("started");
        let _ = fs::remove_file(&started);
        let mut grade = folder.agc("grade cases.toml unruly.rs --timeout 100");
        let mut grader = grade.stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| started.exists());
        assert!(!has_ended());
        grader.kill().unwrap();
        grader.wait().unwrap();
        wait_until(has_ended);
    }
}

#[test]
fn a_spec_that_rustc_refuses_is_faulty_but_one_without_cargo_is_not() {
    let folder = Folder::new("mistyped");
    folder.write("mistyped.rs", UNRULY.replace("act(word.text)", "7"));
    folder.cases("", &[("?", "rejected = true")]);
    let all = folder.grade("mistyped.rs calc");
    assert_eq!((&all[0]["verdict"], &all[1]["verdict"]), (&"faulty".into(), &"passed".into()));
    let problem = all[0]["problem"].as_str().unwrap();
    assert!(problem.contains("line ") && problem.contains("mismatched types"), "{problem}");

    let output = folder.agc("grade cases.toml mistyped.rs").env("PATH", &folder.0).output();
    let table = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(table.contains("ungraded") && table.contains("no `cargo`"), "{table}");
}
