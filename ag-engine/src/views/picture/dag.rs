//! Draws a graph with shared nodes, by laying out a tree that spans it.
//!
//! A node stands one row below the lowest of its parents, and hangs from the first parent in that
//! row. An edge that skips rows hangs a narrow *bend* in each of them, in its operand's place. So
//! operands stay in order, and edges pass between the boxes. For `a + a * b`:
//!
//! ```text
//!      +
//!    /   \
//!   |     *        the left edge of `+` has a bend in this row
//!    \   / \
//!      a    b
//! ```
//!
//! Only an edge to a node that hangs elsewhere in the very next row can go the wrong way. Then its
//! parent's edges leave from numbered cells.

use super::card::{self, Frame};
use super::tidy::{self, Gaps, Item, Place};
use crate::views::drawing::{Anchor, Colour, Drawing, Font, Path, Pen, Point};
use crate::views::drawing::{Rectangle, Role, Shape};
use crate::views::figure::Figure;

const GAPS: Gaps = Gaps { across: 22.0, down: 34.0 };
/// Rows move apart, up to this far, so that no edge is flatter than `SLOPE`.
const MAX_DOWN: f64 = 72.0;
const SLOPE: f64 = 0.4;
const BEND_WIDTH: f64 = 6.0;
const CORNER: f64 = 12.0;
/// The most room between the ends of two edges at a box.
const PITCH: f64 = 10.0;
const CELL_HEIGHT: f64 = 14.0;
/// Bends can be the square of the nodes. Past this many, an edge goes straight, behind the boxes.
const MAX_BENDS: usize = 200_000;

/// From a card to one of its operands.
struct Edge {
    from: usize,
    to: usize,
    /// Which operand it is.
    position: usize,
    /// The items of its first bend and its last, between which it is vertical.
    bends: Option<(usize, usize)>,
}

impl Edge {
    /// The item that it leaves last.
    fn last(&self, item_of: &[usize]) -> usize {
        self.bends.map_or(item_of[self.from], |(_, last)| last)
    }
}

/// The spanning tree.
struct Spanning {
    items: Vec<Item>,
    /// By card.
    item_of: Vec<usize>,
    edges: Vec<Edge>,
}

pub(super) fn draw(figure: &Figure) -> Drawing {
    let Figure { cards, operands, .. } = figure;
    let frames = Vec::from_iter(cards.iter().map(|card| Frame::of(card, |_| 0)));
    let Spanning { mut items, item_of, mut edges } = span(operands, &frames);
    edges.sort_by_key(|edge| (edge.from, edge.position));

    // Cells take room, which may move a node past another, so whoever might need them has room.
    let mut has_cells = vec![false; cards.len()];
    for own in edges.chunk_by(|a, b| a.from == b.from) {
        let item = item_of[own[0].from];
        let is_loose = |edge: &Edge| edge.bends.is_none() && items[item_of[edge.to]].parent != item;
        if own.len() > 1 && own.iter().any(is_loose) {
            items[item].width = items[item].width.max(own.len() as f64 * cell_width(own.len()));
        }
    }
    let columns = tidy::layout(&items, GAPS).places;
    for own in edges.chunk_by(|a, b| a.from == b.from) {
        let heading =
            |edge: &Edge| columns[edge.bends.map_or(item_of[edge.to], |own| own.0)].centre;
        let is_in_order = |[a, b]: &[Edge; 2]| a.to == b.to || heading(a) < heading(b);
        if !own.array_windows().all(is_in_order) {
            has_cells[own[0].from] = true;
            items[item_of[own[0].from]].height += CELL_HEIGHT;
        }
    }
    let run = |edge: &Edge| {
        (columns[item_of[edge.to]].centre - columns[edge.last(&item_of)].centre).abs()
    };
    let longest = edges.iter().map(run).fold(0.0, f64::max);
    let gaps = Gaps { down: (longest * SLOPE).clamp(GAPS.down, MAX_DOWN).round(), ..GAPS };
    let tidy::Layout { mut places, width, height } = tidy::layout(&items, gaps);
    places.iter_mut().for_each(|place| place.centre = place.centre.round());

    let mut drawing = Drawing { width, height, shapes: Vec::new() };
    let mut cells = Drawing::default();
    let arrivals = arrivals(&edges, &item_of, &places, &frames);
    for (edge, end) in edges.iter().zip(arrivals) {
        let place = places[item_of[edge.from]];
        let frame = &frames[edge.from];
        let count = operands[edge.from].len();
        let mut start = Point::new(place.centre, place.top + frame.height);
        if has_cells[edge.from] {
            let width = cell_width(count).min(items[item_of[edge.from]].width / count as f64);
            start.x += offset(edge.position, count, width);
            draw_cell(start, width, edge.position, &mut cells);
            start.y += CELL_HEIGHT;
        } else {
            start.x += offset(edge.position, count, PITCH.min(frame.width / count as f64));
        }
        let mut path = Path::new(Role::Branch, card::pen(&cards[edge.to]), start);
        if start.y < place.floor {
            path = path.line(Point::new(start.x, place.floor));
        }
        if let Some((first, last)) = edge.bends {
            let entry = Point::new(places[first].centre, places[first].top);
            let exit = Point::new(places[last].centre, places[last].floor);
            path = path.turn(entry, exit, CORNER).turn(exit, end, CORNER);
        }
        drawing.shapes.push(Shape::Path(path.line(end)));
    }
    for (index, card) in cards.iter().enumerate() {
        frames[index].draw(card, places[item_of[index]], &mut drawing);
    }
    drawing.insert(cells, Point::default());
    drawing
}

