//! How a command ends.

use std::io::{self, Write};

pub use attrgram_inspect::Status;

/// How a command ended that came as far as its result.
#[derive(Debug)]
#[must_use]
pub struct Outcome {
    /// Whether the grammar and the input were fine.
    pub status: Status,
    /// Whether the result could be written.
    pub written: io::Result<()>,
}

impl Outcome {
    /// Nothing was at fault, unless the writing was.
    pub(crate) fn fine(written: io::Result<()>) -> Outcome {
        Outcome { status: Status::Fine, written }
    }

    /// There is no result, and the host has been told why.
    pub(crate) fn refused() -> Outcome {
        Outcome { status: Status::BadInput, written: Ok(()) }
    }
}

/// Why a command could not do its work.
#[derive(Debug)]
pub struct Failure {
    /// The status to end with.
    pub status: Status,
    /// What is wrong and, on further lines, how to mend it.
    pub message: String,
}

impl Failure {
    /// The grammar or the input is at fault.
    pub fn bad_input(message: String) -> Self {
        Failure { status: Status::BadInput, message }
    }

    /// The call is at fault.
    pub fn bad_call(message: String) -> Self {
        Failure { status: Status::BadCall, message }
    }

    /// Writes the message, and gives the status.
    pub fn write(&self, err: &mut dyn Write) -> Status {
        self.status.report(&self.message, err)
    }
}
