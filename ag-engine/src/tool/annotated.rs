//! Parses and evaluates a text as far as it goes, for commands that look at its values.

use crate::language::Language;
use crate::{Diagnostic, View};

/// Shows the annotated tree, if there is one, and gives all the diagnostics in source order.
pub(super) fn inspect(
    language: &Language,
    text: &str,
    viewer: &mut dyn FnMut(&View),
) -> Vec<Diagnostic> {
    let (tree, mut diagnostics) = (language.parse)(text);
    if let Some(tree) = tree {
        (language.annotate)(&tree, &mut |view| {
            diagnostics.extend_from_slice(view.diagnostics());
            viewer(&view);
        });
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    diagnostics
}
