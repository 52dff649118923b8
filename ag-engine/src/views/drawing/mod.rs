//! A picture that is laid out, in no format yet: boxes, lines of text, paths and arrowheads.
//!
//! Every choice is made by now, so a printer such as `Svg` only spells each shape.
//! Lengths are in pixels, from the top left corner, and `y` grows downwards.

mod gallery;
mod path;
mod shapes;
mod style;

pub use gallery::gallery;
pub use path::{Path, Point, Role, Segment};
pub use shapes::{Drawing, Rectangle, Shape, Text};
pub use style::{Anchor, Colour, Dash, Font, Pen};
