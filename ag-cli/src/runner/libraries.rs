//! The sources of the library crates, which the build script embeds.

use std::path::Path;
use std::{fs, io};

use super::cache::{clear, write};
use super::freshness;

include!(concat!(env!("OUT_DIR"), "/libraries.rs"));

/// Puts the crates in `crates/` of a package, and their lock file in it, unless they are there.
pub fn unpack(package: &Path) -> io::Result<()> {
    let crates = package.join("crates");
    let stamp = crates.join("fingerprint");
    if is_stamped(&stamp) {
        return Ok(());
    }
    clear(&crates)?;
    for (path, text) in FILES {
        let text = match path.ends_with("/src/lib.rs") {
            true => &freshness::depending_on(freshness::LIBRARIES, text),
            false => *text,
        };
        write(&crates.join(path), text.as_bytes())?;
    }
    fs::write(package.join("Cargo.lock"), LOCK)?;
    fs::write(stamp, FINGERPRINT)
}

/// Whether a file holds the fingerprint of these very sources.
pub fn is_stamped(path: &Path) -> bool {
    fs::read_to_string(path).is_ok_and(|text| text == FINGERPRINT)
}
