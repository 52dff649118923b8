//! Sets drawings side by side, each under its caption.

use super::path::Point;
use super::shapes::Drawing;
use super::style::{Anchor, Colour, Font};

const GAP: Point = Point::new(44.0, 30.0);
const CAPTION: f64 = 28.0;

/// A row takes `at_least` drawings, and more while it is no wider than `max_width`.
pub fn gallery(
    panels: impl IntoIterator<Item = (String, Drawing)>,
    at_least: usize,
    max_width: f64,
) -> Drawing {
    let mut whole = Drawing::default();
    let mut corner = Point::default();
    let mut in_row = 0;
    for (caption, drawing) in panels {
        let width = drawing.width.max(Font::Word.width(&caption)).ceil();
        if in_row >= at_least && corner.x + width > max_width {
            corner = Point::new(0.0, whole.height.ceil() + GAP.y);
            in_row = 0;
        }
        let baseline = corner + Point::new(width / 2.0, Font::Word.size());
        whole.text(baseline, Anchor::Middle, &caption, Font::Word, Colour::BLACK);
        let indent = ((width - drawing.width) / 2.0).floor();
        whole.insert(drawing, corner + Point::new(indent, CAPTION));
        whole.width = whole.width.max(corner.x + width);
        corner.x += width + GAP.x;
        in_row += 1;
    }
    whole
}
