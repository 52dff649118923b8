//! Why a command could not start its work.

use attrgram_inspect::Status;

/// A message for standard error, and the status to end with.
pub struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    /// Prints the message, and gives the status.
    pub fn report(self) -> Status {
        self.status.report(&self.message, &mut std::io::stderr())
    }

    pub fn bad_input(message: String) -> Self {
        Failure { status: Status::BadInput, message }
    }

    pub fn bad_call(message: String) -> Self {
        Failure { status: Status::BadCall, message }
    }
}
