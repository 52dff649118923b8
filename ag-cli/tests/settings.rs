//! What is around a build does not change its result: cargo's settings, the clock, a broken cache.
//!
//! These tests disturb their cache, so they have one of their own and take turns.

use std::fs::{self, File};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// It has warnings, and overflows on line 7 if the number is over 155.
const BASE: &str = r#"fn Unused() {}
#[attrgram::grammar(extensible)]
pub mod base {
    rules! {
        token n = r"[0-9]+" { v: u8 = text.parse()? }
        syn val: u8 on S;
        S -> n { S.val = n.v + 100; }
    }
}"#;
const TOP: &str = r#"#[attrgram::grammar(extends(far::base))]
mod top {
    rules! {
        S -> "+" n { S.val = n.v + 200; }
           | "?" { S.val = u8::from(cfg!(debug_assertions)) + 2 * u8::from(cfg!(theirs)); }
    }
}"#;

struct Bench {
    folder: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Bench {
    /// Has the two specs, no settings and no programs.
    fn new() -> Bench {
        static TURN: Mutex<()> = Mutex::new(());
        // nextest gives each test a process, so there they cannot take turns.
        let name = std::env::var("NEXTEST_TEST_GLOBAL_SLOT").unwrap_or_default();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("settings{name}"));
        let bench = Bench { folder, _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner) };
        bench.write(".cargo/config.toml", "");
        bench.write("lib/far.rs", BASE);
        bench.write("top.rs", TOP);
        let _ = fs::remove_dir_all(bench.cache().join("programs"));
        bench
    }

    fn cache(&self) -> PathBuf {
        self.folder.join("cache").join(env!("CARGO_PKG_VERSION"))
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Evaluates a text, and expects a status, and these parts in what is printed.
    #[track_caller]
    fn expect(&self, variables: &[(&str, &str)], text: &str, status: i32, parts: &[&str]) {
        let mut agc = Command::new(env!("CARGO_BIN_EXE_agc"));
        agc.args(["eval", "top.rs", "--base", "lib/far.rs", "-e", text]);
        agc.env("AGC_CACHE", self.folder.join("cache")).envs(variables.iter().copied());
        let output = agc.current_dir(&self.folder).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{printed}");
        assert!(parts.iter().all(|part| printed.contains(part)), "{parts:?} in\n{printed}");
    }

    #[track_caller]
    fn expect_the_usual_results(&self, variables: &[(&str, &str)]) {
        let overflow = "an equation panicked: attempt to add with overflow";
        self.expect(variables, "?", 0, &["val=1\n"]);
        self.expect(variables, "+99", 1, &[overflow, "at top.rs:4:"]);
        let base = Path::new("lib").join("far.rs");
        self.expect(variables, "199", 1, &[overflow, &format!("at {}:7:", base.display())]);
    }
}

/// Every file and folder in a folder, at any depth.
fn contents(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let with_inner = |path: PathBuf| match path.is_dir() {
        true => [contents(&path), vec![path]].concat(),
        false => vec![path],
    };
    paths.flat_map(with_inner).collect()
}

