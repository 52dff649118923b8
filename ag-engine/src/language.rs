//! A grammar with its types erased, for `check_sample` and for `agc`.

use crate::escape::{name_list, quoted};
use crate::schema::Schema;
use crate::settings::Settings;
use crate::values::Receiver;
use crate::workspace::AnyWorkspace;
use crate::{Diagnostic, Error, Tree, View};

/// Receives an annotated tree, which lives only as long as the call.
pub type Viewer<'a, 'src> = &'a mut dyn FnMut(View<'_, 'src>);

/// Gives the tree, if there is one, and the syntax errors. It recovers where the grammar says how.
type Parse = for<'src> fn(&'src str) -> (Option<Tree<'src>>, Vec<Diagnostic>);

/// Shows the annotated tree. After a failed equation it has the values known so far, and the
/// failure is its only diagnostic.
type Annotate = for<'src> fn(&Tree<'src>, Settings, Viewer<'_, 'src>);

/// Runs the text, hands over the output with this attribute index, and gives the warnings.
type Run = fn(&str, Settings, usize, Receiver) -> Result<Vec<Diagnostic>, Error>;

/// The entry points of one grammar. One with no parser has neither `annotate` nor `run`.
#[derive(Clone, Copy)]
pub struct Language {
    pub schema: &'static Schema,
    pub parse: Parse,
    pub annotate: Option<Annotate>,
    pub run: Option<Run>,
    /// Makes a workspace, if the spec has that option.
    pub workspace: Option<fn(Settings) -> Box<dyn AnyWorkspace>>,
    /// Says why settings do not give the root its inputs. The functions above take no such ones.
    pub check_settings: fn(Settings) -> Result<(), String>,
    pub settings: Settings,
}

/// A [`Language`] that needs nothing but a text.
#[derive(Clone, Copy)]
pub struct Runnable {
    pub schema: &'static Schema,
    pub parse: Parse,
    annotate: Annotate,
    run: Run,
    settings: Settings,
}

impl Language {
    /// The same with texts for the root's inputs, by name. They are kept until the program ends.
    pub fn with_settings(self, given: &[(String, String)]) -> Result<Language, String> {
        let schema = self.schema;
        let inputs = schema.inputs.iter().map(|&input| schema.attributes[input].name);
        let prefix = format!("{}.", schema.symbols[schema.start].name);
        let mut settings = Vec::new();
        for (name, text) in given {
            let bare = name.strip_prefix(&prefix).unwrap_or(name);
            let Some(input) = inputs.clone().find(|&input| input == bare) else {
                let (spec, name, choices) = (schema.name, quoted(name), name_list(inputs));
                return Err(format!("`{spec}` has no input {name}\nits inputs are: {choices}"));
            };
            settings.push((input, &*text.clone().leak()));
        }
        Ok(Language { settings: Settings(settings.leak()), ..self })
    }

    /// Its entry points, or why a text is not enough for it.
    pub fn runnable(&self) -> Result<Runnable, String> {
        let Language { schema, parse, settings, .. } = *self;
        let (Some(annotate), Some(run)) = (self.annotate, self.run) else {
            return Err(format!(
                "`{}` has `parser = none`, so it cannot read a text\n\
                 make its trees in Rust, with the `build` constructors",
                schema.name
            ));
        };
        (self.check_settings)(settings)?;
        Ok(Runnable { schema, parse, annotate, run, settings })
    }

    /// A workspace without files, or why it cannot have one.
    pub fn new_workspace(&self) -> Result<Box<dyn AnyWorkspace>, String> {
        let Runnable { schema, settings, .. } = self.runnable()?;
        let new = self.workspace.ok_or_else(|| {
            format!("`{}` cannot recover from errors\nadd the option `workspace`", schema.name)
        })?;
        Ok(new(settings))
    }
}

impl Runnable {
    /// Shows the annotated tree.
    pub fn annotate<'src>(&self, tree: &Tree<'src>, viewer: Viewer<'_, 'src>) {
        (self.annotate)(tree, self.settings, viewer);
    }

    /// Hands over the output with this attribute index, and gives the warnings.
    pub fn run(
        &self,
        text: &str,
        output: usize,
        receiver: Receiver,
    ) -> Result<Vec<Diagnostic>, Error> {
        (self.run)(text, self.settings, output, receiver)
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
            self.annotate(&tree, &mut |view| {
                diagnostics.extend_from_slice(view.diagnostics());
                viewer(&view);
            });
        }
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        diagnostics
    }
}
