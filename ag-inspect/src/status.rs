//! How a command ends.

use std::io::{self, Write};
use std::process::ExitCode;

/// The exit status of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Status {
    /// It did what was asked.
    Fine = 0,
    /// The spec or the input is at fault.
    BadInput = 1,
    /// The call is at fault: its arguments, or the files and streams that it gave.
    BadCall = 2,
}

impl Status {
    /// Says why the command ends with this status. Lines after the first are indented under it.
    pub fn report(self, message: &str, err: &mut dyn Write) -> Status {
        // If this fails there is nowhere left to say so.
        let _ = writeln!(err, "error: {}", message.replace('\n', "\n  "));
        self
    }

    /// This status, unless the result could not be written. A reader that has left is no failure.
    pub fn after_writing(self, written: io::Result<()>, err: &mut dyn Write) -> Status {
        let Err(error) = written else { return self };
        let status = match error.kind() {
            io::ErrorKind::BrokenPipe => return self,
            io::ErrorKind::InvalidData => Status::BadInput,
            _ => Status::BadCall,
        };
        status.report(&format!("cannot write the result: {error}"), err)
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(status as u8)
    }
}
