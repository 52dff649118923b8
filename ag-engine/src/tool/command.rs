//! What `agc` can ask of a grammar, in its own process or in a program built from a spec.

use std::io::{self, Write};
use std::process::ExitCode;

use super::panic::execute_guarded;
use super::wire::Wire;
use super::{Question, Request, Sample, Status};
use crate::language::Language;
use crate::schema::Schema;

/// Something to do with a text.
#[derive(Clone, Debug)]
pub enum Command {
    /// Print its annotated tree, or one result.
    Eval(Request),
    /// Explain one of its values.
    Why(Question),
    /// Check the expectations in its comments.
    Test(Sample),
}

impl Command {
    /// Says why the grammar could not meet the command, whatever the text.
    pub fn check(&self, schema: &Schema) -> Result<(), String> {
        match self {
            Command::Eval(request) => request.check(schema).map(drop),
            Command::Why(question) => question.check(schema),
            Command::Test(_) => Request::default().check(schema).map(drop),
        }
    }

    /// What diagnostics call the input, and whether they are coloured.
    pub(super) fn presentation(&self) -> (&str, bool) {
        match self {
            Command::Eval(Request { file_name, colour, .. })
            | Command::Why(Question { file_name, colour, .. })
            | Command::Test(Sample { file_name, colour }) => (file_name, *colour),
        }
    }

    /// What [`serve`] reads. With no text, the command is only checked.
    pub fn encode(&self, text: Option<&str>) -> String {
        let mut wire = String::new();
        self.put(&mut wire);
        text.is_some().put(&mut wire);
        wire + text.unwrap_or_default()
    }
}

/// Carries out the command, and writes the result to `out` and the diagnostics to `err`.
pub fn execute(
    language: &Language,
    command: &Command,
    text: &str,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Status {
    match command {
        Command::Eval(request) => super::eval(language, request, text, out, err),
        Command::Why(question) => super::why::why(language, question, text, out, err),
        Command::Test(sample) => super::expect::test(language, sample, text, out, err),
    }
}

/// The `main` of a program built from a spec. It carries out the command on standard input.
pub fn serve(language: &Language) -> ExitCode {
    let out = &mut io::stdout();
    let err = &mut io::stderr();
    let wire = io::read_to_string(io::stdin()).unwrap_or_default();
    let mut rest = wire.as_str();
    let status = match Wire::take(&mut rest) {
        Some((command, true)) => execute_guarded(language, &command, rest, out, err),
        Some((command, false)) => match command.check(language.schema) {
            Ok(()) => Status::Fine,
            Err(message) => Status::BadCall.report(&message, err),
        },
        None => Status::BadCall.report("this program is for agc to run", err),
    };
    status.into()
}
