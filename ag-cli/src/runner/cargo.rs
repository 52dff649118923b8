//! Has cargo build a spec, and passes on its progress and rustc's messages.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, thread};

use attrgram::__private::printable;
use attrgram_workbench::Failure;
use serde_json::Value;

use super::cache::{Cache, clear};
use super::companions::parent;
use super::dependencies;
use super::entry::{Main, OWN_MAIN};
use super::freshness;
use super::libraries::{self, FINGERPRINT};
use super::settings::{self, TARGET};
use super::snapshot::Snapshot;
use crate::terminal::{note, wants_colour};

const PROGRAM: &str = "agc-spec";
/// How cargo, rustc and linkers tell of a file that they could not write.
const WRITE_ERRORS: [&str; 5] = [
    "(os error ",
    "Permission denied",
    "Read-only file system",
    "No space left on device",
    "Disk quota exceeded",
];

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
    if let Some(program) = snapshot.cached(cache) {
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

    settings::rename(&package, &folders)?;

    // rustc does not remap the paths in its advice, such as where to put a missing module.
    let text = |folder: &Path| folder.join("").display().to_string();
    let as_written = |message: &str| {
        let message = message.replace(&format!("fn {OWN_MAIN}("), "fn main(");
        let message = dependencies::advise(&message);
        // The spec's own folder goes last, since its name is within the others'.
        folders.iter().rev().fold(message, |message, (copy, original)| {
            message.replace(&text(copy), &text(original))
        })
    };
    let mut heard = Heard::default();
    let log =
        run(command(&package, snapshot, is_first), |message| heard.hear(message, &as_written))?;
    if heard.has_libraries {
        fs::write(built, FINGERPRINT)?;
    }
    if let Some(program) = heard.program {
        return Ok(Ok(cache.keep(snapshot.key(), &program)?));
    }
    let name = printable(&snapshot.path.display().to_string());
    let trouble = format!("{}{}", heard.other_errors, log.trim_end());
    Ok(Err(if heard.has_libraries && heard.has_error_in_code {
        if !heard.other_errors.is_empty() {
            note(heard.other_errors.trim_end());
        }
        Failure::bad_input(format!("{name} does not compile"))
    } else if is_about_writing(&trouble) {
        cache.failure(format!("cargo could not write there\n{trouble}"))
    } else {
        Failure::bad_call(format!("cargo could not build {name}:\n{trouble}"))
    }))
}

/// Passes on each message, and gives the standard error. That is kept in memory: the disk may be full.
fn run(mut command: Command, mut hear: impl FnMut(&Value)) -> io::Result<String> {
    let mut cargo = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let stderr = cargo.stderr.take();
    let reader = thread::Builder::new().spawn(move || {
        let mut log = Vec::new();
        // What was read before a failure is still worth showing.
        let _ = stderr.map(|mut stderr| stderr.read_to_end(&mut log));
        log
    })?;
    for line in cargo.stdout.take().into_iter().flat_map(|out| BufReader::new(out).split(b'\n')) {
        hear(&serde_json::from_slice(&line?).unwrap_or_default());
    }
    cargo.wait()?;
    let log = reader.join().unwrap_or_default();
    Ok(String::from_utf8_lossy(&log).into_owned())
}

/// Whether a build failed at one of the files that it makes in the package.
fn is_about_writing(trouble: &str) -> bool {
    let own = [TARGET, "Cargo.lock"].map(|name| Path::new("package").join(name));
    let names_own = own.iter().any(|path| trouble.contains(&*path.to_string_lossy()));
    // rustc names no path for this one.
    let names_own = names_own || trouble.contains("incremental compilation");
    // Then cargo quotes a whole command, with every path in it.
    let lacks_tool = trouble.contains("could not execute process");
    names_own && !lacks_tool && WRITE_ERRORS.iter().any(|error| trouble.contains(error))
}

/// attrgram is given by path, so no registry is asked for it. The server is always listed, so that
/// the lock file keeps the versions of its crates.
fn manifest(root: &Path, snapshot: &Snapshot) -> String {
    let others = other_crates(snapshot, "bases");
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
attrgram-inspect = {{ path = "crates/attrgram-inspect" }}
attrgram-lsp = {{ path = "crates/attrgram-lsp", optional = true }}
{others}
[profile.dev.package."*"]
incremental = false

[workspace]
exclude = ["crates"]
"#
    )
}

fn base_manifest(name: &str, root: &Path, base: &Snapshot) -> String {
    let root = Value::from(root.display().to_string());
    let others = other_crates(base, "..");
    format!(
        r#"[package]
name = "{name}"
edition = "2024"

[lib]
path = {root}

[dependencies]
attrgram = {{ path = "../../crates/attrgram" }}
{others}"#
    )
}

/// Its bases, which are in `folder`, and the crates that its file names.
fn other_crates(snapshot: &Snapshot, folder: &str) -> String {
    let base = |name| format!("{name} = {{ path = \"{folder}/{name}\" }}\n");
    String::from_iter(snapshot.needs.iter().map(base)) + &snapshot.dependencies.lines()
}

fn command(package: &Path, snapshot: &Snapshot, is_first: bool) -> Command {
    let mut command = settings::cargo("rustc", package, snapshot.release);
    command.env(freshness::SPEC, snapshot.key().to_string());
    command.env(freshness::LIBRARIES, FINGERPRINT);
    command.args(["--quiet", "--color=never"]);
    command.arg(match wants_colour(&io::stderr()) {
        true => "--message-format=json-diagnostic-rendered-ansi",
        false => "--message-format=json",
    });
    // Installing agc has often fetched every crate, and then there is no call for a network.
    let mut tree = settings::cargo("tree", package, snapshot.release);
    if snapshot.main == Main::Server {
        command.arg("--features=attrgram-lsp");
        tree.arg("--features=attrgram-lsp");
    }
    let may_fetch = is_first || snapshot.main == Main::Server;
    if may_fetch && tree.arg("--offline").output().is_ok_and(|tree| tree.status.success()) {
        command.arg("--offline");
    }
    // The program leaves much of a module unused, and the spec's own warnings have been shown.
    command.args(["--", "--allow=dead_code", "--allow=deprecated"]);
    command
}

/// What cargo's messages have told so far.
#[derive(Default)]
struct Heard {
    has_libraries: bool,
    has_error_in_code: bool,
    /// Those with no place in any code, such as a linker's.
    other_errors: String,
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
            let has_place = diagnostic["spans"].as_array().is_some_and(|spans| !spans.is_empty());
            let is_in_code = has_place || !diagnostic["code"].is_null();
            self.has_error_in_code |= is_error && is_in_code;
            if is_error && !is_in_code && !self.has_error_in_code {
                self.other_errors += rendered;
            } else if is_error || (target == PROGRAM && diagnostic["level"] == "warning") {
                let rendered = as_written(rendered);
                note(rendered.strip_suffix('\n').unwrap_or(&rendered));
            }
        }
    }
}
