//! Starts cargo so that the user's settings can say where crates come from, but not how they compile.
//!
//! Cargo reads variables, and files in its home and in every folder above the cache. They cannot be
//! turned off without losing mirrors and proxies, so each that bears on the code is overruled.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

/// Where in the package cargo builds.
pub const TARGET: &str = "target";
/// A file of further arguments for rustc. Unlike a change of flags, a change in it rebuilds nothing.
const RENAMINGS: &str = "renamings";

/// These follow a profile's own flags, so they also win over its settings for a single package.
///
/// `--release` changes nothing else, so the macro is built once for both. It keeps the checks for
/// overflow, so that a spec gives the same answers.
pub fn rustflags(release: bool) -> [&'static str; 6] {
    [
        if release { "-Copt-level=3" } else { "-Copt-level=0" },
        "-Coverflow-checks=on",
        if release { "-Cdebug-assertions=off" } else { "-Cdebug-assertions=on" },
        "-Cpanic=unwind",
        "-Cdebuginfo=0",
        "-Cstrip=none",
    ]
}

/// Fixed too, so that a change in the user's profile does not build attrgram again.
const PROFILE: [&str; 6] = [
    "opt-level=0",
    "overflow-checks=true",
    "debug-assertions=true",
    "panic='unwind'",
    "debug=false",
    "lto=false",
];

/// A cargo subcommand, to be run in a package.
pub fn cargo(subcommand: &str, package: &Path, release: bool) -> Command {
    let mut command = Command::new("cargo");
    command.arg(subcommand).current_dir(package).stdin(Stdio::null());
    // The program must run here, whatever `build.target` says.
    command.arg("--target=host-tuple");
    for setting in PROFILE {
        command.arg(format!("--config=profile.dev.{setting}"));
    }
    for (name, _) in env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"CARGO_PROFILE_") {
            command.env_remove(name);
        }
    }
    // Cargo takes its flags from one source alone, and looks at this one first.
    let renamings = package.join(RENAMINGS);
    let flags = format!("{}\x1f@{}", rustflags(release).join("\x1f"), renamings.display());
    command.env("CARGO_ENCODED_RUSTFLAGS", flags);
    // An empty name also turns off a wrapper that a file names.
    command.env("RUSTC_WRAPPER", "").env("RUSTC_WORKSPACE_WRAPPER", "");
    command.env_remove("RUSTC_BOOTSTRAP");
    command.env("CARGO_BUILD_WARNINGS", "warn");
    // The cache's lock guards no other folder.
    command.env("CARGO_TARGET_DIR", TARGET).env("CARGO_BUILD_BUILD_DIR", TARGET);
    command
}

/// Has rustc name the files in each folder of copies as if they were in the folder of the originals.
pub fn rename(package: &Path, folders: &[(PathBuf, &Path)]) -> io::Result<()> {
    let mut arguments = String::from("--remap-path-prefix=crates=\n");
    for (copy, original) in folders {
        // rustc takes a line for each argument, and splits it at the last `=`.
        let original = original.display().to_string();
        let original = original.replace('=', "\u{ff1d}").replace(['\n', '\r'], "\u{fffd}");
        arguments += &format!("--remap-path-prefix={}={original}\n", copy.display());
    }
    fs::write(package.join(RENAMINGS), arguments)
}
