//! `agc repl`: evaluates each line that is typed.

use std::io::{self, IsTerminal};

use attrgram_inspect::{Command, Request, Status};
use attrgram_workbench::Failure;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::root::Inherited;
use crate::files::Files;
use crate::runner::{Cache, Runner};
use crate::terminal::{note, report, wants_colour};

#[derive(clap::Args)]
pub struct Arguments {
    /// A name from `agc list`, FILE.sdd, FILE.rs, or FILE.rs:MODULE if the file has several specs
    spec: String,

    /// Show only these attributes in each tree
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Option<Vec<String>>,

    /// Print this result, whole, instead of each tree
    #[arg(long, value_name = "NAME", conflicts_with = "only")]
    attr: Option<String>,

    /// Print only what an .sdd's rules print, and then the code that they generate
    #[arg(long, conflicts_with_all = ["attr", "only"])]
    output: bool,

    /// Repair syntax errors, and compute every value that reads no failure
    #[arg(long)]
    recover: bool,

    #[command(flatten)]
    inherited: Inherited,
}

pub fn run(arguments: Arguments, host: &Files) -> Result<Status, Failure> {
    let Arguments { spec, only, attr, output, recover, inherited } = arguments;
    let extras = inherited.extras(output);
    let load = || Runner::with(&spec, extras.clone(), recover, host);
    let file_name = "<line>".to_owned();
    let colour = wants_colour(&io::stderr());
    let command =
        Command::Eval(Request { only, attr, recover, file_name, colour, ..Request::default() });
    // A faulty spec can be mended while this runs, but a wrong call cannot.
    let checked = load().and_then(|runner| runner.check(&command));
    if checked.unwrap_or_else(report) == Status::BadCall {
        return Ok(Status::BadCall);
    }

    let mut editor = DefaultEditor::new().map_err(unreadable)?;
    let is_typed = io::stdin().is_terminal();
    // Without its file, history still lasts as long as the command.
    let history = is_typed.then(|| Cache::find().ok()?.history().ok()).flatten();
    if let Some(path) = &history {
        let _ = editor.load_history(path);
    }
    if is_typed {
        note("Type an input on each line; Ctrl-D ends");
    }
    let mut worst = Status::Fine;
    loop {
        let line = match editor.readline(if is_typed { "> " } else { "" }) {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(worst),
            Err(error) => return Err(unreadable(error)),
        };
        if line.trim_start_matches('\u{feff}').trim().is_empty() {
            continue;
        }
        let _ = editor.add_history_entry(&line);
        if let Some(path) = &history {
            let _ = editor.append_history(path);
        }
        // Finding the spec afresh is what picks up a change to it.
        let outcome = load().and_then(|runner| runner.execute(&command, &line));
        if outcome.unwrap_or_else(report) != Status::Fine && !is_typed {
            worst = Status::BadInput;
        }
    }
}

fn unreadable(error: ReadlineError) -> Failure {
    let message = format!("cannot read a line: {error}");
    match error {
        ReadlineError::Io(error) if error.kind() == io::ErrorKind::InvalidData => {
            Failure::bad_input(message)
        }
        _ => Failure::bad_call(message),
    }
}
