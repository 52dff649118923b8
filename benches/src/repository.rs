//! The repository's own programs, for the workloads that time a whole process.

use std::process::Command;

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Builds what these arguments of cargo select, into `target/release`.
pub fn build(selection: [&str; 2]) {
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--release", "--target-dir", "target"])
        .args(selection)
        .current_dir(ROOT)
        .status();
    assert!(status.unwrap().success(), "cannot build {selection:?}");
}
