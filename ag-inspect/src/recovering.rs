//! `--recover`: a text is repaired and evaluated as a workspace's only file.

use attrgram_engine::__private::schema::Schema;
use attrgram_engine::__private::{AnyWorkspace, Inspect, Language};
use attrgram_engine::{Diagnostic, View};

/// The file has no name, as under `run`.
const FILE: &str = "";

/// A compiled grammar that gives any text a tree, and all the values that can be computed.
pub(crate) struct Recovering {
    schema: &'static Schema,
    new_workspace: fn() -> Box<dyn AnyWorkspace>,
}

impl Recovering {
    pub fn new(language: &Language) -> Result<Recovering, String> {
        let schema = language.schema;
        let new_workspace = language.workspace.ok_or_else(|| {
            format!("`{}` cannot recover from errors\nadd the option `workspace`", schema.name)
        })?;
        Ok(Recovering { schema, new_workspace })
    }
}

impl Inspect for Recovering {
    fn schema(&self) -> &'static Schema {
        self.schema
    }

    fn inspect(&self, text: &str, viewer: &mut dyn FnMut(&View)) -> Vec<Diagnostic> {
        let mut workspace = (self.new_workspace)();
        workspace.set(FILE, text);
        workspace.view(FILE, &mut |view| viewer(&view));
        workspace.diagnostics()
    }
}