fn set_time(path: &Path, time: SystemTime) {
    File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

#[test]
#[ignore = "slow: it builds attrgram in a cache of its own"]
fn variables_change_no_result() {
    Bench::new().expect_the_usual_results(&[
        ("CARGO_PROFILE_DEV_OVERFLOW_CHECKS", "false"),
        ("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "false"),
        ("CARGO_PROFILE_DEV_PANIC", "abort"),
        ("RUSTFLAGS", "-Dwarnings --cfg=theirs"),
        ("CARGO_ENCODED_RUSTFLAGS", "-Dwarnings\x1f--cfg=theirs"),
        ("CARGO_BUILD_TARGET", "wasm32-unknown-unknown"),
        ("RUSTC_WRAPPER", "no-such-wrapper"),
        ("RUSTC_WORKSPACE_WRAPPER", "no-such-wrapper"),
    ]);
}

#[test]
#[ignore = "slow: it builds attrgram in a cache of its own"]
fn files_of_settings_change_no_result() {
    let bench = Bench::new();
    let settings = r#"
        term.verbose = true
        [build]
        rustflags = ["-Dwarnings", "--cfg=theirs"]
        target = ["wasm32-unknown-unknown"]
        rustc-wrapper = "no-such-wrapper"
        rustc-workspace-wrapper = "no-such-wrapper"
        target-dir = "elsewhere"
        build-dir = "elsewhere"
        [target.'cfg(all())']
        rustflags = ["-Coverflow-checks=off", "-Dwarnings"]
        [profile.dev]
        overflow-checks = false
        panic = "abort"
        lto = true
        package.agc-spec = { overflow-checks = false, debug-assertions = false }
        package.agc_base1 = { overflow-checks = false }
    "#;
    bench.write(".cargo/config.toml", settings);
    bench.expect_the_usual_results(&[]);
    assert!(!bench.folder.join("elsewhere").exists());
}

#[test]
#[ignore = "slow: it builds attrgram in a cache of its own"]
fn a_mirror_is_still_where_crates_come_from() {
    let bench = Bench::new();
    let settings = "source.crates-io.replace-with = 'mine'\nsource.mine.directory = 'my-mirror'";
    bench.write(".cargo/config.toml", settings);
    bench.expect(&[], "?", 2, &["cargo could not build top.rs", "my-mirror"]);
}

#[test]
#[ignore = "slow: it builds attrgram in a cache of its own"]
fn an_edit_counts_after_the_clock_steps_back() {
    let bench = Bench::new();
    bench.expect(&[], "1", 0, &["val=101\n"]);
    // All that was built is now later than the clock, and still in the same order.
    let built = || contents(&bench.cache().join("package/target")).into_iter();
    let dated = |path: PathBuf| (fs::metadata(&path).unwrap().modified().unwrap(), path);
    let times = Vec::from_iter(built().filter(|path| path.is_file()).map(dated));
    times.iter().for_each(|(time, path)| set_time(path, *time + DAY));
    let edit = || {
        bench.write("top.rs", &TOP.replace("200", "20"));
        bench.expect(&[], "+1", 0, &["val=21\n"]);
        bench.write("lib/far.rs", &BASE.replace("100", "10"));
        bench.expect(&[], "1", 0, &["val=11\n"]);
    };
    let outcome = catch_unwind(AssertUnwindSafe(edit));
    times.iter().filter(|(_, path)| path.exists()).for_each(|(time, path)| set_time(path, *time));
    outcome.unwrap();
}

#[test]
#[ignore = "slow: it builds attrgram in a cache of its own"]
fn running_a_program_marks_it_as_used() {
    let bench = Bench::new();
    bench.expect(&[], "1", 0, &["val=101\n"]);
    let [program] = &contents(&bench.cache().join("programs"))[..] else { panic!("one program") };
    let long_ago = SystemTime::UNIX_EPOCH + DAY;
    set_time(program, long_ago);
    bench.expect(&[], "1", 0, &["val=101\n"]);
    assert!(fs::metadata(program).unwrap().modified().unwrap() > long_ago + DAY);
}

/// An output is a link to nowhere, since permissions would not stop the superuser.
#[cfg(unix)]
#[test]
#[ignore = "slow: it builds attrgram in a cache of its own"]
fn a_cache_that_cannot_be_written_is_not_the_specs_fault() {
    let bench = Bench::new();
    bench.expect(&[], "1", 0, &["val=101\n"]);
    bench.write("top.rs", &format!("{TOP} // {}", std::process::id()));
    let is_output = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("agc_spec-") && name.ends_with(".d")
    };
    let built = contents(&bench.cache().join("package/target"));
    let outputs = Vec::from_iter(built.into_iter().filter(is_output));
    for output in &outputs {
        fs::remove_file(output).unwrap();
        std::os::unix::fs::symlink("no/such/folder", output).unwrap();
    }
    let build = || bench.expect(&[], "1", 2, &["cannot use the cache in", "set AGC_CACHE"]);
    let outcome = catch_unwind(AssertUnwindSafe(build));
    outputs.iter().for_each(|output| fs::remove_file(output).unwrap());
    outcome.unwrap();
    bench.expect(&[], "1", 0, &["val=101\n"]);
}
