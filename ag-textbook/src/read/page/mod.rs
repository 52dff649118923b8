//! Takes away what belongs to the page and not to the definition.

mod comments;
mod labels;
mod lines;
mod markdown;
mod source;

use attrgram_engine::Span;

use super::faults::Faults;
pub use lines::{Line, LineKind, lines};
pub use source::{Source, plain};

/// The text in one spelling, with each cell of a table as a line, and with blanks for comments.
pub fn clean(text: &str, faults: &mut Faults) -> Source {
    let mut source = Source::default();
    markdown::unwrap(text, &split_lines(text), &mut source);
    source.text = comments::blank_out(&source.text, faults);
    source
}

/// The lines without their ends, which may be those of any system.
fn split_lines(text: &str) -> Vec<Span> {
    let mut lines = vec![];
    let mut start = 0;
    for (at, end) in text.match_indices(['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}']) {
        if !(end == "\n" && text[..at].ends_with('\r')) {
            lines.push(Span::new(start, at));
        }
        start = at + end.len();
    }
    lines.push(Span::new(start, text.len()));
    lines
}
