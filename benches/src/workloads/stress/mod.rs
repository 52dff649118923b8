//! A release `agc` on extreme files, as a whole process. It needs `prlimit` and GNU `time`.
//!
//! The files are written to `target/stress`.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::repository::{self, ROOT};

pub mod limits;
pub mod scaling;

/// Two gibibytes of address space, and 30 seconds of processor time.
const CAPS: [&str; 2] = ["--as=2147483648", "--cpu=30"];

struct Agc {
    folder: PathBuf,
}

struct Run {
    seconds: f64,
    megabytes: f64,
}

/// The exit status, and a text that must be among what is printed.
type Outcome<'a> = (i32, &'a str);

impl Agc {
    fn build() -> Agc {
        repository::build(["--package", "attrgram-cli"]);
        let folder = PathBuf::from(ROOT).join("target/stress");
        fs::create_dir_all(&folder).unwrap();
        Agc { folder }
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.join(name), text).unwrap();
    }

    /// Writes a spec and has it compiled, so that rustc is neither timed nor capped.
    fn compile(&self, name: &str, rules: &str) {
        self.write(name, &spec(rules));
        let output = self.command(&[], &format!("repl {name}")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    fn command(&self, wrappers: &[&str], arguments: &str) -> Command {
        let mut command = Command::new("env");
        command.args(wrappers).arg("../release/agc").args(arguments.split(' '));
        command.current_dir(&self.folder).env("AGC_CACHE", self.folder.join("cache"));
        command.stdin(Stdio::null());
        command
    }

    /// Runs under the caps. Panics on any other outcome.
    fn run(&self, arguments: &str, (status, text): Outcome) -> Run {
        let wrappers = ["time", "-q", "-f", "%M", "-o", "peak", "prlimit", CAPS[0], CAPS[1]];
        let start = Instant::now();
        let output = self.command(&wrappers, arguments).output().unwrap();
        let seconds = start.elapsed().as_secs_f64();

        let errors = String::from_utf8_lossy(&output.stderr);
        let printed =
            errors.contains(text) || String::from_utf8_lossy(&output.stdout).contains(text);
        assert!(
            output.status.code() == Some(status) && printed,
            "agc {arguments}: expected status {status} and {text:?}, found {}: {errors:.600}",
            output.status
        );
        let peak = fs::read_to_string(self.folder.join("peak")).unwrap();
        Run { seconds, megabytes: peak.trim().parse::<f64>().unwrap() * 1024.0 / 1e6 }
    }
}

fn spec(rules: &str) -> String {
    format!("#[attrgram::grammar]\nmod spec {{\nrules! {{\n{rules}\n}}\n}}\n")
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

/// Expressions with a nonterminal and two productions for each level of precedence.
fn levels(count: usize) -> String {
    let symbols: Vec<String> = (0..=count).map(|level| format!("E{level}x")).collect();
    let productions = lines(count, |level| {
        let (this, next) = (&symbols[level], &symbols[level + 1]);
        format!(
            r#"{this} -> l:{this} "o{level}" {next} {{ {this}.v = l.v + {next}.v; }} | {next};"#
        )
    });
    let last = &symbols[count];
    spec(&format!(
        r#"syn v: i64 on {}; {productions} {last} -> "(" E0x ")" {{ ..E0x }} | "n" {{ {last}.v = 1; }}"#,
        symbols.join(", ")
    ))
}
