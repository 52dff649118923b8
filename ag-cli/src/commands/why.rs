//! `agc why`. The runtime's `tool` does the work; this reads the question.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use attrgram_inspect::{Command, Question, Status};
use attrgram_workbench::Failure;

use super::root::Inherited;
use crate::files::Files;
use crate::inputs::{Extensions, Inputs};
use crate::runner::Runner;
use crate::terminal::wants_colour;

#[derive(clap::Args)]
#[command(override_usage = "agc why [OPTIONS] <SPEC> [INPUT]... <ATTRIBUTE>")]
pub struct Arguments {
    /// A name from `agc list`, FILE.sdd, FILE.rs, or FILE.rs:MODULE if the file has several specs
    spec: String,

    // Only the last word is sure to be the attribute, which clap cannot say with options between.
    /// The input, as for `eval`, and then the attribute to explain, such as `val` or `E.val`
    #[arg(value_name = "INPUT... ATTRIBUTE")]
    words: Vec<PathBuf>,

    #[command(flatten)]
    extensions: Extensions,

    /// Take this text as the input
    #[arg(short = 'e', value_name = "TEXT", allow_hyphen_values = true)]
    text: Option<OsString>,

    /// Take the innermost node here that has the attribute, and not the outermost of all
    #[arg(long, value_name = "[FILE:]LINE:COLUMN", value_parser = place)]
    at: Option<Place>,

    /// How many steps of reads to follow
    #[arg(long, value_name = "N", default_value_t = 3)]
    depth: usize,

    /// Repair syntax errors, and compute every value that reads no failure
    #[arg(long)]
    recover: bool,

    #[command(flatten)]
    inherited: Inherited,
}

#[derive(Clone)]
struct Place {
    file: Option<String>,
    line: usize,
    column: usize,
}

fn place(text: &str) -> Result<Place, &'static str> {
    let mut parts = text.rsplitn(3, ':');
    let mut number = || {
        let number = parts.next().and_then(|digits| digits.parse().ok());
        number
            .filter(|&number| number > 0)
            .ok_or("write LINE:COLUMN, both counted from 1, as in 3:14")
    };
    let column = number()?;
    let line = number()?;
    Ok(Place { file: parts.next().map(str::to_owned), line, column })
}

pub fn run(arguments: Arguments, host: &Files) -> Result<Status, Failure> {
    let Arguments { spec, mut words, extensions, text, at, depth, recover, inherited } = arguments;
    let refuse = |message: &str| Err(Failure::bad_call(message.to_owned()));
    let Some(attribute) = words.pop() else {
        return refuse("name the attribute to explain, such as `val` or `E.val`");
    };
    if text.is_some() && !words.is_empty() {
        return refuse("give a file or `-e TEXT`, not both");
    }
    let input = Inputs { paths: words, text, extensions };
    let question = Question {
        attribute: attribute.to_string_lossy().into_owned(),
        at: at.as_ref().map(|place| (place.line, place.column)),
        file: at.and_then(|place| place.file),
        depth,
        recover,
        file_name: input.name(),
        colour: wants_colour(&io::stderr()),
    };
    Runner::with(&spec, inherited.extras(false), recover, host)?
        .run(&Command::Why(question), &input)
}
