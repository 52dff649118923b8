//! The subcommands, one to a file.

use attrgram::__private::tool::Status;

use crate::failure::Failure;

mod eval;
mod list;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the standard specs, each with a sample input
    List,
    /// Print the annotated parse tree of an input, or one of its results
    Eval(eval::Arguments),
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Command::List => Ok(list::run()),
            Command::Eval(arguments) => eval::run(arguments),
        }
    }
}
