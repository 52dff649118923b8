//! `agc test`: goes through the samples, and then the cases, for one spec.

use std::io::{self, Write};
use std::path::PathBuf;

use attrgram_inspect::{Command, Sample, Status};
use attrgram_workbench::grade::{Cases, Verdict, report};
use attrgram_workbench::{Failure, Outcome};

use super::root::Inherited;
use crate::files::Files;
use crate::grading::{self, Limits};
use crate::inputs::{Extensions, Inputs};
use crate::runner::Runner;
use crate::terminal::{self, wants_colour};

#[derive(clap::Args)]
#[command(mut_group("Limits", |limits| limits.requires("cases")))]
#[command(mut_arg("set", |set| set.conflicts_with("cases")))]
pub struct Arguments {
    /// A name from `agc list`, FILE.rs, or FILE.rs:MODULE if the file has several specs
    spec: String,

    /// Samples with comments such as `expect: E.val = 7` or `expect: error "not declared"`
    #[arg(required_unless_present = "cases")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    extensions: Extensions,

    #[command(flatten)]
    inherited: Inherited,

    /// Fail a sample that has no expectations
    #[arg(long)]
    strict: bool,

    /// Repair syntax errors, and compute every value that reads no failure
    #[arg(long, conflicts_with = "cases")]
    recover: bool,

    /// Run the cases in this file, as `agc grade` does
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,

    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: Arguments, host: &Files) -> Result<Status, Failure> {
    let Arguments { spec, files, extensions, inherited, strict, recover, cases, limits } =
        arguments;
    let cases = cases.map(|path| grading::cases(&path, host)).transpose()?;
    // Also for cases, so that the spec's faults are shown in full.
    let runner = Runner::with(&spec, inherited.extras(false), recover, host)?;
    let status = test_samples(&runner, samples(&runner, files, extensions)?, strict, recover);
    let Some(cases) = cases else { return Ok(status) };
    Ok(worse(status, test_cases(&spec, &cases, &limits, host)?))
}

fn test_cases(spec: &str, cases: &Cases, limits: &Limits, host: &Files) -> Result<Status, Failure> {
    let marks = grading::grade(spec.as_ref(), cases, limits, host);
    let status = if marks.verdict == Verdict::Passed { Status::Fine } else { Status::BadInput };
    terminal::stream(|out| Ok(Outcome { status, written: report::list(cases, &marks, out) }))
}

/// For a spec with `files`, they are all one sample. Otherwise each file is one.
fn samples(
    runner: &Runner,
    paths: Vec<PathBuf>,
    extensions: Extensions,
) -> Result<Vec<Inputs>, Failure> {
    let inputs = |paths| Inputs { paths, text: None, extensions: extensions.clone() };
    if !paths.is_empty() && runner.has_files()? {
        return Ok(vec![inputs(paths)]);
    }
    let mut files = Vec::new();
    for path in paths {
        match path.is_dir() {
            true => files.extend(inputs(vec![path]).list()?.paths()),
            false => files.push(path),
        }
    }
    Ok(files.into_iter().map(|file| inputs(vec![file])).collect())
}

fn test_samples(runner: &Runner, samples: Vec<Inputs>, strict: bool, recover: bool) -> Status {
    let total = samples.len();
    let mut passed = 0;
    let mut worst = Status::Fine;
    for input in samples {
        let colour = wants_colour(&io::stderr());
        let sample = Sample { file_name: input.name(), colour, strict, recover };
        let status = runner
            .run(&Command::Test(sample), &input)
            .unwrap_or_else(|failure| failure.status.report(&failure.message, &mut io::stderr()));
        passed += usize::from(status == Status::Fine);
        worst = worse(worst, status);
    }
    if total <= 1 {
        return worst;
    }
    let written = writeln!(io::stdout(), "{passed} of {total} files passed");
    worst.after_writing(written, &mut io::stderr())
}

fn worse(a: Status, b: Status) -> Status {
    std::cmp::max_by_key(a, b, |&status| status as u8)
}
