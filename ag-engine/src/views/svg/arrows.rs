//! Routes dependency arrows around the boxes.
//!
//! An arrow runs in a lane beside its box, on the left for an inherited value and on the right for
//! the others, and crosses over only in the gap between two rows of boxes.

use std::fmt::{self, Write};

use super::card::{LINE, class_of};
use super::drawing::Drawing;
use crate::views::figure::{Card, Flow, Port};

const FIRST_LANE: f64 = 11.0;
const LANE: f64 = 5.0;
/// Further rows share these lanes.
const MAX_LANES: usize = 6;
const CORNER: f64 = 4.0;
/// How far into a gap the control points of a turn reach, from the first lane.
const TURN: f64 = 18.0;

/// The room that a card's lanes need on each side.
pub(super) fn margin(card: &Card) -> f64 {
    let inherited = inherited_rows(card);
    match inherited.max(card.rows.len() - inherited).min(MAX_LANES) {
        0 => 0.0,
        lanes => FIRST_LANE + (lanes - 1) as f64 * LANE,
    }
}

fn inherited_rows(card: &Card) -> usize {
    card.rows.partition_point(|row| row.flow == Flow::Inherited)
}

/// Where an arrow meets a box.
struct End {
    flow: Flow,
    /// -1 on the left, 1 on the right.
    side: f64,
    edge: f64,
    lane: f64,
    /// It differs from lane to lane, so that arrows cross a gap apart.
    turn: f64,
    y: f64,
    top: f64,
    floor: f64,
}

impl End {
    fn new(drawing: &Drawing, Port { card, row }: Port) -> End {
        let frame = &drawing.frames[card];
        let place = drawing.places[card];
        let card = &drawing.cards[card];
        let (side, lane) = match row.checked_sub(inherited_rows(card)) {
            Some(lane) => (1.0, lane),
            None => (-1.0, row),
        };
        let lane = (lane % MAX_LANES) as f64;
        let edge = place.centre + side * frame.width / 2.0;
        End {
            flow: card.rows[row].flow,
            side,
            edge,
            lane: edge + side * (FIRST_LANE + lane * LANE),
            turn: TURN + lane % 3.0 * 10.0,
            y: place.top + frame.row_tops[row] + LINE / 2.0,
            top: place.top,
            floor: place.floor,
        }
    }
}

pub(super) fn draw(drawing: &Drawing, from: Port, to: Port, out: &mut dyn Write) -> fmt::Result {
    let a = End::new(drawing, from);
    let b = End::new(drawing, to);
    let is_loop = from.card == to.card && a.side == b.side;
    // Which way the lane runs from each end: 1 is down. Siblings meet in their parent's gap.
    let (way_a, way_b) = match () {
        _ if is_loop && a.y < b.y => (1.0, -1.0),
        _ if is_loop => (-1.0, 1.0),
        _ if from.card == to.card => (1.0, 1.0),
        _ if a.top == b.top => (-1.0, -1.0),
        _ if a.top < b.top => (1.0, -1.0),
        _ => (-1.0, 1.0),
    };
    // What arrives at a value and what leaves it are kept apart.
    let y_a = a.y + 3.0 * way_a;
    let y_b = b.y + 3.0 * way_b;
    let x_a = a.lane;
    let x_b = if is_loop { a.lane } else { b.lane };
    write!(out, r#"<path class="arrow {}" d="M{} {y_a}"#, class_of(b.flow), a.edge)?;
    write!(out, "H{}Q{x_a} {y_a} {x_a} {}", x_a - a.side * CORNER, y_a + way_a * CORNER)?;
    if !is_loop {
        let gate = |end: &End, way: f64| if way > 0.0 { end.floor } else { end.top };
        let gate_a = gate(&a, way_a);
        let gate_b = gate(&b, way_b);
        let bend_a = gate_a + way_a * a.turn;
        let bend_b = if way_a == way_b { gate_b + way_b * a.turn } else { bend_a };
        write!(out, "V{gate_a}C{x_a} {bend_a} {x_b} {bend_b} {x_b} {gate_b}")?;
    }
    write!(out, "V{}Q{x_b} {y_b} {} {y_b}", y_b + way_b * CORNER, x_b - b.side * CORNER)?;
    write!(out, r#"H{}"/>"#, b.edge + b.side * 3.0)?;
    let class = class_of(b.flow);
    let length = b.side * 6.5;
    writeln!(out, r#"<path class="{class}" d="M{} {y_b}l{length} -2.8v5.6z"/>"#, b.edge)
}
