//! What a cases file asks of a spec.

use attrgram_compiler::analysis::Class;
use attrgram_engine::__private::internals::quoted;
use attrgram_engine::__private::printable;

/// The classes that a file can require. Each lies within the next.
pub(super) const CLASSES: [Class; 5] = [
    Class::SAttributed,
    Class::LAttributed,
    Class::Ordered,
    Class::StronglyNonCircular,
    Class::NonCircular,
];

/// A file of cases.
#[derive(Debug)]
pub struct Cases {
    /// The widest class that is allowed.
    pub(super) class: Option<Class>,
    pub(super) list: Vec<Case>,
}

/// One input, and what must come of it.
#[derive(Debug)]
pub struct Case {
    /// The text to evaluate.
    pub input: String,
    /// The name and value of each inherited attribute that the root is given.
    pub set: Vec<(String, String)>,
    /// Its place in the file, from 1.
    pub(super) number: usize,
    pub(super) name: Option<String>,
    pub(super) expected: Expected,
    /// Whether values are compared character by character.
    pub(super) is_exact: bool,
}

#[derive(Debug)]
pub(super) enum Expected {
    /// The input is accepted, and each of these has its value.
    Accepted(Vec<(Subject, String)>),
    /// It is rejected, by an error whose message contains this text.
    Rejected(String),
}

/// What a value is expected of.
#[derive(Debug)]
pub(super) enum Subject {
    /// The root's one attribute, whatever its name.
    OnlyResult,
    /// The root's attribute of this name.
    Result(String),
    Output,
}

impl Case {
    /// What reports call it, such as `case 2 "8-2-1"`.
    pub(super) fn title(&self) -> String {
        match &self.name {
            Some(name) => format!("case {} ({})", self.number, printable(name)),
            None => format!("case {} {}", self.number, quoted(&self.input)),
        }
    }
}
