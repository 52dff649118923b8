//! Which equation a diagnostic came from.

/// What the page needs to link a diagnostic to its check. A syntax error has the default.
///
/// Only some evaluations know it, so it never tells two diagnostics apart.
#[derive(Clone, Copy, Default)]
pub struct Cause {
    /// The attribute and the record of the instance whose equation reported it.
    pub instance: Option<(u32, u32)>,
    /// Whether it ended the evaluation.
    pub is_fatal: bool,
}

impl PartialEq for Cause {
    fn eq(&self, _: &Cause) -> bool {
        true
    }
}

impl Eq for Cause {}
