//! Ways to show an annotated tree, of any grammar.

use std::fmt::{self, Display, Write};
use std::io;

use crate::language::Values;
use crate::schema::{Attribute, Role};
use crate::{Diagnostic, Node};
use dot::Dot;
use figure::Figure;
use links::Readable;
use svg::Svg;

pub(crate) mod dot;
pub(crate) mod figure;
mod html;
mod json;
pub(crate) mod links;
mod methods;
pub(crate) mod svg;
pub(crate) mod text;

/// Follows whatever a value wrote before its `Display` or `Debug` failed.
const UNPRINTABLE: &str = "<formatting failed>";

/// An annotated tree, ready to be shown. `Display` draws it, one node to a line.
///
/// ```
/// use attrgram::View;
///
/// fn show_types(view: View) {
///     print!("{}", view.only(["type"]));
/// }
/// ```
#[derive(Clone)]
pub struct View<'a, 'src> {
    values: &'a dyn Values<'src>,
    pub(crate) readable: Readable<'a, 'src>,
    diagnostics: &'a [Diagnostic],
    /// By attribute.
    shown: Vec<bool>,
    style: Style,
}

/// What the methods of the same names asked for.
#[derive(Clone, Copy, Default)]
struct Style {
    arrows: bool,
    depth: Option<usize>,
    fold: bool,
    ascii: bool,
}

/// One value of one attribute of a node.
struct Instance<'a> {
    attribute: &'static Attribute,
    arguments: &'a [&'a dyn Display],
    value: &'a dyn Display,
}

impl<'a, 'src> View<'a, 'src> {
    #[doc(hidden)]
    pub fn __new(values: &'a dyn Values<'src>, diagnostics: &'a [Diagnostic]) -> Self {
        let shown = values.records().schema.attributes.iter().map(is_visible).collect();
        View {
            values,
            readable: Readable::new(values),
            diagnostics,
            shown,
            style: Style::default(),
        }
    }

    /// The root of the tree.
    pub fn root(&self) -> Node<'a, 'src> {
        let records = self.values.records();
        Node::__new(self.values, records.schema.start, records.root)
    }

    /// The errors and warnings of the evaluation, in source order.
    pub fn diagnostics(&self) -> &'a [Diagnostic] {
        self.diagnostics
    }

    /// This view with only the named attributes on its nodes. A name that none has is ignored.
    #[must_use = "`only` gives a new view"]
    pub fn only(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names: Vec<_> = names.into_iter().collect();
        let attributes = self.values.records().schema.attributes;
        for (shown, attribute) in self.shown.iter_mut().zip(attributes) {
            *shown &= names.iter().any(|name| name.as_ref() == attribute.name);
        }
        self
    }

    /// This view down to `levels` below the root, as text, SVG or DOT. It counts what it leaves out.
    #[must_use = "`depth` gives a new view"]
    pub fn depth(mut self, levels: usize) -> Self {
        self.style.depth = Some(levels);
        self
    }

    /// This view with each chain of only children on one line of text, which is then one level.
    #[must_use = "`fold` gives a new view"]
    pub fn fold(mut self) -> Self {
        self.style.fold = true;
        self
    }

    /// This view with its text in plain ASCII. Other characters are escaped as in Rust.
    #[must_use = "`ascii` gives a new view"]
    pub fn ascii(mut self) -> Self {
        self.style.ascii = true;
        self
    }

    /// This view with an arrow to each value from those that its equation reads, in SVG and DOT.
    #[must_use = "`arrows` gives a new view"]
    pub fn arrows(mut self) -> Self {
        self.style.arrows = true;
        self
    }

    /// The tree as an SVG picture.
    pub fn to_svg(&self) -> String {
        Svg(Figure::of_view(self)).to_string()
    }

    /// Writes what [`to_svg`](View::to_svg) gives, once it is laid out. It does its own buffering.
    pub fn write_svg(&self, out: impl io::Write) -> io::Result<()> {
        stream(&Svg(Figure::of_view(self)), out)
    }

    /// The tree as a graph for Graphviz's `dot`.
    pub fn to_dot(&self) -> String {
        Dot(Figure::of_view(self)).to_string()
    }

    /// Writes what [`to_dot`](View::to_dot) gives. It does its own buffering.
    pub fn write_dot(&self, out: impl io::Write) -> io::Result<()> {
        stream(&Dot(Figure::of_view(self)), out)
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
        let _ = json::write(self, &mut out);
        out
    }

    /// Writes what [`to_json`](View::to_json) gives, as it goes. It does its own buffering.
    pub fn write_json(&self, out: impl io::Write) -> io::Result<()> {
        stream(&json::Document(self), out)
    }

    pub(crate) fn values(&self) -> &'a dyn Values<'src> {
        self.values
    }

    pub(crate) fn with_diagnostics<'b>(self, diagnostics: &'b [Diagnostic]) -> View<'b, 'src>
    where
        'a: 'b,
    {
        let View { values, readable, shown, style, .. } = self;
        View { values, readable, diagnostics, shown, style }
    }

    /// Visits the values shown on a node: the inherited ones, and then the others.
    fn instances(&self, node: Node, visit: &mut dyn FnMut(Instance) -> fmt::Result) -> fmt::Result {
        let schema = node.schema();
        let (candidates, roles): (_, &[Role]) = match node.holder() {
            Some((production, at)) => (production.locals, &[Role::Token(at)]),
            None => {
                (schema.symbols[node.__symbol()].attributes, &[Role::Inherited, Role::Synthesized])
            }
        };
        for &role in roles {
            for &attribute in candidates {
                if self.shown[attribute] && schema.attributes[attribute].role == role {
                    self.instances_of(attribute, node, visit)?;
                }
            }
        }
        Ok(())
    }

    fn instances_of(
        &self,
        index: usize,
        node: Node,
        visit: &mut dyn FnMut(Instance) -> fmt::Result,
    ) -> fmt::Result {
        let attribute = &node.schema().attributes[index];
        let mut result = Ok(());
        self.readable.values(index, node.__id(), &mut |arguments, value| {
            result = result.and_then(|()| visit(Instance { attribute, arguments, value }));
        });
        result
    }
}

/// Writes a document through a buffer.
pub(crate) fn stream(document: &dyn Display, out: impl io::Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    io::Write::write_fmt(&mut out, format_args!("{document}"))?;
    io::Write::flush(&mut out)
}

/// Whether views show an attribute, unless they are told to leave it out.
pub fn is_visible(attribute: &Attribute) -> bool {
    matches!(attribute.role, Role::Inherited | Role::Synthesized | Role::Token(_))
}

impl Instance<'_> {
    /// Appends `name` or `name(a, b)`.
    fn push_name(&self, out: &mut String, push_value: fn(&mut String, &dyn Display)) {
        out.push_str(self.attribute.name);
        for (index, argument) in self.arguments.iter().enumerate() {
            out.push_str(if index == 0 { "(" } else { ", " });
            push_value(out, argument);
        }
        if !self.arguments.is_empty() {
            out.push(')');
        }
    }
}

/// Appends a value. Its failure must stop here: `to_string` and `print!` would panic on it.
fn push_whole(out: &mut String, value: &dyn Display) {
    if write!(out, "{value}").is_err() {
        out.push_str(UNPRINTABLE);
    }
}

impl Display for View<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write_annotated(self, f)
    }
}

impl fmt::Debug for View<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
