//! `agc why`. The runtime's `tool` does the work; this reads the question.

use std::ffi::OsString;
use std::io;

use attrgram_inspect::{Command, Question, Status};
use attrgram_workbench::Failure;

use super::root::Inherited;
use crate::files::Files;
use crate::input::Input;
use crate::runner::Runner;
use crate::terminal::wants_colour;

#[derive(clap::Args)]
#[command(override_usage = "agc why [OPTIONS] <SPEC> [INPUT] <ATTRIBUTE>")]
pub struct Arguments {
    /// A name from `agc list`, FILE.sdd, FILE.rs, or FILE.rs:MODULE if the file has several specs
    spec: String,

    // Only the last word is sure to be the attribute, which clap cannot say with options between.
    /// The file to read; standard input if it is `-` or left out
    input: Option<OsString>,

    /// The attribute to explain, such as `val` or `E.val`
    attribute: Option<OsString>,

    /// Take this text as the input
    #[arg(short = 'e', value_name = "TEXT", allow_hyphen_values = true)]
    text: Option<OsString>,

    /// Take the innermost node here that has the attribute, and not the outermost of all
    #[arg(long, value_name = "LINE:COLUMN", value_parser = place)]
    at: Option<(usize, usize)>,

    /// How many steps of reads to follow
    #[arg(long, value_name = "N", default_value_t = 3)]
    depth: usize,

    /// Repair syntax errors, and compute every value that reads no failure
    #[arg(long)]
    recover: bool,

    #[command(flatten)]
    inherited: Inherited,
}

fn place(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |digits: &str| digits.parse().ok().filter(|&number| number > 0);
    let place = text.split_once(':').and_then(|(line, column)| number(line).zip(number(column)));
    place.ok_or("write LINE:COLUMN, both counted from 1, as in 3:14")
}

pub fn run(arguments: Arguments, host: &Files) -> Result<Status, Failure> {
    let Arguments { spec, input, attribute, text, at, depth, recover, inherited } = arguments;
    let refuse = |message: &str| Err(Failure::bad_call(message.to_owned()));
    let (input, attribute) = match (input, attribute, text) {
        (None, ..) => return refuse("name the attribute to explain, such as `val` or `E.val`"),
        (Some(_), Some(_), Some(_)) => return refuse("give a file or `-e TEXT`, not both"),
        (Some(file), Some(attribute), None) => (Input::file(file.into()), attribute),
        (Some(attribute), None, Some(text)) => (Input::text(text), attribute),
        (Some(attribute), None, None) => (Input::file("-".into()), attribute),
    };
    let question = Question {
        attribute: attribute.to_string_lossy().into_owned(),
        at,
        depth,
        recover,
        file_name: input.name(),
        colour: wants_colour(&io::stderr()),
    };
    Runner::with(&spec, inherited.extras(false), recover, host)?
        .run(&Command::Why(question), &input)
}
