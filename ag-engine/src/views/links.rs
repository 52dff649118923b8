//! Makes the references inside values readable: a view prints each as the place of its node.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fmt::{self, Display};
use std::rc::Rc;

use crate::Node;
use crate::tree::files::Location;
use crate::tree::reference_debug::{Places, with_places};
pub use crate::tree::reference_debug::{Target, with_targets};
use crate::values::{Receiver, Trial, Values};

/// What a reference to this node holds. A token cannot be referred to.
pub(crate) fn target(node: Node) -> Option<Target> {
    (!node.is_token()).then(|| (node.symbol(), node.reference()))
}

/// A tree's values, with references that print as places.
#[derive(Clone)]
pub(crate) struct Readable<'a, 'src> {
    values: &'a dyn Values<'src>,
    places: OnceCell<Places>,
}

impl<'a, 'src> Readable<'a, 'src> {
    pub fn new(values: &'a dyn Values<'src>) -> Self {
        Readable { values, places: OnceCell::new() }
    }

    /// As [`Values::values`]. The values must be formatted before `receiver` returns.
    pub fn values(&self, attribute: usize, node: u32, receiver: Receiver) {
        with_places(self.places(), || self.values.values(attribute, node, receiver));
    }

    /// As [`Values::version`].
    pub fn version(&self, trial: &Trial, version: u32, receiver: Receiver) {
        with_places(self.places(), || self.values.version(trial, version, receiver));
    }

    fn places(&self) -> Option<Places> {
        let is_linked = self.values.records().schema.linked;
        is_linked.then(|| self.places.get_or_init(|| self.locate()).clone())
    }

    fn locate(&self) -> Places {
        let records = self.values.records();
        let nodes = Node::__new(self.values, records.schema.start, records.root).descendants();
        let mut names = HashMap::<&str, Rc<str>>::new();
        let place = |node: Node<'a, 'src>| {
            let target = target(node)?;
            let of_root = Location { file: "", line: 1, column: 1 };
            let Location { file, line, column } = node.location().unwrap_or(of_root);
            let file = names.entry(file).or_insert_with(|| file.into()).clone();
            Some((target, Location { file, line, column }))
        };
        Rc::new(nodes.filter_map(place).collect())
    }
}

/// Displays as `(a, b)`, or as nothing if there are none.
pub struct Arguments<'a>(pub &'a [&'a dyn Display]);

impl Display for Arguments<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, argument) in self.0.iter().enumerate() {
            write!(f, "{}{argument}", if index == 0 { "(" } else { ", " })?;
        }
        f.write_str(if self.0.is_empty() { "" } else { ")" })
    }
}