fn span(operands: &[Vec<usize>], frames: &[Frame]) -> Spanning {
    let mut rows = vec![0; operands.len()];
    for (card, own) in operands.iter().enumerate() {
        own.iter().for_each(|&operand| rows[operand] = rows[operand].max(rows[card] + 1));
    }
    let item = |parent, width, height| Item { parent, width, height, lean: 0.0 };
    let mut items = vec![item(0, frames[0].width, frames[0].height)];
    // The root is no operand, so 0 stands for a card that has no item yet.
    let mut item_of = vec![0; operands.len()];
    let mut edges = Vec::new();
    let mut bends_left = MAX_BENDS;
    let mut open = vec![(0, operands[0].iter().enumerate())];
    while let Some((from, rest)) = open.last_mut() {
        let from = *from;
        let Some((position, &to)) = rest.next() else {
            open.pop();
            continue;
        };
        let skipped = rows[to] - rows[from] - 1;
        let mut bends = None;
        if skipped == 0 && item_of[to] == 0 {
            item_of[to] = items.len();
            items.push(item(item_of[from], frames[to].width, frames[to].height));
            open.push((to, operands[to].iter().enumerate()));
        } else if (1..=bends_left).contains(&skipped) {
            bends_left -= skipped;
            let first = items.len();
            let parents = std::iter::once(item_of[from]).chain(first..).take(skipped);
            items.extend(parents.map(|parent| item(parent, BEND_WIDTH, 0.0)));
            bends = Some((first, items.len() - 1));
        }
        edges.push(Edge { from, to, position, bends });
    }
    Spanning { items, item_of, edges }
}

/// Where each edge meets the top of its operand: side by side, in the order in which they come.
fn arrivals(edges: &[Edge], item_of: &[usize], places: &[Place], frames: &[Frame]) -> Vec<Point> {
    let origin = |edge: &Edge| places[edge.last(item_of)].centre;
    let mut order = Vec::from_iter(edges.iter().enumerate());
    order.sort_by(|(_, a), (_, b)| a.to.cmp(&b.to).then(origin(a).total_cmp(&origin(b))));
    let mut points = vec![Point::default(); edges.len()];
    for together in order.chunk_by(|(_, a), (_, b)| a.to == b.to) {
        for (position, &(index, edge)) in together.iter().enumerate() {
            let place = places[item_of[edge.to]];
            let pitch = PITCH.min(frames[edge.to].width / together.len() as f64);
            let x = place.centre + offset(position, together.len(), pitch);
            points[index] = Point::new(x, place.top);
        }
    }
    points
}

/// From the middle of a row of points to one of them.
fn offset(position: usize, count: usize, pitch: f64) -> f64 {
    (position as f64 - (count - 1) as f64 / 2.0) * pitch
}

fn cell_width(count: usize) -> f64 {
    Font::Number.width(&count.to_string()).ceil() + 7.0
}

/// `top` is the middle of its upper edge.
fn draw_cell(top: Point, width: f64, position: usize, drawing: &mut Drawing) {
    drawing.shapes.push(Shape::Rectangle(Rectangle {
        corner: top - Point::new(width / 2.0, 0.0),
        width,
        height: CELL_HEIGHT,
        radius: 0.0,
        fill: Colour::WHITE,
        outline: Some(Pen::solid(Colour::GREY, 1.0)),
    }));
    let baseline = top + Point::new(0.0, CELL_HEIGHT - 3.0);
    let number = (position + 1).to_string();
    drawing.text(baseline, Anchor::Middle, &number, Font::Number, Colour::BLACK);
}
