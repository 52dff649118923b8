//! A value as text: whole, cut short, or described for a message.

use std::fmt::{self, Write};

use attrgram_engine::__private::printable;

use super::data::{Items, Kind, Value};
use super::text::Text;
use crate::interpret::failure::Outcome;
use crate::interpret::limits::Budget;

/// How many characters of a value a message quotes.
const QUOTED: usize = 40;

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The lists and terms that are being printed, each with its closing bracket.
        let mut open: Vec<(Items<'_>, char)> = Vec::new();
        let mut value = self;
        loop {
            let mut separator = ", ";
            match &value.0 {
                Kind::Number(number) => write!(f, "{number}")?,
                Kind::Boolean(truth) => write!(f, "{truth}")?,
                Kind::Text(text) => text.pieces().try_for_each(|piece| f.write_str(piece))?,
                Kind::Compound(compound) => {
                    let (opening, closing) = compound.name().map_or(('[', ']'), |_| ('(', ')'));
                    f.write_str(compound.name().unwrap_or_default())?;
                    f.write_char(opening)?;
                    open.push((compound.items(), closing));
                    separator = "";
                }
            }
            value = loop {
                let Some((items, closing)) = open.last_mut() else { return Ok(()) };
                if let Some(item) = items.next() {
                    f.write_str(separator)?;
                    break item;
                }
                f.write_char(*closing)?;
                open.pop();
                separator = ", ";
            };
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Value {
    /// It as printed, paid for in steps.
    pub(crate) fn spell(&self, budget: &mut Budget) -> Outcome<String> {
        budget.spend(match &self.0 {
            Kind::Text(text) => text.bytes() / 8,
            Kind::Number(number) => number.words().pow(2) / 32,
            _ => self.bytes(),
        })?;
        Ok(self.to_string())
    }

    /// It as text to join. A text is shared, and anything else is printed.
    pub(crate) fn to_text(&self, budget: &mut Budget) -> Outcome<Text> {
        match &self.0 {
            Kind::Text(text) => Ok(text.clone()),
            _ => self.spell(budget).map(Text::new),
        }
    }

    /// At most so many characters of it, on one line.
    pub(crate) fn brief(&self, characters: usize) -> String {
        brief(self, characters)
    }

    /// Its kind and its start, such as "the number 7".
    pub(crate) fn describe(&self) -> String {
        let start = self.brief(QUOTED);
        match &self.0 {
            Kind::Number(_) => format!("the number {start}"),
            Kind::Boolean(_) => format!("the boolean `{start}`"),
            Kind::Text(text) if text.is_constant() => format!("the constant `{start}`"),
            Kind::Text(text) if text.is_code() => format!("the code `{start}`"),
            Kind::Text(_) => format!("the text '{start}'"),
            Kind::Compound(term) if term.name().is_some() => format!("the term `{start}`"),
            Kind::Compound(_) => format!("the list `{start}`"),
        }
    }
}

/// At most so many characters of anything, on one line, and `…` if there were more.
pub fn brief(whole: impl fmt::Display, characters: usize) -> String {
    let mut start = Start { text: String::new(), room: characters };
    if write!(start, "{whole}").is_err() {
        start.text.push('…');
    }
    printable(&start.text)
}

/// A writer that fails when it is full.
struct Start {
    text: String,
    room: usize,
}

impl Write for Start {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        for character in piece.chars() {
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            self.text.push(character);
        }
        Ok(())
    }
}
