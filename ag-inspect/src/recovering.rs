//! `--recover`: a text is repaired and evaluated as a workspace's only file.

use attrgram_engine::__private::schema::Schema;
use attrgram_engine::__private::{Inspect, Language};
use attrgram_engine::{Diagnostic, View};

/// The file has no name, as under `run`.
const FILE: &str = "";

/// A compiled grammar that gives any text a tree, and all the values that can be computed.
pub(crate) struct Recovering(Language);

impl Recovering {
    pub fn new(language: &Language) -> Result<Recovering, String> {
        language.new_workspace().map(|_| Recovering(*language))
    }
}

impl Inspect for Recovering {
    fn schema(&self) -> &'static Schema {
        self.0.schema
    }

    fn inspect(&self, text: &str, viewer: &mut dyn FnMut(&View)) -> Vec<Diagnostic> {
        let mut workspace = self.0.new_workspace().expect("it has made one before");
        workspace.explain();
        workspace.set(FILE, text);
        workspace.view(FILE, &mut |view| viewer(&view));
        workspace.diagnostics()
    }
}
