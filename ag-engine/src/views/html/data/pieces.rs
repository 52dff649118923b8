//! Shares what long texts have in common, such as the code of a statement and of its program.
//!
//! A text is cut after each line break and comma, and written as runs of pieces:
//!
//! ```text
//! {a: int, b: int, c: int}     adds the pieces 0, 1 and 2, and is [0, 3]: three pieces from 0
//! {a: int, b: int, d: real}    adds the piece 3, and is [0, 2], [3, 1]
//! ```

use std::collections::HashMap;

/// A shorter text is written as it is.
const MIN_BYTES: usize = 80;
/// About what it takes to write a run.
const RUN_BYTES: usize = 12;

#[derive(Default)]
pub(super) struct Pieces<'t> {
    all: Vec<&'t str>,
    /// Where each piece of the earlier texts first is.
    places: HashMap<&'t str, usize>,
}

impl<'t> Pieces<'t> {
    pub fn all(&self) -> &[&'t str] {
        &self.all
    }

    /// The start and length of each run of a text, unless the text itself is shorter than they are.
    pub fn share(&mut self, text: &'t str) -> Option<Vec<[usize; 2]>> {
        if text.len() < MIN_BYTES {
            return None;
        }
        let known = self.all.len();
        let mut runs = Vec::<[usize; 2]>::new();
        for piece in text.split_inclusive(['\n', ',']) {
            let next = runs.last().map(|[start, length]| start + length);
            let place = next
                .filter(|&next| self.all.get(next) == Some(&piece))
                .or_else(|| self.places.get(piece).copied())
                .unwrap_or_else(|| {
                    self.all.push(piece);
                    self.all.len() - 1
                });
            match runs.last_mut() {
                Some([_, length]) if next == Some(place) => *length += 1,
                _ => runs.push([place, 1]),
            }
        }
        if runs.len() * RUN_BYTES > text.len() {
            self.all.truncate(known);
            return None;
        }
        for (place, &piece) in self.all.iter().enumerate().skip(known) {
            self.places.entry(piece).or_insert(place);
        }
        Some(runs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_of_a_text_add_no_pieces_and_read_back_whole() {
        let lines = Vec::from_iter((0..300).map(|n| format!("t{} = t{} + 1\n", n % 70, n % 11)));
        let texts = Vec::from_iter((0..100).map(|cut| lines[cut..300 - cut].concat()));
        let mut pieces = Pieces::default();
        for text in &texts {
            let runs = pieces.share(text).unwrap();
            let read = runs.iter().map(|&[start, length]| pieces.all()[start..][..length].concat());
            assert_eq!(&String::from_iter(read), text);
        }
        assert_eq!(pieces.all().len(), lines.len());
    }
}
