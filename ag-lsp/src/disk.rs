//! The files under the editor's root.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use attrgram_engine::__private::MAX_INPUT;
use walkdir::{DirEntry, WalkDir};

/// What tells that a file has changed: its time and its length.
pub type Stamp = (Option<SystemTime>, u64);

pub fn has_extension(path: &Path, extensions: &[String]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let ends_with = |own: &String| name.strip_suffix(own).is_some_and(|stem| stem.ends_with('.'));
    extensions.iter().any(ends_with)
}

/// The path from the root, with `/`.
pub fn name(root: &Path, path: &Path) -> Option<String> {
    let parts = path.strip_prefix(root).ok()?.iter().map(|part| part.to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

/// Each file by its name, but for those that are hidden.
pub fn scan(root: &Path, extensions: &[String]) -> BTreeMap<String, Stamp> {
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_visible);
    let is_wanted =
        |entry: &DirEntry| entry.file_type().is_file() && has_extension(entry.path(), extensions);
    let stamped = |entry: DirEntry| {
        let metadata = entry.metadata().ok()?;
        Some((name(root, entry.path())?, (metadata.modified().ok(), metadata.len())))
    };
    entries.flatten().filter(is_wanted).filter_map(stamped).collect()
}

/// The text as an editor would show it, which is without a byte order mark, or why there is none.
pub fn read(path: &Path, (_, length): Stamp) -> Result<String, String> {
    if length > MAX_INPUT as u64 {
        return Err("this file is longer than 1 GiB".into());
    }
    let mut text =
        fs::read_to_string(path).map_err(|error| format!("cannot read this file: {error}"))?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}
