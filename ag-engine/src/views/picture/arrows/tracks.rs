//! Gives each arrow a track between two rows, once the boxes have their columns, and then its path.

use super::lanes::{End, Lanes, Side, Way};
use super::skyline::Skyline;
use crate::views::drawing::{Path, Pen, Point, Role};
use crate::views::picture::card::PORT;
use crate::views::picture::placed::Placed;

/// The least distance from a box to its first lane, which has room for an arrowhead.
const FIRST_LANE: f64 = 12.0;
const LANE: f64 = 8.0;
const TRACK: f64 = 8.0;
/// Further arrows share these tracks.
const MAX_TRACKS: usize = 32;
/// Between a row and the nearest track.
const VERGE: f64 = 17.0;
const SMALL_CORNER: f64 = 5.0;
const CORNER: f64 = 10.0;

impl Side {
    /// The room that its lanes need.
    pub fn margin(&self) -> f64 {
        if self.lanes == 0 { 0.0 } else { FIRST_LANE + (self.lanes as f64 + 0.5) * LANE }
    }
}

pub(in crate::views::picture) struct Routes {
    ends: Vec<End>,
    /// By end.
    columns: Vec<f64>,
    /// By arrow, from the top of its gap.
    tracks: Vec<usize>,
    /// How many tracks there are above each row.
    counts: Vec<usize>,
}

impl Routes {
    pub fn new(lanes: &Lanes, placed: &Placed) -> Routes {
        let ends = lanes.ends.clone();
        let mut columns = Vec::from_iter(ends.iter().map(|end| column(end, placed)));
        for (pair, xs) in ends.chunks(2).zip(columns.chunks_mut(2)) {
            // Lanes that differ only by the grid's shift are joined in one straight line.
            if pair[0].side == pair[1].side && (xs[0] - xs[1]).abs() < LANE {
                xs.fill(if pair[0].side > 0 { xs[0].max(xs[1]) } else { xs[0].min(xs[1]) });
            }
        }
        let mut crossings = Vec::new();
        for (arrow, (pair, xs)) in ends.chunks(2).zip(columns.chunks(2)).enumerate() {
            let depths = [0, 1].map(|end| placed.depths[pair[end].at.card]);
            if pair[0].is_loop() || depths[0].abs_diff(depths[1]) > 1 {
                continue;
            }
            let upper = usize::from(depths[1] < depths[0]);
            let (above, below) = (xs[upper] as i64, xs[1 - upper] as i64);
            // In this order, arrows that go the same way do not cross.
            let rank = match () {
                _ if depths[0] == depths[1] => (2, -(above - below).abs()),
                _ if below < above => (0, above),
                _ => (1, -above),
            };
            crossings.push((depths[1 - upper], rank, above.min(below), above.max(below), arrow));
        }
        crossings.sort_unstable();
        let mut tracks = vec![0; ends.len() / 2];
        let mut counts = vec![0; placed.depths.iter().max().map_or(0, |deepest| deepest + 1)];
        for in_gap in crossings.chunk_by(|a, b| a.0 == b.0) {
            let mut skyline = Skyline::default();
            for &(_, _, left, right, arrow) in in_gap {
                tracks[arrow] = skyline.stack(left, right + LANE as i64 / 2) % MAX_TRACKS;
            }
            counts[in_gap[0].0] = skyline.levels.min(MAX_TRACKS);
        }
        Routes { ends, columns, tracks, counts }
    }

    /// The room that the tracks above a row need.
    pub fn gap_above(&self, depth: usize) -> f64 {
        2.0 * VERGE + self.counts[depth].saturating_sub(1) as f64 * TRACK
    }

    pub fn path(&self, arrow: usize, lanes: &Lanes, placed: &Placed) -> Path {
        let [a, b] = [2 * arrow, 2 * arrow + 1].map(|id| &self.ends[id]);
        let [start, tip] = [a, b].map(|end| port(end, lanes, placed));
        let out = Point::new(self.columns[2 * arrow], start.y);
        let back = Point::new(self.columns[2 * arrow + 1], tip.y);
        let ink = placed.cards[a.at.card].rows[a.at.row].ink;
        let mut path = Path::new(Role::Arrow, Pen::solid(ink, 1.3), start);
        if a.is_loop() {
            return path.turn(out, back, SMALL_CORNER).turn(back, tip, SMALL_CORNER).line(tip);
        }
        let [gate_a, gate_b] = [(a, out), (b, back)].map(|(end, lane)| {
            let place = placed.places[end.at.card];
            Point::new(lane.x, if end.way == Way::Down { place.floor } else { place.top })
        });
        path = path.turn(out, gate_a, SMALL_CORNER);
        let [depth_a, depth_b] = [a, b].map(|end| placed.depths[end.at.card]);
        if depth_a.abs_diff(depth_b) > 1 {
            // A read through a reference can be from anywhere, so it may pass behind boxes.
            let pull = Point::new(0.0, (gate_b.y - gate_a.y) / 2.0);
            path = path.line(gate_a).curve(gate_a + pull, gate_b - pull, gate_b);
        } else {
            let above_last = self.counts[depth_a.max(depth_b)] - 1 - self.tracks[arrow];
            let y = gate_a.y.max(gate_b.y) - VERGE - above_last as f64 * TRACK;
            let [on, off] = [out, back].map(|lane| Point::new(lane.x, y));
            if depth_a != depth_b && (on.x - off.x).abs() < 2.0 * CORNER {
                // Two corners would make a kink.
                let run = Point::new(0.0, CORNER.copysign(back.y - out.y));
                path = path.line(on - run).curve(on, off, off + run);
            } else {
                path = path.turn(on, off, CORNER).turn(off, back, CORNER);
            }
        }
        path.turn(back, tip, SMALL_CORNER).line(tip)
    }
}

/// Lanes lie on a grid, which every other row shifts by half, so those of two rows never meet.
fn column(end: &End, placed: &Placed) -> f64 {
    let side = end.side as f64;
    let shift = (placed.depths[end.at.card] % 2) as f64 * LANE / 2.0;
    let nearest = side * placed.edge(end.at.card, side) + FIRST_LANE;
    let first = ((nearest - shift) / LANE).ceil() * LANE + shift;
    side * (first + end.lane as f64 * LANE)
}

/// A row's ports are centred on its first line.
fn port(end: &End, lanes: &Lanes, placed: &Placed) -> Point {
    let card = end.at.card;
    let count = lanes.sides[card][usize::from(end.side > 0)].ports[end.at.row];
    let offset = (end.port as f64 - (count - 1) as f64 / 2.0) * PORT;
    Point::new(placed.edge(card, end.side as f64), placed.level(end.at) + offset)
}
