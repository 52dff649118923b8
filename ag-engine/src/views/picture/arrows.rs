//! Routes dependency arrows around the boxes.
//!
//! An arrow runs in a lane beside its box, on the left for an inherited value and on the right for
//! the others, and crosses over only in the gap between two rows of boxes.

use super::card::LINE;
use super::placed::Placed;
use crate::views::drawing::{Drawing, Path, Pen, Point, Role};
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
    fn new(placed: &Placed, Port { card, row }: Port) -> End {
        let frame = &placed.frames[card];
        let place = placed.places[card];
        let card = &placed.cards[card];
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

pub(super) fn draw(placed: &Placed, from: Port, to: Port, drawing: &mut Drawing) {
    let a = End::new(placed, from);
    let b = End::new(placed, to);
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
    let at = Point::new;
    let mut path = Path::new(Role::Arrow, Pen::solid(b.flow.ink(), 1.2), at(a.edge, y_a));
    path = path.turn(at(x_a, y_a), at(x_a, y_a + way_a * 2.0 * CORNER), CORNER);
    if !is_loop {
        let gate = |end: &End, way: f64| if way > 0.0 { end.floor } else { end.top };
        let gate_a = gate(&a, way_a);
        let gate_b = gate(&b, way_b);
        let bend_a = gate_a + way_a * a.turn;
        let bend_b = if way_a == way_b { gate_b + way_b * a.turn } else { bend_a };
        path = path.line(at(x_a, gate_a)).curve(at(x_a, bend_a), at(x_b, bend_b), at(x_b, gate_b));
    }
    drawing.arrow(path.turn(at(x_b, y_b), at(b.edge, y_b), CORNER).line(at(b.edge, y_b)));
}
