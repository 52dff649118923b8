//! The texts of a page: values, equations and messages. Each is kept once, and has a number.

use std::collections::HashMap;
use std::fmt::{self, Display, Write};
use std::rc::Rc;

use super::json::{Text, table};
use super::pieces::Pieces;
use crate::views::UNPRINTABLE;

/// The most bytes of one text.
const MAX_BYTES: usize = 1_000_000;
/// How many bytes are printed in all, not counting the head of each text.
const BUDGET: usize = 32_000_000;
/// The bytes that a text may have even when the budget is spent.
const HEAD: usize = 500;

#[derive(Default)]
pub(super) struct Texts {
    /// Each with whether it was cut.
    all: Vec<(Rc<str>, bool)>,
    numbers: HashMap<(Rc<str>, bool), usize>,
    spent: usize,
}

impl Texts {
    /// Prints a value, as far as there is room, and gives the number of its text.
    pub fn add(&mut self, value: &dyn Display) -> usize {
        let room = MAX_BYTES.min(HEAD + BUDGET - self.spent);
        let Clip { text, is_cut, .. } = Clip::of(value, room);
        self.spent = BUDGET.min(self.spent + text.len().saturating_sub(HEAD));
        *self.numbers.entry((text.into(), is_cut)).or_insert_with_key(|key| {
            self.all.push(key.clone());
            self.all.len() - 1
        })
    }

    /// Whether a value starts as the text with this number does. It prints only the head.
    pub fn starts_alike(&self, number: usize, value: &dyn Display) -> bool {
        let head = Clip::of(value, HEAD);
        let (known, _) = &self.all[number];
        if head.is_cut { known.starts_with(&head.text) } else { **known == head.text }
    }

    pub fn write(&self, out: &mut dyn Write) -> fmt::Result {
        let mut pieces = Pieces::default();
        table(out, "texts", &self.all, |out, (text, _)| match pieces.share(text) {
            Some(runs) => write!(out, "{runs:?}"),
            None => write!(out, "{}", Text(text)),
        })?;
        table(out, "pieces", pieces.all(), |out, piece| write!(out, "{}", Text(piece)))?;
        let cut = (0..self.all.len()).filter(|&number| self.all[number].1);
        table(out, "cutTexts", cut, |out, number| write!(out, "{number}"))
    }
}

/// The start of what a value prints. Failing is the only way to stop a `Display` part way.
struct Clip {
    text: String,
    room: usize,
    is_cut: bool,
}

impl Clip {
    fn of(value: &dyn Display, room: usize) -> Clip {
        let mut clip = Clip { text: String::new(), room, is_cut: false };
        if write!(clip, "{value}").is_err() && !clip.is_cut {
            clip.text.push_str(UNPRINTABLE);
        }
        clip
    }
}

impl Write for Clip {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if !self.is_cut {
            let fits = &text[..text.floor_char_boundary(self.room - self.text.len())];
            self.text.push_str(fits);
            self.is_cut = fits.len() < text.len();
        }
        if self.is_cut { Err(fmt::Error) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_values_spend_the_budget_and_then_keep_their_heads() {
        let line = "é".repeat(5_000);
        let endless = fmt::from_fn(|f| (0u64..).try_for_each(|_| f.write_str(&line)));
        let mut texts = Texts::default();
        let numbers = Vec::from_iter((0..40).map(|_| texts.add(&endless)));
        let kept = |index: usize| (texts.all[numbers[index]].0.len(), texts.all[numbers[index]].1);
        assert_eq!(
            [kept(0), kept(31), kept(39)],
            [(MAX_BYTES, true), (MAX_BYTES, true), (HEAD, true)]
        );
        assert_eq!(texts.all.len(), 3);
    }
}
