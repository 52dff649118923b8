//! Why a rule cannot go on, before it is known where.

/// The words of an error. The machine adds the node and the rule.
#[derive(Clone, Debug)]
pub struct Failure {
    pub message: String,
    pub help: Option<String>,
    /// It only follows from an error that has been reported.
    pub is_silent: bool,
}

/// The result of anything that a rule does.
pub type Outcome<T> = Result<T, Failure>;

impl Failure {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Failure {
        Failure { message: message.into(), help: Some(help.into()), is_silent: false }
    }

    /// For a message that needs no advice.
    pub fn plain(message: impl Into<String>) -> Failure {
        Failure { message: message.into(), help: None, is_silent: false }
    }

    /// For a read of what has failed, or of what the input lacks.
    pub fn spoiled() -> Failure {
        Failure { is_silent: true, ..Failure::plain("this reads something that has no value") }
    }
}
