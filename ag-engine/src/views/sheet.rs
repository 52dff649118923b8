//! All that one picture holds: a figure, or several side by side.

use super::drawing::{Drawing, gallery};
use super::figure::Figure;

/// A row has this many trees, and more while it stays within the width.
const TREES_IN_ROW: usize = 3;
const ROW_WIDTH: f64 = 1600.0;

/// What a picture file shows.
pub enum Sheet {
    /// A figure alone.
    One(Figure),
    /// Figures under their captions, which hold no control characters.
    Several(Vec<(String, Figure)>),
}

impl Sheet {
    /// Gives everything its place.
    pub fn draw(&self) -> Drawing {
        match self {
            Sheet::One(figure) => figure.draw(),
            Sheet::Several(panels) => {
                let drawn = panels.iter().map(|(caption, own)| (caption.clone(), own.draw()));
                gallery(drawn, TREES_IN_ROW, ROW_WIDTH)
            }
        }
    }
}
