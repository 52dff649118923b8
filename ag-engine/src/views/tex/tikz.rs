//! A drawing as TikZ.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::io;

use super::document::{Document, Package};
use super::escape::{Italic, Tex};
use crate::views::drawing::{Anchor, Colour, Dash, Drawing, Font, Pen, Point};
use crate::views::drawing::{Path, Rectangle, Segment, Shape, Text};

const POINTS_PER_PIXEL: f64 = 0.75;
/// A larger picture is scaled down to this many points. TeX has no length above 16,383.
const MAX_SIDE: f64 = 8000.0;
/// TeX holds a whole picture in a memory of fixed size, and a second copy while it shrinks one.
const MAX_SHAPES: usize = 5000;
/// In characters. Before it is scaled, a longer line could be too wide for TeX.
const MAX_LINE: usize = 1000;
/// The width of a character in the typewriter font, in points. All text is set at 10 and then scaled.
const COLUMN: f64 = 5.25;

/// Writes a drawing as a file for LaTeX. If TeX could not hold it, writes nothing and fails.
pub fn write_tikz(drawing: &Drawing, mut out: impl io::Write) -> io::Result<()> {
    let file = tikz(drawing).map_err(|why| io::Error::new(io::ErrorKind::InvalidData, why))?;
    out.write_all(file.as_bytes())
}

/// A drawing as a file for LaTeX. If TeX could not hold it, the picture says only that.
pub(crate) fn to_tikz(drawing: &Drawing) -> String {
    tikz(drawing).unwrap_or_else(|why| {
        let words = Tex(why.lines().next().unwrap_or_default());
        file(format!(r"\begin{{tikzpicture}}\node{{\texttt{{{words}}}}};\end{{tikzpicture}}"))
    })
}

fn tikz(drawing: &Drawing) -> Result<String, String> {
    let advice = "draw less of it, or draw it as SVG";
    let is_long =
        |shape: &Shape| matches!(shape, Shape::Text(line) if line.text.chars().count() > MAX_LINE);
    if drawing.shapes.iter().any(is_long) {
        return Err(format!("a line of over {MAX_LINE} characters is too wide for TeX\n{advice}"));
    }
    let weight = drawing.shapes.iter().map(weight).sum::<f64>().ceil();
    if weight > MAX_SHAPES as f64 {
        return Err(format!(
            "the picture is too large for TeX: it counts as {weight} shapes, and the limit is {MAX_SHAPES}\n{advice}"
        ));
    }
    let unit = POINTS_PER_PIXEL.min(MAX_SIDE / drawing.width.max(drawing.height));
    Ok(file(Picture { drawing, unit }.to_string()))
}

fn file(picture: String) -> String {
    Document { package: Package::Tikz, blocks: &[picture] }.to_string()
}

/// How much of TeX's memory a shape takes, if a short text takes 1.
fn weight(shape: &Shape) -> f64 {
    match shape {
        Shape::Text(line) => {
            1.0 + line.text.chars().map(|c| if c.is_ascii() { 0.01 } else { 0.5 }).sum::<f64>()
        }
        Shape::Path(path) => 0.5 + 0.1 * path.segments.len() as f64,
        _ => 1.0,
    }
}

/// Displays as a `tikzpicture`.
struct Picture<'a> {
    drawing: &'a Drawing,
    /// The size of a pixel, in points.
    unit: f64,
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_head(f)?;
        for shape in &self.drawing.shapes {
            match shape {
                Shape::Rectangle(rectangle) => self.write_rectangle(rectangle, f)?,
                Shape::Text(text) => self.write_text(text, f)?,
                Shape::Path(path) => self.write_path(path, f)?,
                Shape::Arrowhead(corners, colour) => {
                    let [a, b, c] = corners.map(|corner| self.point(corner));
                    writeln!(f, r"\fill[{}] {a} -- {b} -- {c} -- cycle;", name(*colour))?;
                }
                Shape::Disc(centre, radius, colour) => {
                    let centre = self.point(*centre);
                    let radius = self.length(*radius);
                    writeln!(f, r"\fill[{}] {centre} circle ({radius}pt);", name(*colour))?;
                }
            }
        }
        writeln!(f, r"\end{{tikzpicture}}")
    }
}

