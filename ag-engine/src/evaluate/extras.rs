//! What follows the `;` in `error!`, `warning!` and `ensure!`.

use super::places::{Location, MaybeLocated};
use crate::Span;
use crate::diagnostics::Finding;

/// What `code(...)` takes.
#[diagnostic::on_unimplemented(
    message = "the code of a diagnostic is text, not a `{Self}`",
    label = "write a string, as in `code(\"twice\")`"
)]
pub trait Code {
    fn text(&self) -> &str;
}

#[diagnostic::do_not_recommend]
impl<T: AsRef<str>> Code for T {
    fn text(&self) -> &str {
        self.as_ref()
    }
}

/// Generated code calls the method of each extra's name.
#[derive(Clone, Default)]
pub struct Extras {
    code: Option<String>,
    labels: Vec<(Location, String)>,
    notes: Vec<String>,
    help: Option<String>,
    fixes: Vec<(Location, String, String)>,
}

impl Extras {
    pub fn code(self, code: &dyn Code) -> Extras {
        Extras { code: Some(code.text().into()), ..self }
    }

    pub fn label(mut self, place: &dyn MaybeLocated, message: String) -> Extras {
        self.labels.extend(place.location().map(|place| (place, message)));
        self
    }

    pub fn note(mut self, note: String) -> Extras {
        self.notes.push(note);
        self
    }

    pub fn help(self, help: String) -> Extras {
        Extras { help: Some(help), ..self }
    }

    pub fn fix(mut self, place: &dyn MaybeLocated, new_text: String, message: String) -> Extras {
        self.fixes.extend(place.location().map(|place| (place, new_text, message)));
        self
    }

    pub(super) fn places_mut(&mut self) -> impl Iterator<Item = &mut Location> {
        let of_labels = self.labels.iter_mut().map(|(place, _)| place);
        of_labels.chain(self.fixes.iter_mut().map(|(place, ..)| place))
    }

    /// The finding with these extras. `None` if `span_of` does not know one of their places.
    pub(super) fn add_to(
        self,
        finding: Finding,
        span_of: &dyn Fn(Location) -> Option<Span>,
    ) -> Option<Finding> {
        let Extras { code, labels, notes, help, fixes } = self;
        let label = |(place, message)| Some((span_of(place)?, message));
        let fix = |(place, new_text, message)| Some((span_of(place)?, new_text, message));
        let labels = labels.into_iter().map(label).collect::<Option<_>>()?;
        let fixes = fixes.into_iter().map(fix).collect::<Option<_>>()?;
        Some(Finding { code, labels, notes, help, fixes, ..finding })
    }
}
