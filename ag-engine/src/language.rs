//! A grammar with its types erased, for the views and for `agc`.

use std::fmt::Display;

use crate::schema::Schema;
use crate::tree::record::Nodes;
use crate::{Diagnostic, Error, Tree, View};

/// Receives a value, after the arguments for which it was computed, if the attribute has parameters.
pub type Receiver<'a> = &'a mut dyn FnMut(&[&dyn Display], &dyn Display);

/// Receives an annotated tree, which lives only as long as the call.
pub type Viewer<'a, 'src> = &'a mut dyn FnMut(View<'_, 'src>);

/// The attribute instances that an evaluation kept.
pub trait Values<'src>: Nodes<'src> {
    /// Hands over what is known of an attribute or local of a node: nothing, its value, or a value
    /// for each list of arguments. Nothing is evaluated.
    fn values(&self, attribute: usize, node: u32, receiver: Receiver);

    /// The attributes and nodes that an instance read through references. For a collection, they
    /// are the checks that added to it.
    fn remote_reads(&self, _attribute: usize, _node: u32) -> Vec<(usize, u32)> {
        Vec::new()
    }
}

/// The entry points of one grammar. If the schema has inputs, only `parse` may be called, and if it has
/// no parser, none may.
#[derive(Clone, Copy)]
pub struct Language {
    pub schema: &'static Schema,
    /// The tree, if there is one, and the syntax errors. It recovers where the grammar says how.
    pub parse: for<'src> fn(&'src str) -> (Option<Tree<'src>>, Vec<Diagnostic>),
    /// Shows the annotated tree. After a failed equation it has the values known so far, and the
    /// failure is its only diagnostic.
    pub annotate: for<'src> fn(&Tree<'src>, Viewer<'_, 'src>),
    /// Runs the text, hands over the output with this attribute index, and gives the warnings.
    pub run: fn(&str, usize, Receiver) -> Result<Vec<Diagnostic>, Error>,
}
