//! Lays a figure out, as a drawing.

use super::drawing::{Drawing, Path, Point, Role};
use super::figure::{Card, Figure, Flow, Row};
use card::Frame;
use placed::Placed;
use tidy::{Gaps, Item, Layout};

mod arrows;
mod card;
mod links;
mod placed;
pub(crate) mod tidy;

const GAPS: Gaps = Gaps { across: 16.0, down: 32.0 };
const GAPS_FOR_ARROWS: Gaps = Gaps { across: 16.0, down: 52.0 };
const KEY_WIDTH: f64 = 112.0;
const KEY_HEIGHT: f64 = 32.0;

impl Figure {
    /// Gives everything its place.
    pub fn draw(&self) -> Drawing {
        let Figure { cards, arrows, links } = self;
        let frames: Vec<_> = cards.iter().map(Frame::of).collect();
        let item = |(card, frame): (&Card, &Frame)| {
            let lanes = if arrows.is_empty() { 0.0 } else { arrows::margin(card) };
            let width = frame.width + 2.0 * lanes;
            Item { parent: card.parent, width, height: frame.height, lean: 0.0 }
        };
        let items: Vec<_> = cards.iter().zip(&frames).map(item).collect();
        let gaps = if arrows.is_empty() { GAPS } else { GAPS_FOR_ARROWS };
        let Layout { mut places, width, height } = tidy::layout(&items, gaps);

        let key = key(cards);
        let full_width = width.max(key.len() as f64 * KEY_WIDTH).ceil();
        for place in &mut places {
            place.centre = (place.centre + (full_width - width) / 2.0).round();
        }
        // An arrow may turn below the last row.
        let bottom = height + if arrows.is_empty() { 0.0 } else { 24.0 };
        let height = bottom + if key.is_empty() { 0.0 } else { KEY_HEIGHT };
        let mut drawing = Drawing { width: full_width, height, shapes: Vec::new() };

        let placed = Placed { cards, frames, places };
        for index in 1..cards.len() {
            drawing.shapes.push(super::drawing::Shape::Path(branch(&placed, index)));
        }
        for (index, card) in cards.iter().enumerate() {
            placed.frames[index].draw(card, placed.places[index], &mut drawing);
        }
        for &(from, to) in arrows {
            arrows::draw(&placed, from, to, &mut drawing);
        }
        for &(from, to) in links {
            links::draw(&placed, from, to, &mut drawing);
        }
        for (index, row) in key.iter().enumerate() {
            let corner = Point::new(index as f64 * KEY_WIDTH, height - card::LINE);
            card::draw_row(row, corner, KEY_WIDTH - 12.0, std::convert::identity, &mut drawing);
        }
        drawing
    }
}

fn branch(placed: &Placed, child: usize) -> Path {
    let card = &placed.cards[child];
    let from = placed.places[card.parent];
    let to = placed.places[child];
    let bottom = from.top + placed.frames[card.parent].height;
    let mut path = Path::new(Role::Branch, card::pen(card), Point::new(from.centre, bottom));
    // Straight down past any taller neighbour.
    if bottom < from.floor {
        path = path.line(Point::new(from.centre, from.floor));
    }
    path.line(Point::new(to.centre, to.top))
}

/// Says what the marks mean, if there is more than one kind.
fn key(cards: &[Card]) -> Vec<Row> {
    let names = [
        (Flow::Inherited, "inherited"),
        (Flow::Synthesized, "synthesized"),
        (Flow::Local, "local"),
    ];
    let is_used = |flow| cards.iter().flat_map(|card| &card.rows).any(|row| row.flow == flow);
    let used = names.into_iter().filter(|&(flow, _)| is_used(flow));
    let key: Vec<_> = used
        .map(|(flow, name)| Row { flow, lines: vec![name.to_owned()], targets: Vec::new() })
        .collect();
    if key.len() > 1 { key } else { Vec::new() }
}
