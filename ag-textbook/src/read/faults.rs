//! The list that every stage adds its complaints to.

use attrgram_engine::__private::printable;

use crate::Fault;

/// The most errors that are kept, and the most warnings.
const MAX_FAULTS: usize = 100;
/// The most characters of the user's text that a message repeats at one place.
const MAX_SHOWN: usize = 80;

#[derive(Default)]
pub struct Faults {
    errors: Vec<Fault>,
    warnings: Vec<Fault>,
}

impl Faults {
    /// Keeps one fault for one place, though several alternatives may share the rule that is there.
    pub fn push(&mut self, fault: Fault) {
        let list = if fault.is_error() { &mut self.errors } else { &mut self.warnings };
        if list.len() < MAX_FAULTS && list.iter().all(|old| old.span != fault.span) {
            list.push(fault);
        }
    }

    /// Whether more errors would be dropped, and so are not worth wording.
    pub fn is_full(&self) -> bool {
        self.errors.len() == MAX_FAULTS
    }

    /// The value, unless there has been an error.
    pub fn gate<T>(&self, value: T) -> Option<T> {
        self.errors.is_empty().then_some(value)
    }

    pub fn in_order(mut self) -> Vec<Fault> {
        self.errors.append(&mut self.warnings);
        self.errors.sort_by_key(|fault| fault.span.start);
        self.errors
    }
}

/// The user's text as a message shows it: in backquotes, on one line, and not too long.
pub fn shown(text: &str) -> String {
    match text.char_indices().nth(MAX_SHOWN) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}
