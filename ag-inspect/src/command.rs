//! What `agc` can ask of a grammar, in its own process or in a program built from a spec.

use std::io::Write;

use attrgram_engine::__private::{Inspect, Language, printable};

use crate::recovering::Recovering;
use crate::subject::{Program, Subject};
use crate::{File, Fixing, Question, Request, Sample, Status, comments, eval, fix, sample, why};

/// Something to do with a text.
#[derive(Clone, Debug)]
pub enum Command {
    /// Print its annotated tree, or one result.
    Eval(Request),
    /// Print it with the fixes that its diagnostics offer.
    Fix(Fixing),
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
            Command::Fix(_) | Command::Test(_) => Ok(()),
        }
    }

    /// Whether it repairs the text, and goes on after a failure.
    pub fn recovers(&self) -> bool {
        match self {
            Command::Eval(Request { recover, .. })
            | Command::Why(Question { recover, .. })
            | Command::Test(Sample { recover, .. }) => *recover,
            Command::Fix(_) => true,
        }
    }

    /// What diagnostics call the input, and whether they are coloured.
    pub(crate) fn presentation(&self) -> (&str, bool) {
        match self {
            Command::Eval(Request { file_name, colour, .. })
            | Command::Fix(Fixing { file_name, colour })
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
    let recovering = match command.recovers().then(|| Recovering::new(language)).transpose() {
        Ok(recovering) => recovering,
        Err(message) => return Status::BadCall.report(&message, err),
    };
    let inspector: &dyn Inspect = match &recovering {
        Some(recovering) => recovering,
        None => &runnable,
    };
    match command {
        Command::Eval(request) => {
            let subject = Subject::Text { language: inspector, name: &request.file_name, text };
            eval::eval(&runnable, subject, request, out, err)
        }
        Command::Fix(fixing) => fix::fix(inspector, fixing, text, out, err),
        Command::Why(question) => why::why(inspector, question, text, out, err),
        Command::Test(sample) => {
            let status = sample::test(inspector, sample, text, out, err);
            // If this fails there is nowhere left to say so.
            let _ = err.write_all(comments::advice(language, text).unwrap_or_default().as_bytes());
            status
        }
    }
}

/// The same on the files of one program, for a spec with `files`.
pub fn execute_on_files(
    language: &Language,
    command: &Command,
    files: &[File],
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Status {
    let ready = command
        .check(language)
        .and_then(|()| Ok((language.runnable()?, Program::new(language, files)?)));
    let (runnable, mut program) = match ready {
        Ok(ready) => ready,
        Err(message) => return Status::BadCall.report(&message, err),
    };
    let subject = Subject::Files(&program);
    match command {
        Command::Eval(request) => eval::eval(&runnable, subject, request, out, err),
        Command::Fix(fixing) => fix::fix_files(&mut program, files, fixing, out, err),
        Command::Why(question) => why::answer(subject, question, out, err),
        Command::Test(sample) => {
            let status = sample::check(subject, sample, out, err);
            for (name, text) in subject.texts() {
                if let Some(advice) = comments::advice(language, text) {
                    // If this fails there is nowhere left to say so.
                    let _ = write!(err, "{}: {advice}", printable(name));
                }
            }
            status
        }
    }
}
