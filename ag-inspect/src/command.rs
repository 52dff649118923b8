//! What `agc` can ask of a grammar, in its own process or in a program built from a spec.

use std::io::Write;

use attrgram_engine::__private::Language;

use crate::{Question, Request, Sample, Status, eval, sample, why};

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
        match self {
            Command::Eval(request) => request.check(language).map(drop),
            Command::Why(question) => question.check(language).map(drop),
            Command::Test(_) => language.runnable().map(drop),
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
    match command {
        Command::Eval(request) => eval::eval(language, request, text, out, err),
        Command::Why(question) => why::why(language, question, text, out, err),
        Command::Test(sample) => sample::test(language, sample, text, out, err),
    }
}
