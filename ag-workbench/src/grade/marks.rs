//! How one submission did.

/// The marks of one submission. Every reason in them is one line, with no control characters.
pub struct Marks {
    /// The submission, as it was named.
    pub(super) name: String,
    /// How it did as a whole.
    pub verdict: Verdict,
    /// As `agc check` names it, if it is known.
    pub(super) class: Option<String>,
    /// What is wrong with the spec as a whole, such as its class.
    pub(super) problem: Option<String>,
    /// For each case, why it failed if it did. It is empty if the spec could not be run.
    pub(super) cases: Vec<Result<(), String>>,
}

/// How a submission did as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every case holds, and so does the class.
    Passed,
    /// It runs, but a case or the class does not hold.
    Failed,
    /// The spec has an error, or does not compile.
    Faulty,
    /// It could not be tried, which may be no fault of its own: it is missing, or cargo is.
    Ungraded,
}

impl Marks {
    /// Those of a submission that could not be tried.
    pub fn ungraded(name: &str, problem: &str) -> Marks {
        Marks {
            name: name.to_owned(),
            verdict: Verdict::Ungraded,
            class: None,
            problem: Some(problem.to_owned()),
            cases: Vec::new(),
        }
    }

    /// How many cases hold.
    pub(super) fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.is_ok()).count()
    }
}

impl Verdict {
    pub(super) fn name(self) -> &'static str {
        match self {
            Verdict::Passed => "passed",
            Verdict::Failed => "failed",
            Verdict::Faulty => "faulty",
            Verdict::Ungraded => "ungraded",
        }
    }
}
