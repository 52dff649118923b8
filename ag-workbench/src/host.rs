//! What the commands need of the program around them.

use crate::failure::Failure;
use crate::message::Message;
use crate::source::Source;

/// The program that calls a command, such as `agc` or a page in a browser.
pub trait Host {
    /// The files, other than `own`, in which to seek the bases of its specs, or why each cannot be
    /// read. Only a spec with `extends` asks for them.
    fn bases(&self, own: &Source) -> Vec<Result<Source, Failure>>;

    /// Takes faults as they are found. A command may go on after it, as it does after a warning.
    fn report(&self, message: Message);
}
