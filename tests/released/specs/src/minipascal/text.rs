//! Quoting a program in messages and table cells.

use std::fmt::{self, Display, Write};

/// The most characters of a quotation.
const LIMIT: usize = 60;

/// The start of what `value` prints. The rest is never formatted, so neither a long name that many
/// messages mention nor a deep type costs more than a short one.
pub fn brief(value: impl Display) -> String {
    let mut clip = Clip { text: String::new(), room: LIMIT };
    if write!(clip, "{value}").is_err() {
        clip.text.push('…');
    }
    clip.text
}

struct Clip {
    text: String,
    room: usize,
}

impl Write for Clip {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        for character in piece.chars() {
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            self.text.push(if character.is_control() { '\u{fffd}' } else { character });
        }
        Ok(())
    }
}

/// Prints the items with a separator between them.
pub fn joined<T: Display>(items: impl Iterator<Item = T> + Clone, separator: &str) -> impl Display {
    fmt::from_fn(move |f| {
        for (index, item) in items.clone().enumerate() {
            write!(f, "{}{item}", if index == 0 { "" } else { separator })?;
        }
        Ok(())
    })
}
