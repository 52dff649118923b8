//! What the parts of a picture are drawn from.

use super::card::Frame;
use super::tidy::Place;
use crate::views::figure::Card;

/// The cards, measured and placed.
pub(super) struct Placed<'f> {
    pub cards: &'f [Card],
    pub frames: Vec<Frame>,
    pub places: Vec<Place>,
}
