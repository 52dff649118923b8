//! What `attrgram-inspect` reads of trees and views, beyond their public methods.

pub use crate::ast::capture::offer;
pub use crate::diagnostics::Positions;
pub use crate::escape::{JsonString, OneLine, cut, is_disruptive, name_list, quoted};
pub use crate::outline::Outline;
pub use crate::provenance::Provenance;
use crate::schema::{Kind, Production, Schema};
pub use crate::tree::files::Location;
use crate::values::{Receiver, Values};
pub use crate::views::dot::Dot;
pub use crate::views::figure::Figure;
pub use crate::views::formats::write_json_with;
pub use crate::views::html::{empty_page, page_data};
pub use crate::views::is_visible;
pub use crate::views::links::{Arguments, with_targets};
pub use crate::views::sheet::Sheet;
pub use crate::views::svg::Svg;
pub use crate::views::text::push_cut;
use crate::{Diagnostic, Node, View};

/// A picture that is laid out, in no format yet.
pub mod drawing {
    pub use crate::views::drawing::*;
}

/// The layout of trees.
pub mod tidy {
    pub use crate::views::picture::tidy::*;
}

/// How a person names an attribute.
pub mod naming {
    pub use crate::naming::*;
}

/// The crate-private methods of [`Node`] that have the same names.
pub trait NodeInternals: Sized {
    fn schema(&self) -> &'static Schema;
    fn kind(&self) -> Kind;
    fn record_production(&self) -> &'static Production;
    fn occurrence(&self, at: usize) -> Option<Self>;
    fn location(&self) -> Option<Location<&str>>;
}

impl NodeInternals for Node<'_, '_> {
    fn schema(&self) -> &'static Schema {
        Node::schema(self)
    }

    fn kind(&self) -> Kind {
        Node::kind(self)
    }

    fn record_production(&self) -> &'static Production {
        Node::record_production(self)
    }

    fn occurrence(&self, at: usize) -> Option<Self> {
        Node::occurrence(self, at)
    }

    fn location(&self) -> Option<Location<&str>> {
        Node::location(self)
    }
}

/// The nodes and values that a view shows.
pub fn store<'a, 'src>(view: &View<'a, 'src>) -> &'a dyn Values<'src> {
    view.values()
}

/// As [`Values::values`], with references that print as lines and columns.
pub fn read_values(view: &View, attribute: usize, node: u32, receiver: Receiver) {
    view.readable.values(attribute, node, receiver);
}

/// The view, with these diagnostics in place of its own.
pub fn with_diagnostics<'a, 'src>(
    view: View<'a, 'src>,
    diagnostics: &'a [Diagnostic],
) -> View<'a, 'src> {
    view.with_diagnostics(diagnostics)
}
