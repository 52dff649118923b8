//! The size and the drawing of one node's box.

use std::fmt::{self, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::layout::Place;
use crate::views::figure::{Card, CardKind, Flow, Row, Xml};

pub(super) const VALUE_SIZE: f64 = 12.0;
pub(super) const TOKEN_SIZE: f64 = 13.0;
pub(super) const SYMBOL_SIZE: f64 = 16.0;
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
        let mut width = title_width(card);
        let mut height = TITLE;
        let mut row_tops = Vec::new();
        for row in &card.rows {
            row_tops.push(height);
            for (number, line) in row.lines.iter().enumerate() {
                width = width.max(indent(number) + fixed_width(line) * VALUE_SIZE);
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

    pub fn draw(&self, card: &Card, place: Place, out: &mut dyn Write) -> fmt::Result {
        let Frame { width, height, .. } = *self;
        let (class, title_class) = match card.kind {
            CardKind::Inner if is_name(&card.title) => ("inner", "symbol"),
            CardKind::Inner => ("inner", "word"),
            CardKind::Token => ("token", "word"),
            CardKind::Note => ("note", "word"),
        };
        let computed = if card.is_computed { " computed" } else { "" };
        let faded = if card.is_original { r#" opacity="0.5""# } else { "" };
        let left = place.centre - width / 2.0;
        let top = place.top;
        write!(out, r#"<g class="{class}{computed}"{faded} transform="translate({left} {top})">"#)?;
        if card.kind != CardKind::Note {
            write!(out, r#"<rect class="box" width="{width}" height="{height}" rx="4"/>"#)?;
        }
        write_text(title_class, (width / 2.0, 17.0), &card.title, title_width(card), out)?;
        for (row, &top) in card.rows.iter().zip(&self.row_tops) {
            draw_row(row, top, width, out)?;
        }
        out.write_str("</g>\n")
    }
}

pub(super) fn draw_row(row: &Row, top: f64, width: f64, out: &mut dyn Write) -> fmt::Result {
    if row.flow == Flow::Inherited {
        let width = width - 2.0;
        let height = row.lines.len() as f64 * LINE;
        write!(out, r#"<rect class="band" x="1" y="{top}" width="{width}" height="{height}"/>"#)?;
    }
    let class = class_of(row.flow);
    let mut y = top + 12.0;
    write!(out, r#"<text class="{class} mark" x="{PADDING}" y="{y}">{}</text>"#, row.flow.mark())?;
    for (number, line) in row.lines.iter().enumerate() {
        write_text(
            class,
            (PADDING + indent(number), y),
            line,
            fixed_width(line) * VALUE_SIZE,
            out,
        )?;
        y += LINE;
    }
    Ok(())
}

pub(super) fn class_of(flow: Flow) -> &'static str {
    match flow {
        Flow::Inherited => "inh",
        Flow::Local => "let",
        Flow::Synthesized => "syn",
    }
}

fn write_text(
    class: &str,
    (x, y): (f64, f64),
    text: &str,
    width: f64,
    out: &mut dyn Write,
) -> fmt::Result {
    write!(out, r#"<text class="{class}" x="{x}" y="{y}""#)?;
    if !text.is_ascii() {
        // The reader's font for other scripts is unknown, so the text is made to fit.
        write!(out, r#" textLength="{width:.1}" lengthAdjust="spacingAndGlyphs""#)?;
    }
    write!(out, ">{}</text>", Xml(text))
}

fn indent(line: usize) -> f64 {
    if line == 0 { MARK } else { 2.0 * MARK }
}

/// A name is set in italics, and an operator upright.
fn is_name(title: &str) -> bool {
    title.is_ascii() && title.starts_with(|c: char| c.is_ascii_alphabetic())
}

fn title_width(card: &Card) -> f64 {
    if card.kind != CardKind::Inner || !is_name(&card.title) {
        return fixed_width(&card.title) * TOKEN_SIZE;
    }
    let ems = |c| match c {
        'm' | 'w' => 0.8,
        'a'..='z' | '0'..='9' | '_' | ' ' => 0.52,
        'M' | 'W' | '@' | '%' => 1.0,
        _ => 0.78,
    };
    card.title.chars().map(ems).sum::<f64>() * SYMBOL_SIZE
}

/// In ems of a monospaced font, where a wide character is square rather than two columns.
fn fixed_width(text: &str) -> f64 {
    let wide = text.chars().filter(|c| c.width() == Some(2)).count().min(text.width() / 2);
    text.width() as f64 * 0.602 - wide as f64 * 0.18
}
