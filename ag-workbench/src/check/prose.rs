//! Sentences on a terminal.

use std::io::{self, Write};

use attrgram_engine::__private::printable;

/// Where prose is wrapped.
const WIDTH: usize = 80;

/// Indents and wraps, but never within backquotes.
pub fn paragraph(text: &str, out: &mut dyn Write) -> io::Result<()> {
    let text = printable(text);
    let mut is_quoted = false;
    let mut column = 1;
    write!(out, " ")?;
    for word in text.split(|character| {
        is_quoted ^= character == '`';
        character == ' ' && !is_quoted
    }) {
        let width = 1 + word.chars().count();
        if column > 1 && column + width > WIDTH {
            write!(out, "\n ")?;
            column = 1;
        }
        write!(out, " {word}")?;
        column += width;
    }
    writeln!(out)
}
