//! Draws a tree with its values, arrows, links and key.

use super::arrows::{Lanes, Routes};
use super::card::{self, Frame, LINE, Strip};
use super::links;
use super::placed::Placed;
use super::tidy::{self, Gaps, Item};
use crate::views::drawing::{Drawing, Path, Point, Role, Shape};
use crate::views::figure::{Card, Figure, Flow, Row};

const ACROSS: f64 = 16.0;
const DOWN: f64 = 32.0;
const KEY_WIDTH: f64 = 112.0;
const KEY_HEIGHT: f64 = 32.0;

pub(super) fn draw(figure: &Figure) -> Drawing {
    let Figure { cards, arrows, links, .. } = figure;
    let mut depths = vec![0; cards.len()];
    for (index, card) in cards.iter().enumerate().skip(1) {
        depths[index] = depths[card.parent] + 1;
    }
    let lanes = Lanes::new(cards, &depths, arrows);
    let key = key(figure);
    let (mut placed, width) = place(cards, depths, &lanes, key.len() as f64 * KEY_WIDTH);
    let routes = Routes::new(&lanes, &placed);
    let height = placed.spread(|depth| match arrows.is_empty() {
        true => DOWN,
        false => routes.gap_above(depth),
    });

    let mut drawing = Drawing { width, height, shapes: Vec::new() };
    for index in 1..cards.len() {
        drawing.shapes.push(Shape::Path(branch(&placed, index)));
    }
    for arrow in 0..arrows.len() {
        drawing.arrow(routes.path(arrow, &lanes, &placed));
    }
    for (index, card) in cards.iter().enumerate() {
        placed.frames[index].draw(card, placed.places[index], &mut drawing);
    }
    for &(from, to) in links {
        links::draw(&placed, from, to, &mut drawing);
    }
    for (index, row) in key.iter().enumerate() {
        drawing.height = height + KEY_HEIGHT;
        let corner = Point::new(index as f64 * KEY_WIDTH, drawing.height - LINE);
        let strip = Strip { top: 0.0, height: LINE, level: LINE / 2.0 };
        strip.draw(row, corner, KEY_WIDTH - 12.0, std::convert::identity, &mut drawing);
    }
    drawing
}

/// The cards in rows that still touch, and the width of them all.
fn place<'f>(
    cards: &'f [Card],
    depths: Vec<usize>,
    lanes: &Lanes,
    min_width: f64,
) -> (Placed<'f>, f64) {
    let mut frames = Vec::new();
    let mut items = Vec::new();
    for (card, [left, right]) in cards.iter().zip(&lanes.sides) {
        let frame =
            Frame::of(card, |row| *left.ports.get(row).max(right.ports.get(row)).unwrap_or(&0));
        items.push(Item {
            parent: card.parent,
            width: left.margin() + frame.width + right.margin(),
            height: frame.height,
            lean: (left.margin() - right.margin()) / 2.0,
        });
        frames.push(frame);
    }
    let layout = tidy::layout(&items, Gaps { across: ACROSS, down: 0.0 });
    let width = layout.width.max(min_width).ceil();
    let mut places = layout.places;
    for (place, item) in places.iter_mut().zip(&items) {
        place.centre = (place.centre + item.lean + (width - layout.width) / 2.0).round();
    }
    (Placed { cards, frames, places, depths }, width)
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
fn key(figure: &Figure) -> Vec<Row> {
    let names = [
        (Flow::Inherited, "inherited"),
        (Flow::Synthesized, "synthesized"),
        (Flow::Local, "local"),
    ];
    let rows = || figure.cards.iter().flat_map(|card| &card.rows);
    let mut key = Vec::new();
    for (flow, name) in names {
        if rows().any(|row| row.flow == flow) {
            // Where each attribute has its own colour, none stands for a whole kind.
            let is_plain = rows().all(|row| row.ink == row.flow.ink());
            let ink = if is_plain { flow.ink() } else { Flow::Local.ink() };
            key.push(Row { ink, ..Row::new(flow, vec![name.to_owned()]) });
        }
    }
    if key.len() > 1 { key } else { Vec::new() }
}
