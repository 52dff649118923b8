//! `agc build`, which is hidden: `agc grade` calls it, to time a build apart from the cases.

use attrgram_workbench::{Failure, Status};

use crate::files::Files;
use crate::runner::Runner;

#[derive(clap::Args)]
pub struct Arguments {
    spec: String,
}

pub fn run(Arguments { spec }: Arguments, host: &Files) -> Result<Status, Failure> {
    Runner::new(&spec, host).map(|_| Status::Fine)
}
