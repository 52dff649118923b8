//! The size and the drawing of one node's box.

use super::tidy::Place;
use crate::views::drawing::{Anchor, Colour, Dash, Drawing, Font, Pen, Point, Rectangle, Shape};
use crate::views::figure::{Card, CardKind, Flow, INHERITED_FILL, Row, TOKEN_FILL};

pub(super) const LINE: f64 = 16.0;
const TITLE: f64 = 24.0;
const PADDING: f64 = 7.0;
/// The room for the mark before a value, and the indent of its later lines.
const MARK: f64 = 13.0;

/// A card's box.
pub(super) struct Frame {
    pub width: f64,
    pub height: f64,
    /// From the top of the box.
    pub row_tops: Vec<f64>,
}

impl Frame {
    pub fn of(card: &Card) -> Frame {
        let mut width = title_font(card).width(&card.title);
        let mut height = TITLE;
        let mut row_tops = Vec::new();
        for row in &card.rows {
            row_tops.push(height);
            for (number, line) in row.lines.iter().enumerate() {
                width = width.max(indent(number) + Font::Value.width(line));
                height += LINE;
            }
        }
        if !card.rows.is_empty() {
            height += 4.0;
        }
        // Even, so that the edges of a centred box fall on whole pixels.
        let width = ((width / 2.0 + PADDING).ceil() * 2.0).max(TITLE);
        Frame { width, height, row_tops }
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
        for (row, &top) in card.rows.iter().zip(&self.row_tops) {
            draw_row(row, corner + Point::new(0.0, top), width, tone, drawing);
        }
    }
}

/// For a card's outline, and for the branch to it.
pub(super) fn pen(card: &Card) -> Pen {
    let dash = if card.is_computed { Dash::Dashed } else { Dash::Solid };
    Pen { colour: Colour::GREY, width: 1.0, dash }
}

pub(super) fn draw_row(
    row: &Row,
    corner: Point,
    width: f64,
    tone: fn(Colour) -> Colour,
    drawing: &mut Drawing,
) {
    if row.flow == Flow::Inherited {
        drawing.shapes.push(Shape::Rectangle(Rectangle {
            corner: corner + Point::new(1.0, 0.0),
            width: width - 2.0,
            height: row.lines.len() as f64 * LINE,
            radius: 0.0,
            fill: tone(INHERITED_FILL),
            outline: None,
        }));
    }
    let ink = tone(row.flow.ink());
    let start = corner + Point::new(PADDING, 12.0);
    drawing.text(start, Anchor::Start, row.flow.mark(), Font::Mark, ink);
    for (number, line) in row.lines.iter().enumerate() {
        let at = start + Point::new(indent(number), number as f64 * LINE);
        drawing.text(at, Anchor::Start, line, Font::Value, ink);
    }
}

fn indent(line: usize) -> f64 {
    if line == 0 { MARK } else { 2.0 * MARK }
}

fn title_font(card: &Card) -> Font {
    if card.kind == CardKind::Inner { Font::of_symbol(&card.title) } else { Font::Word }
}
