//! What a picture of a tree shows, before it is SVG or DOT: boxes, their values, and arrows.

use super::drawing::Colour;
use super::links::Target;

mod annotated;
mod ast;
mod lines;

/// A tree to draw.
#[derive(Default)]
pub struct Figure {
    /// In pre-order. With `operands`, each is before all of its own.
    pub(super) cards: Vec<Card>,
    /// From a value that an equation reads to the value that it defines.
    pub(super) arrows: Vec<(Port, Port)>,
    /// From a value to the card of a node that it refers to.
    pub(super) links: Vec<(Port, usize)>,
    /// If cards are shared, the children of each, and then no card's `parent` counts.
    pub(super) operands: Vec<Vec<usize>>,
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
    /// Of its text, and of the arrows from it.
    pub ink: Colour,
    pub lines: Vec<String>,
    /// Of the references in its text.
    pub targets: Vec<Target>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flow {
    Inherited,
    Local,
    Synthesized,
    /// A value that is drawn alone, and has no mark.
    Whole,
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
            Flow::Whole => "",
        }
    }

    pub fn ink(self) -> Colour {
        match self {
            Flow::Inherited => Colour(0x9a4a00),
            Flow::Local => Colour(0x555555),
            Flow::Synthesized => Colour(0x14508c),
            Flow::Whole => Colour::BLACK,
        }
    }
}

/// The band behind an inherited value.
pub(super) const INHERITED_FILL: Colour = Colour(0xfdf0dc);
pub(super) const TOKEN_FILL: Colour = Colour(0xf1f3f5);
pub(super) const LINK_INK: Colour = Colour(0x1d7a46);
pub(super) const LINE_INK: Colour = Colour::GREY;

impl Row {
    pub fn new(flow: Flow, lines: Vec<String>) -> Row {
        Row { flow, ink: flow.ink(), lines, targets: Vec::new() }
    }
}
