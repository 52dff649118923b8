//! What `agc` can ask of a grammar, in its own process or in a program built from a spec.

use std::io::Write;

use attrgram_engine::__private::Language;

use crate::{Question, Request, Sample, Status, comments, eval, sample, why};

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
    pub fn check(&self, language: &Language) -> Result<(), String> {
        let schema = language.runnable()?.schema;
        match self {
            Command::Eval(request) => request.wanted(schema).map(drop),
            Command::Why(question) => question.check(schema),
            Command::Test(_) => Ok(()),
        }
    }

    /// What diagnostics call the input, and whether they are coloured.
    pub(crate) fn presentation(&self) -> (&str, bool) {
        match self {
            Command::Eval(Request { file_name, colour, .. })
            | Command::Why(Question { file_name, colour, .. })
            | Command::Test(Sample { file_name, colour, .. }) => (file_name, *colour),
        }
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
    let runnable = match command.check(language).and_then(|()| language.runnable()) {
        Ok(runnable) => runnable,
        Err(message) => return Status::BadCall.report(&message, err),
    };
    match command {
        Command::Eval(request) => eval::eval(&runnable, request, text, out, err),
        Command::Why(question) => why::why(&runnable, question, text, out, err),
        Command::Test(sample) => {
            let status = sample::test(&runnable, sample, text, out, err);
            // If this fails there is nowhere left to say so.
            let _ = err.write_all(comments::advice(language, text).unwrap_or_default().as_bytes());
            status
        }
    }
}
