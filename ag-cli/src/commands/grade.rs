//! `agc grade`. The workbench judges and reports; this goes through the submissions.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use attrgram::__private::printable;
use attrgram_workbench::grade::{Marks, Verdict, report};
use attrgram_workbench::{Failure, Outcome, Status};

use crate::files::Files;
use crate::grading::submissions::{self, Found, Submission};
use crate::grading::{self, Limits};
use crate::terminal::{self, note};

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    /// A TOML file of inputs, each with its result, output or rejection
    cases: PathBuf,

    /// FILE.sdd, FILE.rs, a folder of them, or a name from `agc list`
    #[arg(required = true, value_name = "SPEC")]
    specs: Vec<PathBuf>,

    /// How to print the marks
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    limits: Limits,
}

const AFTER_HELP: &str = "\
A cases file:
  class = \"l-attributed\"    # optional; a simpler class also meets it

  [[case]]
  input = \"8-2-1\"
  result.val = 5            # or: output = \"8 2 - 1 -\", or: rejected = true

A Rust spec runs with your rights, so grade strangers' files in a container.";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A table, and then why each case failed
    Text,
    /// One object
    Json,
    /// A row for each submission, and a column for each case
    Csv,
}

pub fn run(arguments: Arguments, host: &Files) -> Result<Status, Failure> {
    let Arguments { cases: cases_file, specs, format, limits } = arguments;
    let cases = grading::cases(&cases_file, host)?;
    let Found { submissions, left_out } = submissions::find(&specs);
    let mut all = Vec::new();
    for (number, Submission { path, problem }) in (1..).zip(&submissions) {
        if io::stderr().is_terminal() {
            note(&format!("[{number}/{}] {}", submissions.len(), shown(path)));
        }
        all.push(match problem {
            Some(problem) => Marks::ungraded(&path.to_string_lossy(), problem),
            None => grading::grade(path.as_os_str(), &cases, &limits, host),
        });
    }
    let write = match format {
        Format::Text => report::table,
        Format::Json => report::json,
        Format::Csv => report::csv,
    };
    let have_passed = all.iter().all(|marks| marks.verdict == Verdict::Passed);
    let status = if have_passed { Status::Fine } else { Status::BadInput };
    let status = terminal::stream(|out| Ok(Outcome { status, written: write(&cases, &all, out) }));
    let cases_file = cases_file.canonicalize().ok();
    for path in left_out.iter().filter(|path| path.canonicalize().ok() != cases_file) {
        note(&format!("note: {} is not an `.sdd` or `.rs` file, and was left out", shown(path)));
    }
    status
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
