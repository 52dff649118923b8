//! Points, and the straight and curved lines between them.

use std::ops::{Add, Mul, Sub};

use super::style::Pen;

/// A place, or the way from one to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// An open line.
#[derive(Clone, Debug)]
pub struct Path {
    pub role: Role,
    pub pen: Pen,
    pub start: Point,
    pub segments: Vec<Segment>,
}

/// What a path stands for. Its look is all in its pen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// From a node to its child.
    Branch,
    /// From a value to one that reads it.
    Arrow,
    /// From a reference to its target.
    Link,
    /// A sample in the key.
    Sample,
}

/// A piece of a path, from where the last one ended.
#[derive(Clone, Copy, Debug)]
pub enum Segment {
    Line(Point),
    /// A cubic Bézier curve: two control points, and the end.
    Curve(Point, Point, Point),
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Point {
        Point { x, y }
    }

    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// The same way with a length of 1, unless it has no length.
    fn unit(self) -> Point {
        self * (1.0 / self.length().max(f64::EPSILON))
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        Point::new(self.x * factor, self.y * factor)
    }
}

impl Path {
    pub fn new(role: Role, pen: Pen, start: Point) -> Path {
        Path { role, pen, start, segments: Vec::new() }
    }

    #[must_use]
    pub fn line(mut self, to: Point) -> Path {
        self.segments.push(Segment::Line(to));
        self
    }

    #[must_use]
    pub fn curve(mut self, first: Point, second: Point, to: Point) -> Path {
        self.segments.push(Segment::Curve(first, second, to));
        self
    }

    /// Goes on towards `corner`, and rounds it so as to head for `next`.
    #[must_use]
    pub fn turn(self, corner: Point, next: Point, radius: f64) -> Path {
        let back = self.end() - corner;
        let on = next - corner;
        // The other half of the way on is for the next corner.
        let radius = radius.min(back.length()).min(on.length() / 2.0);
        let entry = back.unit() * radius;
        let exit = on.unit() * radius;
        self.line(corner + entry).curve(corner + entry * 0.4, corner + exit * 0.4, corner + exit)
    }

    pub fn end(&self) -> Point {
        self.segments.last().map_or(self.start, |segment| segment.end())
    }

    /// The way in which it heads at its end, with a length of 1.
    pub(super) fn last_direction(&self) -> Point {
        let before = match self.segments[..] {
            [.., Segment::Curve(_, control, _)] => control,
            [.., before, _] => before.end(),
            _ => self.start,
        };
        (self.end() - before).unit()
    }

    pub(super) fn move_end(&mut self, by: Point) {
        match self.segments.last_mut() {
            Some(Segment::Line(end)) => *end = *end + by,
            Some(Segment::Curve(_, control, end)) => (*control, *end) = (*control + by, *end + by),
            None => {}
        }
    }

    pub(super) fn shift(&mut self, by: Point) {
        self.start = self.start + by;
        for segment in &mut self.segments {
            *segment = match *segment {
                Segment::Line(to) => Segment::Line(to + by),
                Segment::Curve(a, b, to) => Segment::Curve(a + by, b + by, to + by),
            };
        }
    }
}

impl Segment {
    pub fn end(self) -> Point {
        let (Segment::Line(end) | Segment::Curve(_, _, end)) = self;
        end
    }
}
