//! A grammar with its types erased, for `check_sample` and for `agc`.

use crate::escape::name_list;
use crate::schema::Schema;
use crate::values::Receiver;
use crate::workspace::AnyWorkspace;
use crate::{Diagnostic, Error, Tree, View};

/// Receives an annotated tree, which lives only as long as the call.
pub type Viewer<'a, 'src> = &'a mut dyn FnMut(View<'_, 'src>);

/// Gives the tree, if there is one, and the syntax errors. It recovers where the grammar says how.
type Parse = for<'src> fn(&'src str) -> (Option<Tree<'src>>, Vec<Diagnostic>);

/// Shows the annotated tree. After a failed equation it has the values known so far, and the
/// failure is its only diagnostic.
type Annotate = for<'src> fn(&Tree<'src>, Viewer<'_, 'src>);

/// Runs the text, hands over the output with this attribute index, and gives the warnings.
type Run = fn(&str, usize, Receiver) -> Result<Vec<Diagnostic>, Error>;

/// The entry points of one grammar. One with inputs, or with no parser, cannot be evaluated from a
/// text alone, and has neither `annotate` nor `run`.
#[derive(Clone, Copy)]
pub struct Language {
    pub schema: &'static Schema,
    pub parse: Parse,
    pub annotate: Option<Annotate>,
    pub run: Option<Run>,
    /// Makes a workspace, if the spec has that option.
    pub workspace: Option<fn() -> Box<dyn AnyWorkspace>>,
}

/// A [`Language`] that needs nothing but a text.
#[derive(Clone, Copy)]
pub struct Runnable {
    pub schema: &'static Schema,
    pub parse: Parse,
    pub annotate: Annotate,
    pub run: Run,
}

impl Language {
    /// Its entry points, or why a text is not enough for it.
    pub fn runnable(&self) -> Result<Runnable, String> {
        let schema = self.schema;
        if let (Some(annotate), Some(run)) = (self.annotate, self.run) {
            return Ok(Runnable { schema, parse: self.parse, annotate, run });
        }
        let spec = schema.name;
        if !schema.has_parser {
            return Err(format!(
                "`{spec}` has `parser = none`, so it cannot read a text\n\
                 make its trees in Rust, with the `build` constructors"
            ));
        }
        let inputs = name_list(schema.inputs.iter().map(|&input| schema.attributes[input].name));
        Err(format!(
            "`{spec}` has inputs, which only a Rust caller can supply: {inputs}\n\
             end the declaration of each with `= value;`, or take `{}` out of its `on` list",
            schema.symbols[schema.start].name
        ))
    }
}

/// Whatever can annotate a text: a compiled grammar, or one that is interpreted.
pub trait Inspect {
    fn schema(&self) -> &'static Schema;

    /// Parses and evaluates a text as far as it goes. Shows the annotated tree, if there is one,
    /// and gives all the diagnostics in source order.
    fn inspect(&self, text: &str, viewer: &mut dyn FnMut(&View)) -> Vec<Diagnostic>;
}

impl Inspect for Runnable {
    fn schema(&self) -> &'static Schema {
        self.schema
    }

    fn inspect(&self, text: &str, viewer: &mut dyn FnMut(&View)) -> Vec<Diagnostic> {
        let (tree, mut diagnostics) = (self.parse)(text);
        if let Some(tree) = tree {
            (self.annotate)(&tree, &mut |view| {
                diagnostics.extend_from_slice(view.diagnostics());
                viewer(&view);
            });
        }
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        diagnostics
    }
}
