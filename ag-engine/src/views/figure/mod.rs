//! What a picture of a tree shows, before it is SVG or DOT: boxes, their values, and arrows.

use unicode_width::UnicodeWidthStr;

use super::drawing::Colour;
use super::links::Target;

mod annotated;
mod ast;

/// Values are wrapped to lines of this many columns.
const COLUMNS: usize = 40;

/// A tree to draw.
#[derive(Default)]
pub struct Figure {
    /// In pre-order.
    pub(super) cards: Vec<Card>,
    /// From a value that an equation reads to the value that it defines.
    pub(super) arrows: Vec<(Port, Port)>,
    /// From a value to the card of a node that it refers to.
    pub(super) links: Vec<(Port, usize)>,
}

/// A node. Its texts hold no control characters.
pub(super) struct Card {
    /// The root is its own parent.
    pub parent: usize,
    pub kind: CardKind,
    pub title: String,
    pub rows: Vec<Row>,
    pub is_computed: bool,
    pub is_original: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CardKind {
    Inner,
    Token,
    /// It has no box: the `ε` of an empty production, or a count of what is left out.
    Note,
}

/// A value, as `name = value` on one or more lines.
pub(super) struct Row {
    pub flow: Flow,
    pub lines: Vec<String>,
    /// Of the references in its text.
    pub targets: Vec<Target>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flow {
    Inherited,
    Local,
    Synthesized,
}

/// A row of a card.
#[derive(Clone, Copy)]
pub(super) struct Port {
    pub card: usize,
    pub row: usize,
}

impl Figure {
    pub(super) fn push(&mut self, parent: usize, kind: CardKind, title: String) -> &mut Card {
        self.cards.push_mut(Card {
            parent,
            kind,
            title,
            rows: Vec::new(),
            is_computed: false,
            is_original: false,
        })
    }

    fn push_left_out(&mut self, parent: usize, count: usize) {
        self.push(parent, CardKind::Note, format!("… {count} more"));
    }
}

impl Flow {
    pub fn mark(self) -> &'static str {
        match self {
            Flow::Inherited => "↓",
            Flow::Local => "·",
            Flow::Synthesized => "↑",
        }
    }

    pub fn ink(self) -> Colour {
        match self {
            Flow::Inherited => Colour(0x9a4a00),
            Flow::Local => Colour(0x555555),
            Flow::Synthesized => Colour(0x14508c),
        }
    }
}

/// The band behind an inherited value.
pub(super) const INHERITED_FILL: Colour = Colour(0xfdf0dc);
pub(super) const TOKEN_FILL: Colour = Colour(0xf1f3f5);
pub(super) const LINK_INK: Colour = Colour(0x1d7a46);
pub(super) const LINE_INK: Colour = Colour::GREY;

impl Row {
    /// Breaks lines at blanks where it can.
    fn new(flow: Flow, text: &str) -> Row {
        let mut lines = Vec::new();
        let mut line = String::new();
        for word in text.split_inclusive(' ') {
            let width = word.trim_end().width();
            if !line.is_empty() && width <= COLUMNS && line.width() + width > COLUMNS {
                lines.push(line.trim_end().to_owned());
                line.clear();
            }
            for c in word.chars() {
                let end = line.len();
                line.push(c);
                if width > COLUMNS && line.width() > COLUMNS {
                    let rest = line.split_off(end);
                    lines.push(std::mem::replace(&mut line, rest));
                }
            }
        }
        lines.push(line);
        Row { flow, lines, targets: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_wrap_by_columns() {
        let lines = Row::new(Flow::Local, &"漢".repeat(30)).lines;
        assert_eq!(lines, ["漢".repeat(20), "漢".repeat(10)]);
    }
}
