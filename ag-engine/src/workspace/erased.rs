//! A workspace with the spec's types erased, for `agc` and the language server.

use super::{Analyses, Holder, Spec, Workspace};
use crate::editor::Editor;
use crate::parse::Parser;
use crate::{Diagnostic, View};

/// The methods of [`Workspace`] that need no types.
pub trait AnyWorkspace {
    /// The parser of one file, which has the schema of the trees.
    fn parser(&self) -> &'static Parser;

    /// Whether all the files make one tree.
    fn has_files(&self) -> bool;

    /// As [`Workspace::set`].
    fn set(&mut self, name: &str, text: &str);

    /// As [`Workspace::remove`].
    fn remove(&mut self, name: &str);

    /// As [`Workspace::text`].
    fn text(&self, name: &str) -> Option<&str>;

    /// As [`Workspace::names`].
    fn names(&self) -> Vec<&str>;

    /// Shows the tree that has a file with the spec's statements for an editor.
    fn edit(&self, file: &str, reader: &mut dyn FnMut(&Editor));

    /// As [`Workspace::diagnostics`].
    fn diagnostics(&self) -> Vec<Diagnostic>;

    /// From now on, has evaluations note how each value came about, and not what an edit needs.
    fn explain(&mut self);

    /// As [`Workspace::equations_run`].
    fn equations_run(&self) -> u64;

    /// Shows the tree that has a file, if there is one. With `files`, any name will do.
    fn view(&self, file: &str, viewer: &mut dyn FnMut(View));
}

impl<S: Spec, const FILES: bool> AnyWorkspace for Workspace<S, FILES> {
    fn parser(&self) -> &'static Parser {
        S::parser()
    }

    fn has_files(&self) -> bool {
        FILES
    }

    fn set(&mut self, name: &str, text: &str) {
        Workspace::set(self, name, text);
    }

    fn remove(&mut self, name: &str) {
        Workspace::remove(self, name);
    }

    fn text(&self, name: &str) -> Option<&str> {
        Workspace::text(self, name)
    }

    fn names(&self) -> Vec<&str> {
        Workspace::names(self).collect()
    }

    fn edit(&self, file: &str, reader: &mut dyn FnMut(&Editor)) {
        self.current().with(|state| {
            if let Some(analysis) =
                Analyses::new(state, self.setting()).file(if FILES { "" } else { file })
            {
                analysis.edit(reader);
            }
        });
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        Workspace::diagnostics(self)
    }

    fn explain(&mut self) {
        self.explains = true;
    }

    fn equations_run(&self) -> u64 {
        Workspace::equations_run(self)
    }

    fn view(&self, file: &str, viewer: &mut dyn FnMut(View)) {
        self.current().with(|state| {
            if let Some(analysis) =
                Analyses::new(state, self.setting()).file(if FILES { "" } else { file })
            {
                viewer(analysis.values());
            }
        });
    }
}
