//! What may be sent to a terminal.

use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};

use attrgram_inspect::Status;
use attrgram_workbench::{Failure, Outcome};

/// Writes a command's whole result to standard output.
pub fn print(result: &[u8]) -> Status {
    let mut out = io::stdout().lock();
    let written = out.write_all(result).and_then(|()| out.flush());
    Status::Fine.after_writing(written, &mut io::stderr())
}

/// Runs a command of the workbench, with its result going to standard output.
pub fn stream(
    command: impl FnOnce(&mut dyn Write) -> Result<Outcome, Failure>,
) -> Result<Status, Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    let Outcome { status, written } = command(&mut out)?;
    Ok(status.after_writing(written.and_then(|()| out.flush()), &mut io::stderr()))
}

/// Prints why a command failed, and gives its status.
pub fn report(failure: Failure) -> Status {
    failure.write(&mut io::stderr())
}

/// Writes a line to standard error.
pub fn note(line: &str) {
    write_error(&format!("{line}\n"));
}

/// Writes to standard error. If that fails there is nowhere left to say so.
pub fn write_error(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Whether a stream is a terminal that can show colour, to a user who has not turned it off.
pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}