impl Picture<'_> {
    /// The fonts are named, since the layout depends on their widths.
    fn write_head(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, r"\begin{{tikzpicture}}[x=1pt, y=-1pt, line width={}pt,", self.length(1.0))?;
        for font in [Font::Symbol, Font::Word, Font::Value, Font::Mark, Font::Number] {
            let (face, pixels) = match font {
                // This italic is a tenth wider than that of the layout.
                Font::Symbol => ("{cmr}{bx}{it}", font.size() * 0.9 / 10.0),
                _ => ("{cmtt}{m}{n}", font.width("0") / COLUMN),
            };
            writeln!(
                f,
                r"  {}/.style={{inner sep=0pt, outer sep=0pt, anchor=base west, scale={:.4}, font=\fontsize{{10}}{{12}}\usefont{{OT1}}{face}}},",
                style(font),
                pixels * self.unit
            )?;
        }
        writeln!(f, "]")?;
        for colour in BTreeSet::from_iter(self.drawing.shapes.iter().flat_map(colours)) {
            writeln!(f, r"\definecolor{{{}}}{{HTML}}{{{:06X}}}", name(colour), colour.0)?;
        }
        let corner = self.point(Point::new(self.drawing.width + 2.0, self.drawing.height + 2.0));
        let paper = format!("{} rectangle {corner}", self.point(Point::new(-2.0, -2.0)));
        writeln!(f, r"\fill[white, use as bounding box] {paper};")
    }

    fn write_rectangle(&self, rectangle: &Rectangle, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rectangle { corner, width, height, radius, fill, outline } = *rectangle;
        write!(f, r"\path[fill={}", name(fill))?;
        if let Some(pen) = outline {
            write!(f, ", {}", self.pen(pen))?;
        }
        if radius > 0.0 {
            write!(f, ", rounded corners={}pt", self.length(radius))?;
        }
        let opposite = self.point(corner + Point::new(width, height));
        writeln!(f, "] {} rectangle {opposite};", self.point(corner))
    }

    fn write_text(&self, text: &Text, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let anchor = if text.anchor == Anchor::Middle { ", anchor=base" } else { "" };
        let words = match text.font {
            Font::Symbol => Italic(&text.text).to_string(),
            _ => Vec::from_iter(text.text.split(' ').map(in_columns)).join("~"),
        };
        let options = format!("{}{anchor}, text={}", style(text.font), name(text.ink));
        writeln!(f, r"\node[{options}] at {} {{{words}}};", self.point(text.at))
    }

    fn write_path(&self, path: &Path, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r"\path[{}] {}", self.pen(path.pen), self.point(path.start))?;
        for segment in &path.segments {
            match *segment {
                Segment::Line(to) => write!(f, " -- {}", self.point(to))?,
                Segment::Curve(a, b, to) => {
                    let [a, b, to] = [a, b, to].map(|point| self.point(point));
                    write!(f, "\n  .. controls {a} and {b} .. {to}")?;
                }
            }
        }
        writeln!(f, ";")
    }

    fn pen(&self, Pen { colour, width, dash }: Pen) -> String {
        let mut options = format!("draw={}", name(colour));
        if width != 1.0 {
            options += &format!(", line width={}pt", self.length(width));
        }
        let (cap, pattern) = match dash {
            Dash::Solid => return options,
            Dash::Dashed => ("", [4.0, 3.0]),
            Dash::Dotted => (", line cap=round", [0.1, 4.0]),
        };
        let [on, off] = pattern.map(|pixels| self.length(pixels).max(0.01));
        format!("{options}{cap}, dash pattern=on {on}pt off {off}pt")
    }

    /// To a hundredth of a point. Adding zero takes the sign off `-0`.
    fn length(&self, pixels: f64) -> f64 {
        (pixels * self.unit * 100.0).round() / 100.0 + 0.0
    }

    fn point(&self, point: Point) -> String {
        format!("({},{})", self.length(point.x), self.length(point.y))
    }
}

/// Other characters come from fonts with other widths, so a word that has some is made to fit. One
/// that stands alone, such as an arrow, may reach into the blanks beside it.
fn in_columns(word: &str) -> String {
    let columns = (Font::Value.width(word) / Font::Value.width("0")).max(1.0);
    let width = columns * COLUMN;
    match word.chars().count() {
        _ if word.is_ascii() => Tex(word).to_string(),
        1 => format!(r"\makebox[{width:.2}pt]{{{}}}", Tex(word)),
        _ => format!(r"\resizebox{{{width:.2}pt}}{{\height}}{{{}}}", Tex(word)),
    }
}

fn colours(shape: &Shape) -> Vec<Colour> {
    match shape {
        Shape::Rectangle(Rectangle { fill, outline, .. }) => {
            [*fill].into_iter().chain(outline.map(|pen| pen.colour)).collect()
        }
        Shape::Text(text) => vec![text.ink],
        Shape::Path(path) => vec![path.pen.colour],
        Shape::Arrowhead(_, colour) | Shape::Disc(_, _, colour) => vec![*colour],
    }
}

fn name(colour: Colour) -> String {
    format!("ag{:06x}", colour.0)
}

fn style(font: Font) -> &'static str {
    match font {
        Font::Symbol => "ag symbol",
        Font::Word => "ag word",
        Font::Value => "ag value",
        Font::Mark => "ag mark",
        Font::Number => "ag number",
    }
}
