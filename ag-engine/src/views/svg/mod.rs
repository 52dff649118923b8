//! A figure as SVG.

use std::fmt::{self, Display, Write};

use super::figure::{Card, Figure, Flow, INHERITED_FILL, LINE_INK, Row, TOKEN_FILL};
use card::{Frame, SYMBOL_SIZE, TOKEN_SIZE, VALUE_SIZE};
use drawing::Drawing;
use layout::{Gaps, Item, Layout};

mod arrows;
mod card;
mod drawing;
pub(crate) mod layout;
mod links;

const MARGIN: f64 = 14.0;
const GAPS: Gaps = Gaps { across: 16.0, down: 32.0 };
const GAPS_FOR_ARROWS: Gaps = Gaps { across: 16.0, down: 52.0 };
const KEY_WIDTH: f64 = 112.0;
const KEY_HEIGHT: f64 = 32.0;

/// Displays as the figure's SVG.
pub(crate) struct Svg(pub Figure);

impl Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Figure { cards, arrows, links } = &self.0;
        let frames: Vec<_> = cards.iter().map(Frame::of).collect();
        let item = |(card, frame): (&Card, &Frame)| {
            let lanes = if arrows.is_empty() { 0.0 } else { arrows::margin(card) };
            Item { parent: card.parent, width: frame.width + 2.0 * lanes, height: frame.height }
        };
        let items: Vec<_> = cards.iter().zip(&frames).map(item).collect();
        let gaps = if arrows.is_empty() { GAPS } else { GAPS_FOR_ARROWS };
        let Layout { mut places, width, height } = layout::layout(&items, gaps);

        let key = key(cards);
        let full_width = width.max(key.len() as f64 * KEY_WIDTH).ceil();
        for place in &mut places {
            place.centre = (place.centre + (full_width - width) / 2.0).round();
        }
        // An arrow may turn below the last row.
        let bottom = height + if arrows.is_empty() { 0.0 } else { 24.0 };
        write_head(full_width, bottom + if key.is_empty() { 0.0 } else { KEY_HEIGHT }, f)?;

        let drawing = Drawing { cards, frames, places };
        for index in 1..cards.len() {
            drawing.draw_branch(index, f)?;
        }
        for (index, card) in cards.iter().enumerate() {
            drawing.frames[index].draw(card, drawing.places[index], f)?;
        }
        for &(from, to) in arrows {
            arrows::draw(&drawing, from, to, f)?;
        }
        for &(from, to) in links {
            links::draw(&drawing, from, to, f)?;
        }
        for (index, row) in key.iter().enumerate() {
            let left = index as f64 * KEY_WIDTH;
            write!(f, r#"<g class="key" transform="translate({left} {bottom})">"#)?;
            card::draw_row(row, KEY_HEIGHT - card::LINE, KEY_WIDTH - 12.0, f)?;
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}

impl Drawing<'_> {
    fn draw_branch(&self, child: usize, out: &mut dyn Write) -> fmt::Result {
        let Card { parent, is_computed, .. } = self.cards[child];
        let from = self.places[parent];
        let to = self.places[child];
        let computed = if is_computed { " computed" } else { "" };
        let bottom = from.top + self.frames[parent].height;
        write!(out, r#"<path class="branch{computed}" d="M{} {bottom}"#, from.centre)?;
        // Straight down past any taller neighbour.
        if bottom < from.floor {
            write!(out, "V{}", from.floor)?;
        }
        writeln!(out, r#"L{} {}"/>"#, to.centre, to.top)
    }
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

/// The style names its own class, so the picture can sit inside a page.
fn write_head(width: f64, height: f64, out: &mut dyn Write) -> fmt::Result {
    // The half puts lines on whole pixels.
    let corner = -MARGIN - 0.5;
    let width = width + 2.0 * MARGIN;
    let height = height + 2.0 * MARGIN;
    let size = format!(r#"width="{width}" height="{height}""#);
    let [inh, syn, local] = [Flow::Inherited, Flow::Synthesized, Flow::Local].map(Flow::ink);
    write!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" class="ag" {size} viewBox="{corner} {corner} {width} {height}" xml:space="preserve">
<style>
.ag text {{ font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace; font-size: {VALUE_SIZE}px; white-space: pre }}
.ag .symbol {{ font-family: "Times New Roman", Times, "Liberation Serif", serif; font-size: {SYMBOL_SIZE}px; font-style: italic; font-weight: bold; text-anchor: middle }}
.ag .word {{ font-size: {TOKEN_SIZE}px; text-anchor: middle }}
.ag .mark {{ font-size: 15px; font-weight: bold }}
.ag .box {{ fill: #fff; stroke: {LINE_INK} }}
.ag .token .box {{ fill: {TOKEN_FILL} }}
.ag .branch {{ fill: none; stroke: {LINE_INK} }}
.ag .computed .box, .ag .branch.computed {{ stroke-dasharray: 4 3 }}
.ag .band {{ fill: {INHERITED_FILL} }}
.ag .inh {{ fill: {inh}; color: {inh} }}
.ag .syn {{ fill: {syn}; color: {syn} }}
.ag .let {{ fill: {local}; color: {local} }}
.ag .arrow {{ fill: none; stroke: currentColor; stroke-width: 1.2 }}
</style>
<rect x="{corner}" y="{corner}" {size} fill="#fff"/>
"##
    )
}
