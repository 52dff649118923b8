//! A folder for one test to work in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub struct Folder(pub PathBuf);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new(name: &str) -> Folder {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("grade").join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        Folder(path)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Writes `cases.toml`, from each case's input and its other lines.
    pub fn cases(&self, head: &str, cases: &[(&str, &str)]) {
        let case = |(input, rest): &(&str, &str)| format!("[[case]]\ninput = '{input}'\n{rest}\n");
        self.write("cases.toml", format!("{head}\n{}", String::from_iter(cases.iter().map(case))));
    }

    /// The arguments are split at blanks.
    pub fn agc(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_agc"));
        command.env("AGC_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/agc-cache"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        let output = self.agc(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap();
        Run { status, out: text(output.stdout), err: text(output.stderr) }
    }

    /// The marks of each submission, under a limit that a busy machine meets.
    pub fn grade(&self, specs: &str) -> Vec<Value> {
        let limits = "--timeout 100 --build-timeout 3000";
        let run = self.run(&format!("grade cases.toml --format json {limits} {specs}"));
        let marks: Value = serde_json::from_str(&run.out).expect(&run.err);
        let all = marks["submissions"].as_array().unwrap().clone();
        assert_eq!(run.status, i32::from(all.iter().any(|marks| marks["verdict"] != "passed")));
        all
    }

    /// Runs cases on one spec. Each comes with a part of why it fails, or `ok`.
    #[track_caller]
    pub fn check(&self, spec: &str, cases: &[(&str, &str, &str)]) {
        self.cases("", &Vec::from_iter(cases.iter().map(|&(input, rest, _)| (input, rest))));
        let marks = &self.grade(spec)[0];
        for (index, (input, rest, part)) in cases.iter().enumerate() {
            let reason = marks["cases"][index]["reason"].as_str();
            let fits =
                reason.map_or(*part == "ok", |reason| *part != "ok" && reason.contains(part));
            assert!(fits, "{input}, {rest}: {reason:?}, {}", marks["problem"]);
        }
    }
}
