//! Has cargo build a spec, and passes on its progress and rustc's messages.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use super::cache::{Cache, clear};
use super::companions::parent;
use super::entry::OWN_MAIN;
use super::libraries::{self, FINGERPRINT};
use super::snapshot::Snapshot;
use crate::failure::Failure;
use crate::terminal::{note, printable, wants_colour};

const PROGRAM: &str = "agc-spec";

/// The program for a snapshot. One `agc` builds at a time, and the others wait.
pub fn build(cache: &Cache, snapshot: &Snapshot) -> Result<PathBuf, Failure> {
    if let Err(error) = Command::new("cargo").arg("--version").output() {
        let why = match error.kind() {
            io::ErrorKind::NotFound => "there is no `cargo` on your path".to_owned(),
            _ => format!("`cargo` does not start: {error}"),
        };
        return Err(Failure::bad_call(format!(
            "cannot build {}: {why}\n\
             install Rust {} or later from https://rustup.rs\n\
             `agc check`, `agc graph` and the standard specs work without it",
            printable(&snapshot.path.display().to_string()),
            env!("CARGO_PKG_RUST_VERSION"),
        )));
    }
    build_in_turn(cache, snapshot).map_err(|error| cache.failure(error))?
}

/// The outer error is the cache's.
fn build_in_turn(cache: &Cache, snapshot: &Snapshot) -> io::Result<Result<PathBuf, Failure>> {
    let package = cache.package();
    let built = package.join("built");
    let _lock = cache.lock(|| {
        if io::stderr().is_terminal() || !libraries::is_stamped(&built) {
            note("Waiting for another agc to finish building");
        }
    })?;
    if let Some(program) = cache.program(snapshot.key()) {
        return Ok(Ok(program));
    }
    let is_first = !libraries::is_stamped(&built);
    if is_first {
        note("Building attrgram itself, which is needed only once");
    }
    libraries::unpack(&package)?;
    let root = snapshot.copy_to(&package)?;
    fs::write(package.join("Cargo.toml"), manifest(&root, snapshot))?;
    let mut folders = vec![(parent(&root).to_owned(), parent(&snapshot.path))];
    clear(&package.join("bases"))?;
    for (name, base) in &snapshot.bases {
        let folder = Path::new("bases").join(name);
        let root = base.copy_to(&package.join(&folder))?;
        fs::write(package.join(&folder).join("Cargo.toml"), base_manifest(name, &root, base))?;
        folders.push((folder.join(parent(&root)), parent(&base.path)));
    }

    let log = package.join("log");
    let mut command = command(&package, &root, &snapshot.path, is_first);
    let mut cargo = command.stdout(Stdio::piped()).stderr(File::create(&log)?).spawn()?;
    // rustc does not remap the paths in its advice, such as where to put a missing module.
    let text = |folder: &Path| folder.join("").display().to_string();
    let as_written = |message: &str| {
        let message = message.replace(&format!("fn {OWN_MAIN}("), "fn main(");
        // The spec's own folder goes last, since its name is within the others'.
        folders.iter().rev().fold(message, |message, (copy, original)| {
            message.replace(&text(copy), &text(original))
        })
    };
    let mut heard = Heard::default();
    for line in cargo.stdout.take().into_iter().flat_map(|out| BufReader::new(out).lines()) {
        heard.hear(&serde_json::from_str(&line?).unwrap_or_default(), &as_written);
    }
    cargo.wait()?;
    if heard.has_libraries {
        fs::write(built, FINGERPRINT)?;
    }
    let name = printable(&snapshot.path.display().to_string());
    Ok(match heard.program {
        Some(program) => Ok(cache.keep(snapshot.key(), &program)?),
        None if heard.has_libraries && heard.has_error => {
            Err(Failure::bad_input(format!("{name} does not compile")))
        }
        None => {
            let log = fs::read(log)?;
            let log = String::from_utf8_lossy(&log);
            Err(Failure::bad_call(format!("cargo could not build {name}:\n{}", log.trim_end())))
        }
    })
}

/// attrgram is given by path, so no registry is asked for it. It needs unicode-width anyway, and a
/// copy of a standard spec may too.
fn manifest(root: &Path, snapshot: &Snapshot) -> String {
    let bases = dependencies(snapshot, "bases");
    let root = Value::from(root.display().to_string());
    format!(
        r#"[package]
name = "{PROGRAM}"
edition = "2024"

[[bin]]
name = "{PROGRAM}"
path = {root}

[dependencies]
attrgram = {{ path = "crates/attrgram" }}
unicode-width = "*"
{bases}
[profile.dev]
debug = false

[profile.dev.package."*"]
incremental = false

[workspace]
exclude = ["crates"]
"#
    )
}

fn base_manifest(name: &str, root: &Path, base: &Snapshot) -> String {
    let (root, bases) = (Value::from(root.display().to_string()), dependencies(base, ".."));
    format!(
        r#"[package]
name = "{name}"
edition = "2024"

[lib]
path = {root}

[dependencies]
attrgram = {{ path = "../../crates/attrgram" }}
unicode-width = "*"
{bases}"#
    )
}

fn dependencies(snapshot: &Snapshot, folder: &str) -> String {
    snapshot
        .needs
        .iter()
        .map(|name| format!("{name} = {{ path = \"{folder}/{name}\" }}\n"))
        .collect()
}

fn command(package: &Path, copy: &Path, original: &Path, is_first: bool) -> Command {
    let cargo = |arguments: &[&str]| {
        let mut command = Command::new("cargo");
        command.args(arguments).current_dir(package).stdin(Stdio::null());
        command
    };
    let mut command = cargo(&["rustc", "--quiet", "--color=never", "--target-dir=target"]);
    command.arg(match wants_colour(&io::stderr()) {
        true => "--message-format=json-diagnostic-rendered-ansi",
        false => "--message-format=json",
    });
    // Installing agc has often fetched every crate, and then there is no call for a network.
    if is_first && cargo(&["tree", "--offline"]).output().is_ok_and(|tree| tree.status.success()) {
        command.arg("--offline");
    }
    // The program leaves much of a module unused, and the spec's own warnings have been shown.
    command.args(["--", "--allow=dead_code", "--allow=deprecated", "--remap-path-prefix"]);
    // rustc splits this at the last `=`.
    let folder = parent(original).display().to_string().replace('=', "\u{ff1d}");
    command.arg(format!("{}={folder}", parent(copy).display()));
    command
}

/// What cargo's messages have told so far.
#[derive(Default)]
struct Heard {
    has_libraries: bool,
    has_error: bool,
    program: Option<PathBuf>,
}

impl Heard {
    fn hear(&mut self, message: &Value, as_written: &dyn Fn(&str) -> String) {
        let target = message["target"]["name"].as_str().unwrap_or_default();
        let diagnostic = &message["message"];
        if message["reason"] == "compiler-artifact" {
            self.has_libraries |= target == "attrgram";
            if target == PROGRAM {
                self.program = message["executable"].as_str().map(PathBuf::from);
            } else if message["fresh"] == false
                && !["build-script", "agc_"].iter().any(|name| target.starts_with(name))
            {
                note(&format!("  compiled {target}"));
            }
        } else if let Some(rendered) = diagnostic["rendered"].as_str() {
            let is_error = diagnostic["level"] == "error";
            self.has_error |= is_error;
            if is_error || (target == PROGRAM && diagnostic["level"] == "warning") {
                let rendered = as_written(rendered);
                note(rendered.strip_suffix('\n').unwrap_or(&rendered));
            }
        }
    }
}
