//! A user's own spec: `agc new`, building and running a file, `--watch`, `repl` and `expand`.
//!
//! All tests share one cache, as do the manual's transcripts, so attrgram is built in it once.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

struct Run {
    status: i32,
    out: String,
    err: String,
}

/// An empty folder for one test to work in.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Folder {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("own-spec").join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        Folder(path)
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// The arguments are split at blanks.
    fn agc(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_agc"));
        command.env("AGC_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/agc-cache"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    fn run(&self, arguments: &str) -> Run {
        finish(&mut self.agc(arguments))
    }

    fn run_without_cargo(&self, arguments: &str) -> Run {
        finish(self.agc(arguments).env("PATH", &self.0))
    }

    #[track_caller]
    fn printed(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{}", run.err);
        run.out
    }
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// An `agc` that keeps running, until this is dropped.
struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    fn start(mut command: Command) -> Running {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let (out, (sender, lines)) =
            (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || out.lines().try_for_each(|line| sender.send(line.unwrap())));
        Running { child, lines }
    }

    /// The limit only turns a hang into a failure.
    fn line(&self) -> String {
        self.lines.recv_timeout(Duration::from_secs(600)).unwrap()
    }

    fn answer(&mut self, line: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.line()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A spec of a number, whose `val` is this expression of `n.v`. The equation is on line 6.
fn spec(value: &str) -> String {
    format!(
        r#"#[attrgram::grammar]
mod one {{
    rules! {{
        token n = r"[0-9]+" {{ v: i64 = text.parse()? }}
        syn val: i64 on S;
        S -> n {{ S.val = {value}; }}
    }}
}}
"#
    )
}

#[test]
fn a_new_spec_runs_and_then_needs_no_cargo() {
    let folder = Folder::new("new");
    assert!(folder.printed("new my-sums").contains("agc eval my-sums.rs"));
    let first = folder.run("eval my-sums.rs -e 2+3*4 --attr val");
    assert_eq!(first.out, "14\n", "{}", first.err);
    assert!(!first.err.to_lowercase().contains("warning"), "{}", first.err);
    let again = folder.run_without_cargo("eval my-sums.rs -e (2+3)*4 --attr val");
    assert_eq!((again.status, &*again.out, &*again.err), (0, "20\n", ""));
}

#[test]
fn the_tutorial_shows_what_new_writes() {
    let folder = Folder::new("tutorial");
    folder.printed("new expr");
    let tutorial = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/tutorial.md");
    let written = fs::read_to_string(folder.0.join("expr.rs")).unwrap();
    assert!(fs::read_to_string(tutorial).unwrap().contains(&written));
}

#[test]
fn new_never_overwrites_and_needs_a_name() {
    let folder = Folder::new("names");
    folder.write("mine.rs", "precious");
    let run = folder.run("new mine");
    assert!(run.status == 2 && run.err.contains("mine.rs already exists"), "{}", run.err);
    for name in ["1st", "fn", "gen", "a.b", "_", "r#x", "a/"] {
        assert_eq!(folder.run(&format!("new {name}")).status, 2, "{name}");
    }
    assert_eq!(fs::read_to_string(folder.0.join("mine.rs")).unwrap(), "precious");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn a_copy_of_a_standard_spec_does_what_the_original_does() {
    let folder = Folder::new("copy");
    folder.write("copy.rs", attrgram_specs::find("calc").unwrap().source);
    folder.printed("eval copy.rs -e 1");
    for call in [
        "eval SPEC -e 2*3+4",
        "eval SPEC -e 2*3 --format json --only val",
        "eval SPEC -e 1/0",
        "eval SPEC -e 1+é:3",
        "eval SPEC -e 1 --attr value",
        "why SPEC -e 2*3+4 --at 1:2 val",
    ] {
        let [copy, original] = ["copy.rs", "calc"].map(|s| folder.run(&call.replace("SPEC", s)));
        assert_eq!(
            (copy.status, copy.out, copy.err),
            (original.status, original.out, original.err)
        );
    }
}

#[test]
fn a_file_may_be_a_whole_program_with_helpers() {
    let folder = Folder::new("helpers");
    let inner = spec("crate::helper::scale(n.v)");
    let text = format!(
        "\u{feff}//! Mine.\n#![forbid(unsafe_code)]\nmod helper;\nfn main() {{ panic!() }}\n\
         mod outer {{ mod r#in {{ {inner} }} }}\n{inner}// the end"
    );
    folder.write("a b/my.rs", &text.replace('\n', "\r\n"));
    folder.write("a b/helper.rs", "mod deep;\npub fn scale(n: i64) -> i64 { n * deep::BY }");
    folder.write("a b/helper/deep.rs", r#"pub const BY: i64 = include!("../../by.txt");"#);
    for (by, expected) in [("2", "14\n"), ("3", "21\n")] {
        folder.write("by.txt", by);
        let run = finish(folder.agc("eval -e 7 --attr val").arg("a b/my.rs:outer::in::one"));
        assert_eq!(run.out, expected, "{}", run.err);
    }
}

#[test]
fn an_example_with_layout_and_a_scanner_in_rust_runs() {
    let folder = Folder::new("python");
    folder.write("python.rs", include_str!("../../examples/python/spec.rs"));
    folder.write("shapes.py", include_str!("../../examples/python/samples/shapes.py"));
    folder.write("dedent.py", include_str!("../../examples/python/samples/dedent.py"));
    let tested = folder.printed("test python.rs shapes.py dedent.py --strict");
    assert!(tested.ends_with("2 of 2 files passed\n"), "{tested}");
    let functions = folder.printed("eval python.rs shapes.py --attr functions");
    assert_eq!(functions, "[\"area\", \"describe\", \"label\"]\n");
}

#[test]
fn rustc_points_at_the_users_own_lines() {
    let folder = Folder::new("rustc");
    folder.write("sub/my.rs", &format!("\u{feff}{}", spec("\"text\"").replace('\n', "\r\n")));
    let run = folder.run("eval sub/my.rs -e 1");
    assert_eq!(run.status, 1);
    assert!(run.err.contains("mismatched types"), "{}", run.err);
    assert!(run.err.contains("--> sub/my.rs:6:26"), "{}", run.err);
    folder.write("sub/my.rs", &format!("mod missing;\n{}", spec("n.v")));
    let run = folder.run("eval sub/my.rs -e 1");
    assert!(run.err.contains(r#"create file "sub/missing.rs""#), "{}", run.err);
}

#[test]
fn a_panic_is_the_specs_fault_and_names_its_line() {
    let folder = Folder::new("panic");
    folder.write("my.rs", &spec("1 / n.v"));
    let run = folder.run("eval my.rs -e 0");
    assert!(run.status == 1 && run.err.contains("at my.rs:6:"), "{}", run.err);
}

#[test]
fn without_cargo_a_specs_own_faults_still_come_first() {
    let folder = Folder::new("no-cargo");
    folder.write("bad.rs", &spec("n.w"));
    let run = folder.run_without_cargo("eval bad.rs -e 1");
    assert!(run.status == 1 && run.err.contains("bad.rs:6:"), "{}", run.err);
    folder.write("good.rs", &spec("n.v"));
    let run = folder.run_without_cargo("eval good.rs -e 1");
    assert!(run.status == 2 && run.err.contains("no `cargo` on your path"), "{}", run.err);
}

#[test]
fn runs_at_once_each_get_their_own_spec() {
    thread::scope(|scope| {
        for (index, added) in [100, 200, 200].into_iter().enumerate() {
            scope.spawn(move || {
                let folder = Folder::new(&format!("together-{index}"));
                // The comment keeps an earlier run's program from serving.
                let text = format!("{}// {}", spec(&format!("n.v + {added}")), std::process::id());
                folder.write("my.rs", &text);
                assert_eq!(folder.printed("eval my.rs -e 0 --attr val"), format!("{added}\n"));
            });
        }
    });
}

#[test]
fn watch_follows_the_input_and_the_spec() {
    let folder = Folder::new("watch");
    folder.write("my.rs", &spec("n.v + 1"));
    folder.write("input", "10");
    let agc = Running::start(folder.agc("eval my.rs input --attr val --watch"));
    assert_eq!(agc.line(), "11");
    folder.write("input", "200");
    assert_eq!(agc.line(), "201");
    folder.write("my.rs", &spec("n.v + 10"));
    assert_eq!(agc.line(), "210");
    assert_eq!(folder.run("eval my.rs --watch").status, 2);
}

#[test]
fn repl_outlives_a_bad_line_and_picks_up_a_change() {
    let folder = Folder::new("repl");
    folder.write("my.rs", &spec("n.v + 1"));
    let mut agc = Running::start(folder.agc("repl my.rs --attr val"));
    assert_eq!(agc.answer("1"), "2");
    assert_eq!(agc.answer("oops\n\n2\r"), "3");
    folder.write("my.rs", &spec("n.v + 10"));
    assert_eq!(agc.answer("1"), "11");
}

#[test]
fn expanded_code_is_formatted_rust() {
    let folder = Folder::new("expand");
    for spec in attrgram_specs::STANDARD {
        let code = folder.printed(&format!("expand {}", spec.name));
        assert!(code.contains("\n    pub fn parse") && !code.contains(" rules!"), "{}", spec.name);
        syn::parse_file(&code).unwrap();
    }
}

#[test]
fn completions_know_the_options() {
    let folder = Folder::new("completions");
    for shell in ["bash", "zsh", "fish"] {
        assert!(folder.printed(&format!("completions {shell}")).contains("watch"), "{shell}");
    }
}

#[test]
fn a_file_names_its_own_dependencies() {
    let folder = Folder::new("dependencies");
    let body = spec("rate::TIMES * n.v");
    folder.write("specs/one.rs", &body);
    let lacking = folder.run("eval specs/one.rs -e 7 --attr val");
    assert!(lacking.err.contains("---\n[dependencies]\nrate = \"*\"\n---"), "{}", lacking.err);
    assert!(!lacking.err.contains("cargo add"), "{}", lacking.err);

    let manifest = "[package]\nname = \"rate\"\nedition = \"2024\"\n[workspace]";
    folder.write("rate/Cargo.toml", manifest);
    let front = "---\r\n[dependencies]\r\nattrgram = '0.1'\r\nrate.path = '../rate'\r\n---\r\n";
    folder.write("specs/one.rs", &format!("\u{feff}{front}{body}"));
    for (times, result) in [(2, "14\n"), (3, "21\n")] {
        folder.write("rate/src/lib.rs", &format!("pub const TIMES: i64 = {times};"));
        assert_eq!(folder.printed("eval specs/one.rs -e 7 --attr val"), result);
    }

    folder.write("specs/one.rs", &format!("{front}{}", spec("rate::NOTHING")));
    assert!(folder.run("eval specs/one.rs -e 7").err.contains("one.rs:11:"));
}

#[test]
fn faulty_frontmatter_is_pointed_at() {
    let folder = Folder::new("frontmatter");
    let cases = [
        ("---\n[dependencies]\nrate = \n---\n", "one.rs:3:"),
        ("---\nrate = \"1\"\n---\n", "write the line `[dependencies]` above this"),
        ("---\n[profile.dev]\nopt-level = 3\n---\n", "agc reads only `[dependencies]`"),
        ("---\n[dependencies]\nrate = \"1\"\n", "this frontmatter has no end"),
    ];
    for (front, part) in cases {
        folder.write("one.rs", &format!("{front}{}", spec("n.v")));
        let run = folder.run_without_cargo("eval one.rs -e 7");
        assert!(run.status == 1 && run.err.contains(part), "{front}{}", run.err);
    }
}

/// It has both `files` and an input, so that one program serves the tests of each.
const LINKER: &str = r##"#[attrgram::grammar(files)]
mod linker {
    rules! {
        token id = "[a-z]+";
        skip "#.*";
        inh times: usize on Program;
        syn defs: Vec<node::Def> on Program, Def = vec![], merge |mut all, more| { all.extend(more); all };
        syn names: String on Program;
        syn target: Option<node::Def> on Use;
        Program -> File* { Program.names = File.file.join(" ").repeat(Program.times); }
        File -> Item*
        Item -> "def" Def ";" | "use" Use ";"
        Def -> id { Def.defs = vec![Def]; }
        Use -> id {
            Use.target = root->defs.iter().copied().find(|def| def->text == id.text);
            ensure!(Use.target.is_some(), id, "no `{}`", id.text);
        }
    }
}
"##;

fn linker(name: &str) -> Folder {
    let folder = Folder::new(name);
    folder.write("linker.rs", LINKER);
    folder.write("src/a.x", "use b; # expect: target = Some(Def@lib/b.x:2:5)\n");
    folder.write("src/lib/b.x", "\r\ndef b;");
    folder.write("src/.#a.x", "an editor's own");
    folder.write("src/notes.txt", "not a program");
    folder
}

const NAMES: &str = "eval linker.rs --extension x --set times=1 --attr names";

#[test]
fn each_command_takes_folders_and_files() {
    let folder = linker("files");
    folder.write("more/c.y", "use b;");
    assert_eq!(folder.printed(&format!("{NAMES} src")), "a.x lib/b.x\n");
    assert_eq!(
        folder.printed(&format!("{NAMES} ./more/c.y src/a.x src src/")),
        "a.x lib/b.x more/c.y\n"
    );
    assert_eq!(folder.printed(&format!("{NAMES} src/lib/b.x")), "src/lib/b.x\n");

    let given = "linker.rs src --extension .x --set times=1";
    assert_eq!(folder.printed(&format!("test {given}")), "src: ok, 1 expectation\n");
    let why = folder.printed(&format!("why {given} target --at a.x:1:5 --depth 9"));
    assert!(why.starts_with("Use.target = Some(Def@lib/b.x:2:5)  at a.x:1:5 \"b\"\n"), "{why}");
    assert!(why.contains("  at lib/b.x:2:5 \"b\""), "{why}");
    assert!(folder.run(&format!("why {given} target --at 1:5")).err.contains("a.x, lib/b.x"));
    assert!(folder.printed(&format!("eval {given} --trace")).contains("Def \"b\" in lib/b.x"));

    folder.write("src/lib/b.x", "def b");
    assert_eq!(folder.printed(&format!("eval {given} --fix")), "==> lib/b.x <==\ndef b;\n");
}

#[test]
fn a_bad_file_is_one_error_and_a_bad_call_is_explained() {
    let folder = linker("bad-files");
    fs::write(folder.0.join("src/latin.x"), b"def caf\xe9;").unwrap();
    folder.write("src/z.x", "use z;");
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.0.join("src/lib/up")).unwrap();
    let run = folder.run(&format!("{NAMES} src --recover"));
    assert_eq!(
        (run.status, &*run.out, run.err.matches("Error").count()),
        (1, "a.x lib/b.x z.x\n", 2)
    );
    assert!(
        run.err.contains("latin.x is not valid UTF-8") && run.err.contains("z.x:1:5"),
        "{}",
        run.err
    );
    assert_eq!(run.err.contains("was not followed"), cfg!(unix));
    assert_eq!(folder.run(&format!("{NAMES} src")).out, "");

    folder.write("other/a.x", "");
    folder.write("empty/notes.txt", "");
    for (call, part) in [
        (format!("{NAMES} src other"), "two files have the name a.x"),
        (format!("{NAMES} empty"), "no file under empty ends with `.x`"),
        (format!("{NAMES} src nowhere"), "cannot read nowhere"),
        (format!("{NAMES} src --set times=-1"), "\"-1\" is not one"),
        (format!("{NAMES} src --set time=1"), "its inputs are: times"),
        ("eval linker.rs src --extension x".into(), "--set times=VALUE"),
        ("eval linker.rs src --set times=1".into(), "--extension"),
        ("eval calc src/a.x src/z.x".into(), "reads one file"),
    ] {
        let run = folder.run(&call);
        assert!(run.status == 2 && run.err.contains(part), "{call}: {}", run.err);
    }
}

#[test]
fn watch_notices_a_new_file() {
    let folder = linker("watch-files");
    let agc = Running::start(folder.agc(&format!("{NAMES} src --watch")));
    assert_eq!(agc.line(), "a.x lib/b.x");
    folder.write("src/lib/c.x", "");
    assert_eq!(agc.line(), "a.x lib/b.x lib/c.x");
}
