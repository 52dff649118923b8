//! The cards, measured and placed.

use super::card::Frame;
use super::tidy::Place;
use crate::views::figure::{Card, Port};

pub(super) struct Placed<'f> {
    pub cards: &'f [Card],
    pub frames: Vec<Frame>,
    pub places: Vec<Place>,
    /// How many rows are above each.
    pub depths: Vec<usize>,
}

impl Placed<'_> {
    /// The left edge of a box if `side` is -1, and the right if it is 1.
    pub fn edge(&self, card: usize, side: f64) -> f64 {
        self.places[card].centre + side * self.frames[card].width / 2.0
    }

    /// The height of the middle of a value's first line.
    pub fn level(&self, Port { card, row }: Port) -> f64 {
        self.places[card].top + self.frames[card].rows[row].level
    }

    /// Moves the rows apart, by this much above each. Gives the height of them all.
    pub fn spread(&mut self, gap_above: impl Fn(usize) -> f64) -> f64 {
        let mut shifts = vec![0.0];
        let mut height = 0.0_f64;
        for (place, &depth) in self.places.iter_mut().zip(&self.depths) {
            if depth == shifts.len() {
                shifts.push(shifts[depth - 1] + gap_above(depth));
            }
            place.top += shifts[depth];
            place.floor += shifts[depth];
            height = height.max(place.floor);
        }
        height
    }
}
