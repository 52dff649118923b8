//! A drawing as SVG.

use std::fmt::{self, Display};

use super::drawing::{Anchor, Colour, Dash, Drawing, Font, Pen, Point};
use super::drawing::{Path, Rectangle, Role, Segment, Shape, Text};
use crate::escape::Xml;

const MARGIN: f64 = 14.0;

/// Displays as the drawing's SVG.
pub struct Svg<'a>(pub &'a Drawing);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_head(self.0, f)?;
        for shape in &self.0.shapes {
            match shape {
                Shape::Rectangle(rectangle) => write_rectangle(rectangle, f)?,
                Shape::Text(text) => write_text(text, f)?,
                Shape::Path(path) => write_path(path, f)?,
                Shape::Arrowhead(corners, colour) => {
                    let [a, b, c] = corners.map(Pair);
                    writeln!(f, r#"<path d="M{a} {b} {c}z" fill="{colour}"/>"#)?;
                }
                Shape::Disc(centre, radius, colour) => {
                    let [x, y] = [centre.x, centre.y].map(short);
                    writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#)?;
                }
            }
        }
        writeln!(f, "</svg>")
    }
}

/// The style names its own class, so the picture can sit inside a page.
fn write_head(drawing: &Drawing, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    // The half puts lines on whole pixels.
    let corner = -MARGIN - 0.5;
    let width = drawing.width.ceil() + 2.0 * MARGIN;
    let height = drawing.height.ceil() + 2.0 * MARGIN;
    let size = format!(r#"width="{width}" height="{height}""#);
    let [symbol, word, value, mark, number] =
        [Font::Symbol, Font::Word, Font::Value, Font::Mark, Font::Number].map(Font::size);
    write!(
        f,
        r##"<svg xmlns="http://www.w3.org/2000/svg" class="ag" {size} viewBox="{corner} {corner} {width} {height}" xml:space="preserve">
<style>
.ag text {{ font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace; font-size: {value}px; white-space: pre }}
.ag .symbol {{ font-family: "Times New Roman", Times, "Liberation Serif", serif; font-size: {symbol}px; font-style: italic; font-weight: bold }}
.ag .word {{ font-size: {word}px }}
.ag .mark {{ font-size: {mark}px; font-weight: bold }}
.ag .number {{ font-size: {number}px; font-weight: bold }}
.ag .middle {{ text-anchor: middle }}
.ag .branch, .ag .arrow, .ag .link {{ fill: none }}
</style>
<rect x="{corner}" y="{corner}" {size} fill="#fff"/>
"##
    )
}

fn write_rectangle(rectangle: &Rectangle, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Rectangle { corner, width, height, radius, fill, outline } = *rectangle;
    let [x, y, width, height] = [corner.x, corner.y, width, height].map(short);
    write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}""#)?;
    if radius > 0.0 {
        write!(f, r#" rx="{radius}""#)?;
    }
    if let Some(pen) = outline {
        write_pen(pen, f)?;
    }
    writeln!(f, "/>")
}

fn write_text(text: &Text, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let font = match text.font {
        Font::Symbol => "symbol",
        Font::Word => "word",
        Font::Value => "value",
        Font::Mark => "mark",
        Font::Number => "number",
    };
    let anchor = if text.anchor == Anchor::Middle { " middle" } else { "" };
    write!(f, r#"<text class="{font}{anchor}" x="{}" y="{}""#, short(text.at.x), short(text.at.y))?;
    if text.ink != Colour::BLACK {
        write!(f, r#" fill="{}""#, text.ink)?;
    }
    if !text.text.is_ascii() && text.font != Font::Mark {
        // The reader's font for other scripts is unknown, so the text is made to fit.
        write!(f, r#" textLength="{}" lengthAdjust="spacingAndGlyphs""#, short(text.width()))?;
    }
    writeln!(f, ">{}</text>", Xml(&text.text))
}

fn write_path(path: &Path, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let role = match path.role {
        Role::Branch => "branch",
        Role::Arrow => "arrow read",
        Role::Link => "link",
        Role::Sample => "arrow",
    };
    write!(f, r#"<path class="{role}" d="M{}"#, Pair(path.start))?;
    for segment in &path.segments {
        match *segment {
            Segment::Line(to) => write!(f, "L{}", Pair(to))?,
            Segment::Curve(a, b, to) => write!(f, "C{} {} {}", Pair(a), Pair(b), Pair(to))?,
        }
    }
    f.write_str("\"")?;
    write_pen(path.pen, f)?;
    writeln!(f, "/>")
}

fn write_pen(Pen { colour, width, dash }: Pen, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, r#" stroke="{colour}""#)?;
    if width != 1.0 {
        write!(f, r#" stroke-width="{width}""#)?;
    }
    f.write_str(match dash {
        Dash::Solid => "",
        Dash::Dashed => r#" stroke-dasharray="4 3""#,
        Dash::Dotted => r#" stroke-dasharray="0.1 4" stroke-linecap="round""#,
    })
}

/// To a tenth of a pixel. Adding zero takes the sign off `-0`.
fn short(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

struct Pair(Point);

impl Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", short(self.0.x), short(self.0.y))
    }
}
