//! An annotated tree, and the choice of what to show of it.

use std::fmt::{self, Display, Write};

use super::links::Readable;
use super::text::push_cut;
use crate::schema::{Attribute, Role};
use crate::values::Values;
use crate::{Diagnostic, Node, naming};

/// Follows whatever a value wrote before its `Display` or `Debug` failed.
pub(super) const UNPRINTABLE: &str = "<formatting failed>";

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
    pub(super) values: &'a dyn Values<'src>,
    pub(crate) readable: Readable<'a, 'src>,
    pub(super) diagnostics: &'a [Diagnostic],
    /// By attribute.
    pub(super) shown: Vec<bool>,
    pub(super) style: Style,
}

/// What the methods of the same names asked for.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub(super) arrows: bool,
    pub(super) depth: Option<usize>,
    pub(super) fold: bool,
    pub(super) ascii: bool,
}

/// One value of one attribute of a node.
pub(super) struct Instance<'a> {
    pub(super) attribute: &'static Attribute,
    pub(super) arguments: &'a [&'a dyn Display],
    pub(super) value: &'a dyn Display,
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

    /// This view with only the named attributes on its nodes, such as `val` or `E.val`. A name that
    /// none has is ignored.
    #[must_use = "`only` gives a new view"]
    pub fn only(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names: Vec<_> = names.into_iter().collect();
        let covered = naming::covered(self.values.records().schema, &names);
        for (shown, is_covered) in self.shown.iter_mut().zip(covered) {
            *shown &= is_covered;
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
    pub(super) fn instances(
        &self,
        node: Node,
        visit: &mut dyn FnMut(Instance) -> fmt::Result,
    ) -> fmt::Result {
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

    /// The name and the text of each of those values.
    pub(crate) fn named_values(&self, node: Node) -> Vec<(String, String)> {
        let mut values = Vec::new();
        let _ = self.instances(node, &mut |instance| {
            let (mut name, mut value) = (String::new(), String::new());
            instance.push_name(&mut name, push_cut);
            name.push_str(naming::end(node.schema(), instance.attribute));
            push_cut(&mut value, instance.value);
            values.push((name, value));
            Ok(())
        });
        values
    }

    pub(super) fn instances_of(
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

/// Whether views show an attribute, unless they are told to leave it out.
pub fn is_visible(attribute: &Attribute) -> bool {
    matches!(attribute.role, Role::Inherited | Role::Synthesized | Role::Token(_))
}

impl Instance<'_> {
    /// Appends `name` or `name(a, b)`.
    pub(super) fn push_name(&self, out: &mut String, push_value: fn(&mut String, &dyn Display)) {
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
pub(super) fn push_whole(out: &mut String, value: &dyn Display) {
    if write!(out, "{value}").is_err() {
        out.push_str(UNPRINTABLE);
    }
}
