//! Between offsets in a definition and the compiler's places, which are spans of Rust tokens.
//!
//! A definition is not made of Rust tokens. So one string literal of its length stands in for it,
//! and a place is a part of that literal.

use attrgram_compiler::Place;
use attrgram_engine::{Severity, Span};
use attrgram_textbook::Fault;
use proc_macro2::Literal;

/// The length of the opening quote.
const QUOTE: usize = 1;

pub struct Places {
    stand_in: Literal,
}

impl Places {
    pub fn new(text: &str) -> Places {
        let filler = text.bytes().map(|byte| if byte == b'\n' { '\n' } else { 'x' });
        let literal = format!("\"{}\"", String::from_iter(filler));
        Places { stand_in: literal.parse().expect("letters and line ends make a string") }
    }

    pub fn of(&self, span: Span) -> Place {
        let part = self.stand_in.subspan(span.start + QUOTE..span.end + QUOTE);
        Place::from(part.unwrap_or_else(|| self.stand_in.span()))
    }
}

/// A fault that the compiler found, at its offsets in the definition.
pub fn translate(fault: attrgram_compiler::Fault) -> Fault {
    Fault {
        severity: if fault.is_error { Severity::Error } else { Severity::Warning },
        message: fault.message,
        span: offsets(fault.place),
        labels: fault.labels.into_iter().map(|(place, text)| (offsets(place), text)).collect(),
        notes: fault.notes,
        help: fault.help,
    }
}

fn offsets(place: Place) -> Span {
    let start = place.first.byte_range().start;
    let end = place.last.byte_range().end;
    Span::new(start.saturating_sub(QUOTE), end.saturating_sub(QUOTE))
}
