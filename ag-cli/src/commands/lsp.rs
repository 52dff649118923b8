//! `agc lsp`.

use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::{env, iter};

use attrgram_lsp::__private::{Build, Options, on_stdio, relay, run as serve};
use attrgram_workbench::{Failure, Status};

use super::root::Inherited;
use crate::files::{self, Files};
use crate::terminal::{print, write_error};
use crate::{runner, watch};

/// How many lines of a failed build the editor is shown. Its log has them all.
const MAX_LINES: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name from `agc list`, FILE.rs, or FILE.rs:MODULE if the file has several specs
    spec: String,

    /// Serve the files under the editor's root whose names end so; may be repeated
    #[arg(long, value_name = "EXT")]
    extension: Vec<String>,

    #[command(flatten)]
    inherited: Inherited,

    /// Build the server, and print its path
    #[arg(long, hide = true)]
    only_build: bool,

    /// Some editors add this
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(arguments: Arguments, host: &Files) -> Result<Status, Failure> {
    let Arguments { spec, extension, inherited, only_build, stdio: _ } = arguments;
    let options = Options { extensions: extension, settings: inherited.extras(false).inputs };
    if files::definition(&spec)?.is_some() {
        let message = "`agc lsp` needs a Rust spec\n`agc new --from` makes one of a definition";
        return Err(Failure::bad_call(message.to_owned()));
    }
    if only_build {
        return build(&spec, &options, host);
    }
    let is_orderly = if let Some(standard) = attrgram_specs::find(&spec) {
        let language = (standard.language)().with_settings(&options.settings);
        let workspace = language.and_then(|own| own.new_workspace()).map_err(Failure::bad_call)?;
        on_stdio(|editor| serve(editor, workspace, &options.extensions))
    } else {
        // A spec that does not compile may be mended, but a wrong path is the caller's slip.
        files::spec(&spec)?;
        on_stdio(|editor| relay(editor, builds(spec, options, host.clone())))
    };
    Ok(if is_orderly { Status::Fine } else { Status::BadInput })
}

fn build(spec: &str, options: &Options, host: &Files) -> Result<Status, Failure> {
    let program = runner::server(spec, host)?;
    let checked = options.command(&program, true).stdout(Stdio::null()).status();
    match checked.map_err(|error| Failure::bad_call(format!("cannot run the spec: {error}")))? {
        status if status.success() => Ok(print(program.to_string_lossy().as_bytes())),
        _ => Ok(Status::BadCall),
    }
}

/// One build now, and one whenever the spec has been saved.
fn builds(spec: String, options: Options, host: Files) -> impl Iterator<Item = Build> {
    let mut watched: Option<(Vec<PathBuf>, watch::Stamps)> = None;
    iter::repeat_with(move || {
        if let Some((files, before)) = &watched {
            watch::wait_for_change(files, before);
        }
        let files = runner::files(&spec, &host);
        let stamps = watch::stamps(&files);
        watched = Some((files, stamps));
        build_in_child().map(|program| options.command(Path::new(&program), false))
    })
}

/// In a process of its own, a build's messages can be collected, and its memory is given back.
fn build_in_child() -> Result<String, String> {
    let mut arguments = Vec::from_iter(env::args_os().skip(1));
    let end_of_options = arguments.iter().position(|own| own == "--").unwrap_or(arguments.len());
    arguments.insert(end_of_options, "--only-build".into());
    let output = env::current_exe()
        .and_then(|agc| process::Command::new(agc).args(arguments).stdin(Stdio::null()).output())
        .map_err(|error| format!("cannot run agc: {error}"))?;
    let log = String::from_utf8_lossy(&output.stderr);
    write_error(&log);
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let is_error = |line: &str| line.starts_with("error") || line.contains("Error");
    let first = log.lines().position(is_error).unwrap_or(0);
    Err(Vec::from_iter(log.lines().skip(first).take(MAX_LINES)).join("\n"))
}
