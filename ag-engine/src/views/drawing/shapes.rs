//! The shapes that a drawing is made of.

use super::path::{Path, Point};
use super::style::{Anchor, Colour, Font, Pen};

/// Shapes on white paper, within (0, 0) and (`width`, `height`). The printer adds a margin.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    /// Later ones are painted over earlier ones.
    pub shapes: Vec<Shape>,
}

/// One mark on the paper.
#[derive(Clone, Debug)]
pub enum Shape {
    Rectangle(Rectangle),
    Text(Text),
    Path(Path),
    /// A filled triangle, with its tip first.
    Arrowhead([Point; 3], Colour),
    /// A filled circle, with its centre and its radius.
    Disc(Point, f64, Colour),
}

/// A box, or a shaded band.
#[derive(Clone, Debug)]
pub struct Rectangle {
    /// The top left one.
    pub corner: Point,
    pub width: f64,
    pub height: f64,
    /// Of its rounded corners.
    pub radius: f64,
    pub fill: Colour,
    pub outline: Option<Pen>,
}

/// One line of text. It has no control characters, and its blanks count.
#[derive(Clone, Debug)]
pub struct Text {
    /// On the baseline.
    pub at: Point,
    pub anchor: Anchor,
    pub text: String,
    pub font: Font,
    pub ink: Colour,
}

impl Text {
    /// The room that the layout has left for it.
    pub fn width(&self) -> f64 {
        self.font.width(&self.text)
    }
}

const HEAD_LENGTH: f64 = 7.0;
const HEAD_HALF_WIDTH: f64 = 2.8;

impl Drawing {
    /// Adds a line of text.
    pub fn text(&mut self, at: Point, anchor: Anchor, text: &str, font: Font, ink: Colour) {
        self.shapes.push(Shape::Text(Text { at, anchor, text: text.to_owned(), font, ink }));
    }

    /// Adds a path, with an arrowhead whose tip is where the path would have ended.
    pub fn arrow(&mut self, mut path: Path) {
        let tip = path.end();
        let way = path.last_direction();
        let scale = path.pen.width.max(1.0).sqrt();
        let base = tip - way * (HEAD_LENGTH * scale);
        let across = Point::new(-way.y, way.x) * (HEAD_HALF_WIDTH * scale);
        let colour = path.pen.colour;
        // A line that went all the way would blunt the tip.
        path.move_end(way * (-HEAD_LENGTH / 2.0));
        self.shapes.push(Shape::Path(path));
        self.shapes.push(Shape::Arrowhead([tip, base + across, base - across], colour));
    }

    /// Adds another drawing with its corner at `corner`, and grows to hold it.
    pub fn insert(&mut self, other: Drawing, corner: Point) {
        self.width = self.width.max(corner.x + other.width);
        self.height = self.height.max(corner.y + other.height);
        for mut shape in other.shapes {
            shape.shift(corner);
            self.shapes.push(shape);
        }
    }
}

impl Shape {
    fn shift(&mut self, by: Point) {
        match self {
            Shape::Rectangle(Rectangle { corner: point, .. })
            | Shape::Text(Text { at: point, .. })
            | Shape::Disc(point, ..) => *point = *point + by,
            Shape::Path(path) => path.shift(by),
            Shape::Arrowhead(corners, _) => *corners = corners.map(|corner| corner + by),
        }
    }
}
