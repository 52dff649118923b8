//! The server that `agc lsp` builds from a user's spec, and what it is told on its command line.

use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, io};

use attrgram_engine::__private::Language;
use serde_json::json;

use crate::__private::serve_any;

/// The exit status of `agc` for a wrong call.
const BAD_CALL: u8 = 2;

/// The options of `agc lsp` that a server needs.
#[derive(Clone)]
pub struct Options {
    /// Those of the files to serve.
    pub extensions: Vec<String>,
    /// The texts for the root's inputs, by name.
    pub settings: Vec<(String, String)>,
}

impl Options {
    /// Starts a program that calls [`main`]. With `only_checks`, it says whether it could serve.
    pub fn command(&self, program: &Path, only_checks: bool) -> Command {
        let mut command = Command::new(program);
        command.arg(json!([self.extensions, self.settings, only_checks]).to_string());
        command
    }
}

/// The `main` of such a program.
pub fn main(language: &Language) -> ExitCode {
    try_main(language).unwrap_or_else(|why| {
        let _ = writeln!(io::stderr(), "error: {why}");
        ExitCode::from(BAD_CALL)
    })
}

fn try_main(language: &Language) -> Result<ExitCode, String> {
    let argument = env::args().nth(1).unwrap_or_default();
    let (extensions, settings, only_checks): (Vec<String>, Vec<_>, bool) =
        serde_json::from_str(&argument).map_err(|_| "only `agc lsp` can run this program")?;
    let workspace = language.with_settings(&settings)?.new_workspace()?;
    Ok(if only_checks { ExitCode::SUCCESS } else { serve_any(workspace, &extensions) })
}
