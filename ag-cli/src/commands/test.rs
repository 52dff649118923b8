//! `agc test`. The runtime's `tool` checks one sample; this goes through the files.

use std::io::{self, Write};
use std::path::PathBuf;

use attrgram_inspect::{Command, Sample, Status};
use attrgram_workbench::Failure;

use crate::files::Files;
use crate::input::Input;
use crate::runner::Runner;
use crate::terminal::wants_colour;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name from `agc list`, FILE.rs, or FILE.rs:MODULE if the file has several specs
    spec: String,

    /// Samples with comments such as `expect: E.val = 7` or `expect: error "not declared"`
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// Fail a sample that has no expectations
    #[arg(long)]
    strict: bool,
}

pub fn run(Arguments { spec, files, strict }: Arguments, host: &Files) -> Result<Status, Failure> {
    let runner = Runner::new(&spec, host)?;
    let total = files.len();
    let mut passed = 0;
    let mut worst = Status::Fine;
    for file in files {
        let input = Input::file(file);
        let colour = wants_colour(&io::stderr());
        let sample = Sample { file_name: input.name(), colour, strict };
        let status = runner
            .run(&Command::Test(sample), &input)
            .unwrap_or_else(|failure| failure.status.report(&failure.message, &mut io::stderr()));
        passed += usize::from(status == Status::Fine);
        worst = std::cmp::max_by_key(worst, status, |&status| status as u8);
    }
    if total == 1 {
        return Ok(worst);
    }
    let written = writeln!(io::stdout(), "{passed} of {total} files passed");
    Ok(worst.after_writing(written, &mut io::stderr()))
}
