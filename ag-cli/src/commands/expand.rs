//! `agc expand`.

use attrgram_workbench::{Failure, Status, expand};

use crate::files::{self, Files};
use crate::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name from `agc list`, FILE.rs, or FILE.rs:MODULE if the file has several specs
    spec: String,
}

pub fn run(Arguments { spec }: Arguments, host: &Files) -> Result<Status, Failure> {
    let source = files::spec(&spec)?;
    terminal::stream(|out| expand::run(&source, out, host))
}
