//! The size and the drawing of one node's box.

use super::tidy::Place;
use crate::views::drawing::{Anchor, Colour, Dash, Drawing, Font, Pen, Point, Rectangle, Shape};
use crate::views::figure::{Card, CardKind, Flow, INHERITED_FILL, Row, TOKEN_FILL};

pub(super) const LINE: f64 = 16.0;
/// The height that an arrow needs where it meets a box.
pub(super) const PORT: f64 = 8.0;
const TITLE: f64 = 24.0;
const PADDING: f64 = 7.0;
/// The room for the mark before a value, and the indent of its later lines.
const MARK: f64 = 13.0;

/// A card's box.
pub(super) struct Frame {
    pub width: f64,
    pub height: f64,
    pub rows: Vec<Strip>,
}

/// The part of a box that one value has. Heights are from the top of the box.
pub(super) struct Strip {
    pub top: f64,
    pub height: f64,
    /// The middle of its first line.
    pub level: f64,
}

impl Frame {
    /// `ports` says how many arrows meet a row on its busier side.
    pub fn of(card: &Card, ports: impl Fn(usize) -> usize) -> Frame {
        let mut width = title_font(card).width(&card.title);
        let mut height = TITLE;
        let mut rows = Vec::new();
        for (index, row) in card.rows.iter().enumerate() {
            for (number, line) in row.lines.iter().enumerate() {
                width = width.max(indent(row, number) + Font::Value.width(line));
            }
            let first_line = LINE.max(ports(index) as f64 * PORT);
            let own = (row.lines.len() as f64 * LINE + (first_line - LINE) / 2.0).max(first_line);
            rows.push(Strip { top: height, height: own.ceil(), level: height + first_line / 2.0 });
            height += own.ceil();
        }
        if !card.rows.is_empty() {
            height += 4.0;
        }
        // Even, so that the edges of a centred box fall on whole pixels.
        let width = ((width / 2.0 + PADDING).ceil() * 2.0).max(TITLE);
        Frame { width, height, rows }
    }

    pub fn draw(&self, card: &Card, place: Place, drawing: &mut Drawing) {
        let Frame { width, height, .. } = *self;
        let tone = if card.is_original { Colour::faded } else { std::convert::identity };
        let corner = Point::new(place.centre - width / 2.0, place.top);
        if card.kind != CardKind::Note {
            let fill = tone(if card.kind == CardKind::Token { TOKEN_FILL } else { Colour::WHITE });
            let outline = Some(Pen { colour: tone(Colour::GREY), ..pen(card) });
            let rectangle = Rectangle { corner, width, height, radius: 4.0, fill, outline };
            drawing.shapes.push(Shape::Rectangle(rectangle));
        }
        let baseline = Point::new(place.centre, place.top + 17.0);
        drawing.text(baseline, Anchor::Middle, &card.title, title_font(card), tone(Colour::BLACK));
        for (row, strip) in card.rows.iter().zip(&self.rows) {
            strip.draw(row, corner, width, tone, drawing);
        }
    }
}

/// For a card's outline, and for the branch to it.
pub(super) fn pen(card: &Card) -> Pen {
    let dash = if card.is_computed { Dash::Dashed } else { Dash::Solid };
    Pen { colour: Colour::GREY, width: 1.0, dash }
}

impl Strip {
    /// `corner` and `width` are those of the box.
    pub fn draw(
        &self,
        row: &Row,
        corner: Point,
        width: f64,
        tone: fn(Colour) -> Colour,
        drawing: &mut Drawing,
    ) {
        if row.flow == Flow::Inherited {
            drawing.shapes.push(Shape::Rectangle(Rectangle {
                corner: corner + Point::new(1.0, self.top),
                width: width - 2.0,
                height: self.height,
                radius: 0.0,
                fill: tone(INHERITED_FILL),
                outline: None,
            }));
        }
        let ink = tone(row.ink);
        let start = corner + Point::new(PADDING, self.level + 4.0);
        if row.flow != Flow::Whole {
            drawing.text(start, Anchor::Start, row.flow.mark(), Font::Mark, ink);
        }
        for (number, line) in row.lines.iter().enumerate() {
            let at = start + Point::new(indent(row, number), number as f64 * LINE);
            drawing.text(at, Anchor::Start, line, Font::Value, ink);
        }
    }
}

fn indent(row: &Row, line: usize) -> f64 {
    match (row.flow, line) {
        (Flow::Whole, _) => 0.0,
        (_, 0) => MARK,
        _ => 2.0 * MARK,
    }
}

fn title_font(card: &Card) -> Font {
    if card.kind == CardKind::Inner { Font::of_symbol(&card.title) } else { Font::Word }
}
