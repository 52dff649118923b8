//! Draws a reference as a dotted curve from its value to the heading of its target.

use super::placed::Placed;
use crate::views::drawing::{Dash, Drawing, Path, Pen, Point, Role, Shape};
use crate::views::figure::{LINK_INK, Port};

/// A curve that leaves and arrives on one side stays within the picture's margin.
const BEND: f64 = 16.0;
const HEADING_MIDDLE: f64 = 12.0;
const PEN: Pen = Pen { colour: LINK_INK, width: 1.5, dash: Dash::Dotted };

pub(super) fn draw(placed: &Placed, from: Port, to: usize, drawing: &mut Drawing) {
    let a = placed.places[from.card];
    let b = placed.places[to];
    let half_a = placed.frames[from.card].width / 2.0;
    let half_b = placed.frames[to].width / 2.0;
    let across = b.centre - a.centre;
    let side_a = if across < 0.0 { -1.0 } else { 1.0 };
    // Boxes that are apart use the sides that face each other.
    let side_b = if across.abs() > half_a + half_b { -side_a } else { side_a };
    let x_a = a.centre + side_a * half_a;
    let x_b = b.centre + side_b * half_b;
    let y_a = placed.level(from);
    let y_b = b.top + HEADING_MIDDLE;
    let start = Point::new(x_a, y_a);
    let end = Point::new(x_b, y_b);
    let pull_a = start + Point::new(side_a * BEND, 0.0);
    let pull_b = end + Point::new(side_b * BEND, 0.0);
    drawing.shapes.push(Shape::Disc(start, 2.5, LINK_INK));
    drawing.arrow(Path::new(Role::Link, PEN, start).curve(pull_a, pull_b, end));
}
