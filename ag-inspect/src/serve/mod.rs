//! The program that `agc` builds from a spec. This is the one part of the crate that does I/O.

use std::io;
use std::process::ExitCode;

use attrgram_engine::__private::Language;

use crate::wire::Wire;
use crate::{Call, Job, Status};

mod panic;
mod suspects;

use panic::{execute_guarded, execute_on_files_guarded};

/// The `main` of a program built from a spec. It carries out the command on standard input.
pub fn serve(language: &Language) -> ExitCode {
    let out = &mut io::stdout();
    let err = &mut io::stderr();
    let wire = io::read_to_string(io::stdin()).unwrap_or_default();
    let mut rest = wire.as_str();
    let outcome = match Wire::take(&mut rest) {
        Some(Call::HasFiles) if language.schema.has_files => Ok(Status::Fine),
        Some(Call::HasFiles) => Ok(Status::BadInput),
        Some(Call::Check(Job { command, settings })) => {
            let language = language.with_settings(&settings);
            language.and_then(|language| command.check(&language)).map(|()| Status::Fine)
        }
        Some(Call::OnText(Job { command, settings })) => {
            let language = language.with_settings(&settings);
            language.map(|language| execute_guarded(&language, &command, rest, out, err))
        }
        Some(Call::OnFiles((Job { command, settings }, files))) => {
            let language = language.with_settings(&settings);
            language.map(|language| execute_on_files_guarded(&language, &command, &files, out, err))
        }
        None => Err("this program is for agc to run".to_owned()),
    };
    outcome.unwrap_or_else(|message| Status::BadCall.report(&message, err)).into()
}
