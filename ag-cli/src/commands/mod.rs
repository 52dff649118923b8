//! The subcommands, one to a file.

use attrgram_inspect::Status;
use attrgram_workbench::Failure;

use crate::files::Files;

mod build;
mod check;
mod completions;
mod eval;
mod expand;
mod grade;
mod graph;
mod list;
mod lsp;
mod new;
mod parse;
mod repl;
mod root;
mod table;
mod test;
mod transform;
mod why;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the standard specs and the textbook's definitions, with sample inputs
    List,
    /// Write a small spec to start from
    New(new::Arguments),
    /// Print the annotated parse tree of an input, or one of its results
    Eval(eval::Arguments),
    /// Evaluate each line that you type, with the spec as it was last saved
    Repl(repl::Arguments),
    /// Be a language server for the spec's language, on standard input and output
    Lsp(lsp::Arguments),
    /// Explain a value: its equation, and the values which that read
    Why(why::Arguments),
    /// Check the expectations in the comments of sample programs, or a file of cases
    Test(test::Arguments),
    /// Run a file of cases on many specs, and print a table of marks
    Grade(grade::Arguments),
    /// Make a spec ready to run
    #[command(hide = true)]
    Build(build::Arguments),
    /// Find a spec's faults and its class, such as L-attributed, without compiling it
    Check(check::Arguments),
    /// Print the dependency graph of each production, or of an input with its order
    Graph(graph::Arguments),
    /// Print a grammar's FIRST and FOLLOW sets, and its LL or LR table with any conflicts
    Table(table::Arguments),
    /// Parse an input with a grammar, and print its tree, derivations or steps
    Parse(parse::Arguments),
    /// Remove a grammar's left recursion and common prefixes
    Transform(transform::Arguments),
    /// Print the Rust code that a spec becomes
    Expand(expand::Arguments),
    /// Print a script that completes agc's commands in a shell
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self, host: &Files) -> Result<Status, Failure> {
        match self {
            Command::List => Ok(list::run()),
            Command::Eval(arguments) => eval::run(arguments, host),
            Command::Lsp(arguments) => lsp::run(arguments, host),
            Command::Why(arguments) => why::run(arguments, host),
            Command::Test(arguments) => test::run(arguments, host),
            Command::Grade(arguments) => grade::run(arguments, host),
            Command::Build(arguments) => build::run(arguments, host),
            Command::New(arguments) => new::run(arguments, host),
            Command::Repl(arguments) => repl::run(arguments, host),
            Command::Expand(arguments) => expand::run(arguments, host),
            Command::Completions(arguments) => Ok(completions::run(arguments)),
            Command::Check(arguments) => check::run(arguments, host),
            Command::Graph(arguments) => graph::run(arguments, host),
            Command::Table(arguments) => table::run(arguments, host),
            Command::Parse(arguments) => parse::run(arguments, host),
            Command::Transform(arguments) => transform::run(arguments, host),
        }
    }
}
