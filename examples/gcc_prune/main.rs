//! Cuts a raw tree dump of GCC down to the nodes of the user's own program, and renumbers them.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

mod prune;
mod reader;
mod spec;
mod writer;

/// Cuts a raw tree dump of GCC down to the nodes of your own program
#[derive(Parser)]
#[command(name = "gcc_prune")]
struct Arguments {
    /// From `g++ -fdump-lang-raw=DUMP` or `gcc -fdump-tree-original-raw=DUMP`
    dump: PathBuf,
    /// The source file that was compiled, such as `add.c`
    source_name: PathBuf,
    /// Use the published rules, which on today's GCC keep nearly everything
    #[arg(long)]
    literal: bool,
    /// Print only how many nodes and edges are kept
    #[arg(long, group = "output")]
    stats: bool,
    /// Print the old and the new number of each kept node
    #[arg(long, group = "output")]
    map: bool,
    /// Print the kept nodes as a graph for Graphviz
    #[arg(long, group = "output")]
    dot: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let name = arguments.dump.display().to_string();
    let dump = match std::fs::read(&arguments.dump) {
        Ok(dump) => prune::as_written(dump),
        Err(error) => {
            eprintln!("error: cannot read {name}: {error}");
            return ExitCode::from(2);
        }
    };
    let (text, source) =
        (prune::text(&dump), arguments.source_name.file_name().unwrap_or_default());
    let rules = spec::gcc::Rules {
        source: &prune::text(source.as_encoded_bytes()),
        is_literal: arguments.literal,
    };
    let sections = match prune::prune(&dump, &text, rules) {
        Ok(sections) => sections,
        Err(error) => {
            // Once a dump is cut, thousands of edges lead nowhere.
            let first =
                error.diagnostics().iter().take(1).map(|found| (found.span, &found.message));
            eprint!("{}", attrgram::Error::from_messages(&text, first).report(&name, &text));
            return ExitCode::FAILURE;
        }
    };
    if sections.iter().flat_map(|section| &section.numbers).all(Option::is_none) {
        eprintln!(
            "warning: nothing is kept, since no node of {name} comes from {:?}",
            rules.source
        );
    }
    let write = match arguments {
        Arguments { stats: true, .. } => writer::stats,
        Arguments { map: true, .. } => writer::map,
        Arguments { dot: true, .. } => writer::dot,
        _ => writer::dump,
    };
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&sections, &mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: cannot write the result: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
