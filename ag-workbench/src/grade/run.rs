//! What the grader asks of the program around it, and what it is told.

use std::time::Duration;

use super::cases::Case;

/// One call of `agc` on a submission.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    /// `agc check --format json`.
    Check,
    /// Whatever makes the spec ready to run, so that no case pays for it.
    Build,
    /// `agc eval --format json`, with the case's input on standard input.
    Eval(&'a Case),
}

/// What came of a [`Step`].
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Its standard output.
    pub out: String,
    /// Its standard error.
    pub err: String,
}

/// How a process ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with this status.
    Exited(i32),
    /// By a signal, which this describes.
    Killed(String),
    /// It was stopped after this time.
    TimedOut(Duration),
    /// It was stopped after printing this many bytes.
    Flooded(usize),
    /// It could not be run, for this reason.
    Failed(String),
}
