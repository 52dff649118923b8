//! Colours, pens and fonts, and how wide a text is.

use std::fmt::{self, Display};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Red, green and blue, as `0xRRGGBB`. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(pub u32);

impl Colour {
    pub const BLACK: Colour = Colour(0x000000);
    pub const WHITE: Colour = Colour(0xffffff);
    /// Of branches and outlines.
    pub const GREY: Colour = Colour(0x7b838c);

    /// Halfway to white.
    #[must_use]
    pub fn faded(self) -> Colour {
        Colour((self.0 >> 1) | 0x808080)
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// How a line is stroked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub dash: Dash,
}

impl Pen {
    pub const fn solid(colour: Colour, width: f64) -> Pen {
        Pen { colour, width, dash: Dash::Solid }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    Solid,
    Dashed,
    Dotted,
}

/// Which point of a text's baseline is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
}

/// What a text is, which decides its face and its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    /// A nonterminal's name, in bold italics with serifs. The others are monospaced.
    Symbol,
    /// A token, an operator or a caption.
    Word,
    /// An attribute or a value.
    Value,
    /// The sign before a value, in bold.
    Mark,
    /// A number in an order, in bold.
    Number,
}

impl Font {
    /// A name is set in italics, and an operator upright.
    pub fn of_symbol(name: &str) -> Font {
        let is_name = name.is_ascii() && name.starts_with(|c: char| c.is_ascii_alphabetic());
        if is_name { Font::Symbol } else { Font::Word }
    }

    /// The height of an em.
    pub fn size(self) -> f64 {
        match self {
            Font::Symbol => 16.0,
            Font::Word => 13.0,
            Font::Value => 12.0,
            Font::Mark => 15.0,
            Font::Number => 11.0,
        }
    }

    /// A generous guess, since the reader's fonts are unknown.
    pub fn width(self, text: &str) -> f64 {
        let ems = if self == Font::Symbol { italic_width(text) } else { fixed_width(text) };
        ems * self.size()
    }
}

fn italic_width(text: &str) -> f64 {
    let ems = |c| match c {
        'm' | 'w' => 0.8,
        'a'..='z' | '0'..='9' | '_' | ' ' => 0.58,
        'M' | 'W' | '@' | '%' => 1.0,
        _ => 0.78,
    };
    text.chars().map(ems).sum()
}

/// In a monospaced font, a wide character is square rather than two columns.
fn fixed_width(text: &str) -> f64 {
    let wide = text.chars().filter(|c| c.width() == Some(2)).count().min(text.width() / 2);
    text.width() as f64 * 0.602 - wide as f64 * 0.18
}
