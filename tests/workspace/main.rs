//! Workspaces: failures that spoil only what reads them, and programs of many files.

mod editing;
mod edits;
mod extras;
mod failures;
mod files;
mod owning;
mod repair;
mod server;
mod settings;
mod standard;
mod views;

use attrgram::Diagnostic;

fn lines(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(Diagnostic::to_string).collect()
}
