//! The subcommands, one to a file.

use attrgram::__private::tool::Status;

use crate::failure::Failure;

mod check;
mod eval;
mod graph;
mod list;
mod test;
mod why;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the standard specs, each with a sample input
    List,
    /// Print the annotated parse tree of an input, or one of its results
    Eval(eval::Arguments),
    /// Explain a value: its equation, and the values which that read
    Why(why::Arguments),
    /// Check the expectations in the comments of sample programs
    Test(test::Arguments),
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
            Command::Why(arguments) => why::run(arguments),
            Command::Test(arguments) => test::run(arguments),
            Command::Check(arguments) => check::run(arguments),
            Command::Graph(arguments) => graph::run(arguments),
        }
    }
}
