//! The methods that give a `View` or an `Ast` as SVG, TikZ, DOT or JSON.

use std::fmt::Display;
use std::io;

use super::dot::Dot;
use super::figure::Figure;
use super::sheet::Sheet;
use super::svg::Svg;
use super::{View, json, tex};
use crate::Ast;

impl View<'_, '_> {
    /// The tree as an SVG picture.
    pub fn to_svg(&self) -> String {
        Svg(&Figure::of_view(self).draw()).to_string()
    }

    /// Writes what [`to_svg`](View::to_svg) gives, once it is laid out. It does its own buffering.
    pub fn write_svg(&self, out: impl io::Write) -> io::Result<()> {
        stream(&Svg(&Figure::of_view(self).draw()), out)
    }

    /// The tree as a TikZ picture, in a file that pdflatex compiles and that a document can `\input`.
    /// If the tree is too large for TeX, the picture says only that.
    pub fn to_tikz(&self) -> String {
        tex::to_tikz(&Figure::of_view(self).draw())
    }

    /// Writes what [`to_tikz`](View::to_tikz) gives. If the tree is too large for TeX, it writes
    /// nothing and fails with [`io::ErrorKind::InvalidData`].
    pub fn write_tikz(&self, out: impl io::Write) -> io::Result<()> {
        tex::write_tikz(&Figure::of_view(self).draw(), out)
    }

    /// The tree as a graph for Graphviz's `dot`.
    pub fn to_dot(&self) -> String {
        Dot(&Sheet::One(Figure::of_view(self))).to_string()
    }

    /// Writes what [`to_dot`](View::to_dot) gives. It does its own buffering.
    pub fn write_dot(&self, out: impl io::Write) -> io::Result<()> {
        stream(&Dot(&Sheet::One(Figure::of_view(self))), out)
    }

    /// The tree as a JSON object on several lines. It is flat, so that any depth loads anywhere.
    ///
    /// | key | value |
    /// |---|---|
    /// | `nodes` | every node, children before their parents; a node's `id` is its index here |
    /// | `root` | the root's `id` |
    /// | `output` | the root's results by name, whatever [`only`](View::only) says |
    /// | `diagnostics` | `severity`, `span`, `line`, `column` and `message` of each |
    ///
    /// A node has `id`, `symbol`, `span`, `children` and `attributes`; a token also has `text`, a
    /// nonterminal `production`, and a computed node `"computed": true`. Values are strings, and
    /// are never cut. An attribute with parameters has a key `name(arguments)` for each value, and
    /// what enters a node along a chain has the key `name.in`. A node whose values hold references
    /// has `links`, which gives the `id`s of the targets under the same keys. The original of a copy
    /// has `"original": true`.
    pub fn to_json(&self) -> String {
        let mut out = String::new();
        // Neither a string nor, by the time it gets here, a value can fail.
        let _ = json::write(self, "", &mut out);
        out
    }

    /// Writes what [`to_json`](View::to_json) gives, as it goes. It does its own buffering.
    pub fn write_json(&self, out: impl io::Write) -> io::Result<()> {
        write_json_with(self, "", out)
    }
}

/// Writes a view's JSON with more members, which are JSON already and each follow a comma.
pub fn write_json_with(view: &View, members: &str, out: impl io::Write) -> io::Result<()> {
    stream(&json::Document(view, members), out)
}

impl Ast {
    /// The tree as an SVG picture. Nodes after the first 100,000 are only counted.
    pub fn to_svg(&self) -> String {
        Svg(&Figure::of_ast(self).draw()).to_string()
    }

    /// Writes what [`to_svg`](Ast::to_svg) gives. It does its own buffering.
    pub fn write_svg(&self, out: impl io::Write) -> io::Result<()> {
        stream(&Svg(&Figure::of_ast(self).draw()), out)
    }

    /// The tree as a TikZ picture, as [`View::to_tikz`] gives one.
    pub fn to_tikz(&self) -> String {
        tex::to_tikz(&Figure::of_ast(self).draw())
    }

    /// Writes what [`to_tikz`](Ast::to_tikz) gives, or fails as [`View::write_tikz`] does.
    pub fn write_tikz(&self, out: impl io::Write) -> io::Result<()> {
        tex::write_tikz(&Figure::of_ast(self).draw(), out)
    }

    /// The tree as a graph for Graphviz's `dot`. Nodes after the first 100,000 are only counted.
    pub fn to_dot(&self) -> String {
        Dot(&Sheet::One(Figure::of_ast(self))).to_string()
    }

    /// Writes what [`to_dot`](Ast::to_dot) gives. It does its own buffering.
    pub fn write_dot(&self, out: impl io::Write) -> io::Result<()> {
        stream(&Dot(&Sheet::One(Figure::of_ast(self))), out)
    }
}

/// Writes a document through a buffer.
fn stream(document: &dyn Display, out: impl io::Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    io::Write::write_fmt(&mut out, format_args!("{document}"))?;
    io::Write::flush(&mut out)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::views::figure::CardKind;

    #[test]
    fn only_a_computed_node_and_its_branch_are_dashed() {
        let figure = || {
            let mut figure = Figure::default();
            figure.push(0, CardKind::Inner, "S".to_owned());
            figure.push(0, CardKind::Inner, "W".to_owned()).is_computed = true;
            figure
        };
        assert_eq!(Dot(&Sheet::One(figure())).to_string().matches("dashed").count(), 2);
        assert_eq!(Svg(&figure().draw()).to_string().matches("dasharray").count(), 2);
    }
}
