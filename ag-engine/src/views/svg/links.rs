//! Draws a reference as a dotted curve from its value to the heading of its target.

use std::fmt::{self, Write};

use super::card::LINE;
use super::drawing::Drawing;
use crate::views::figure::{LINK_INK, Port};

/// A curve that leaves and arrives on one side stays within the picture's margin.
const BEND: f64 = 16.0;
const HEADING_MIDDLE: f64 = 12.0;

pub(super) fn draw(drawing: &Drawing, from: Port, to: usize, out: &mut dyn Write) -> fmt::Result {
    let a = drawing.places[from.card];
    let b = drawing.places[to];
    let half_a = drawing.frames[from.card].width / 2.0;
    let half_b = drawing.frames[to].width / 2.0;
    let across = b.centre - a.centre;
    let side_a = if across < 0.0 { -1.0 } else { 1.0 };
    // Boxes that are apart use the sides that face each other.
    let side_b = if across.abs() > half_a + half_b { -side_a } else { side_a };
    let x_a = a.centre + side_a * half_a;
    let x_b = b.centre + side_b * half_b;
    let y_a = a.top + drawing.frames[from.card].row_tops[from.row] + LINE / 2.0;
    let y_b = b.top + HEADING_MIDDLE;
    let pull_a = x_a + side_a * BEND;
    let pull_b = x_b + side_b * BEND;
    write!(out, r#"<g class="link" fill="{LINK_INK}"><path fill="none" stroke="{LINK_INK}" "#)?;
    write!(
        out,
        r#"stroke-dasharray="2 3" d="M{x_a} {y_a}C{pull_a} {y_a} {pull_b} {y_b} {x_b} {y_b}"/>"#
    )?;
    write!(out, r#"<circle cx="{x_a}" cy="{y_a}" r="2.5"/>"#)?;
    writeln!(out, r#"<path d="M{x_b} {y_b}l{} -2.8v5.6z"/></g>"#, side_b * 6.5)
}
