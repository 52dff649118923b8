//! The program that `agc` builds from a spec. This is the one part of the crate that does I/O.

use std::io;
use std::process::ExitCode;

use attrgram_engine::__private::Language;

use crate::Status;
use crate::wire::Wire;

mod panic;
mod suspects;

use panic::execute_guarded;

/// The `main` of a program built from a spec. It carries out the command on standard input.
pub fn serve(language: &Language) -> ExitCode {
    let out = &mut io::stdout();
    let err = &mut io::stderr();
    let wire = io::read_to_string(io::stdin()).unwrap_or_default();
    let mut rest = wire.as_str();
    let status = match Wire::take(&mut rest) {
        Some((command, true)) => execute_guarded(language, &command, rest, out, err),
        Some((command, false)) => match command.check(language) {
            Ok(()) => Status::Fine,
            Err(message) => Status::BadCall.report(&message, err),
        },
        None => Status::BadCall.report("this program is for agc to run", err),
    };
    status.into()
}
