//! The subcommands, one to a file.

use attrgram::__private::tool::Status;

use crate::failure::Failure;

mod check;
mod eval;
mod graph;
mod list;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the standard specs, each with a sample input
    List,
    /// Print the annotated parse tree of an input, or one of its results
    Eval(eval::Arguments),
    /// Check a spec without compiling it, and print its class, visits and generated equations
    Check(check::Arguments),
    /// Print the dependency graph of each production, or of one input's tree with an evaluation order
    Graph(graph::Arguments),
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Command::List => Ok(list::run()),
            Command::Eval(arguments) => eval::run(arguments),
            Command::Check(arguments) => check::run(arguments),
            Command::Graph(arguments) => graph::run(arguments),
        }
    }
}
