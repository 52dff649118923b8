//! Finds the files that paths on the command line stand for, and names them.

use std::collections::{BTreeMap, HashSet};
use std::path::{Component, Path, PathBuf};

use attrgram::__private::printable;
use attrgram_inspect::File;
use attrgram_workbench::Failure;
use walkdir::{DirEntry, WalkDir};

use crate::input::Input;
use crate::terminal::note;

/// What lies at or under some paths.
#[derive(Default)]
pub struct Listing {
    /// By name: its path from the folder that was given, with `/`.
    files: BTreeMap<String, Entry>,
    /// The folders that were looked in.
    folders: Vec<PathBuf>,
    /// Links to a folder above themselves.
    loops: Vec<PathBuf>,
}

struct Entry {
    path: PathBuf,
    /// Why it could not be looked at.
    problem: Option<String>,
}

impl Listing {
    /// Takes each file that is given, and those under each folder that have one of the extensions.
    pub fn new(paths: &[PathBuf], extensions: &[String]) -> Result<Listing, Failure> {
        let mut listing = Listing::default();
        let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
        for folder in folders {
            listing.add_folder(folder, extensions)?;
        }
        let real = |entry: &Entry| entry.path.canonicalize().ok();
        let mut seen = HashSet::<_>::from_iter(listing.files.values().filter_map(real));
        for path in files {
            if path.as_os_str() == "-" {
                let message = "standard input cannot be one of several files";
                return Err(Failure::bad_call(message.to_owned()));
            }
            let unreadable = |error| format!("cannot read {}: {error}", shown(path));
            path.symlink_metadata().map_err(unreadable).map_err(Failure::bad_call)?;
            if path.canonicalize().map_or(true, |real| seen.insert(real)) {
                listing.add(name_of(path), Entry { path: path.clone(), problem: None })?;
            }
        }
        Ok(listing)
    }

    fn add_folder(&mut self, folder: &Path, extensions: &[String]) -> Result<(), Failure> {
        if extensions.is_empty() {
            let folder = shown(folder);
            return Err(Failure::bad_call(format!(
                "{folder} is a folder\nsay which of its files to read, as in `--extension txt`"
            )));
        }
        let endings = Vec::from_iter(
            extensions.iter().map(|own| format!(".{}", own.trim_start_matches('.'))),
        );
        let is_wanted =
            |path: &Path| endings.iter().any(|ending| path.to_string_lossy().ends_with(ending));
        let name = |path: &Path| name_of(path.strip_prefix(folder).unwrap_or(path));
        // Editors and version control keep their own copies under such names.
        let is_hidden = |path: &Path| {
            path != folder
                && path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        };
        let is_visible = |entry: &DirEntry| !is_hidden(entry.path());
        let mut found = Vec::new();
        for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_visible) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => self.folders.push(entry.into_path()),
                Ok(entry) if is_wanted(entry.path()) => {
                    // Reading a pipe might never end.
                    let problem =
                        (!entry.file_type().is_file()).then(|| "it is not a plain file".to_owned());
                    found.push(Entry { path: entry.into_path(), problem });
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    match error.io_error() {
                        _ if is_hidden(&path) => {}
                        None => self.loops.push(path),
                        Some(error) if path == folder => {
                            return Err(Failure::bad_call(format!(
                                "cannot read {}: {error}",
                                shown(folder)
                            )));
                        }
                        Some(error) if is_wanted(&path) || path.is_dir() => {
                            found.push(Entry { path, problem: Some(error.to_string()) });
                        }
                        Some(_) => {}
                    }
                }
            }
        }
        if found.is_empty() {
            let (folder, endings) = (shown(folder), printable(&endings.join("` or `")));
            return Err(Failure::bad_call(format!("no file under {folder} ends with `{endings}`")));
        }
        found.into_iter().try_for_each(|entry| self.add(name(&entry.path), entry))
    }

    fn add(&mut self, name: String, entry: Entry) -> Result<(), Failure> {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        match self.files.get(&name) {
            None => _ = self.files.insert(name, entry),
            Some(other) if real(&other.path) == real(&entry.path) => {}
            Some(other) => {
                return Err(Failure::bad_call(format!(
                    "two files have the name {}: {} and {}\n\
                     a file is named by its path from the folder given, so give a folder above both",
                    printable(&name),
                    shown(&other.path),
                    shown(&entry.path),
                )));
            }
        }
        Ok(())
    }

    /// The paths of the files, in the order of their names.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.values().map(|entry| entry.path.clone())
    }

    /// What changes when a file is saved, added or removed.
    pub fn watched(&self) -> Vec<PathBuf> {
        self.paths().chain(self.folders.iter().cloned()).collect()
    }

    /// Reads the files. One that cannot be read or decoded has the reason in place of its text.
    pub fn read(&self) -> Vec<File> {
        for path in &self.loops {
            note(&format!(
                "note: {} leads to a folder above itself, and was not followed",
                shown(path)
            ));
        }
        let read = |(name, Entry { path, problem }): (&String, &Entry)| {
            let text = match problem {
                Some(problem) => Err(format!("cannot read {}: {problem}", shown(path))),
                None => Input::file(path.clone()).read().map_err(|failure| failure.message),
            };
            File { name: name.clone(), text }
        };
        self.files.iter().map(read).collect()
    }
}

/// The path with `/` between its parts, and no `./`.
fn name_of(path: &Path) -> String {
    let parts = path.components().filter_map(|part| match part {
        Component::CurDir | Component::Prefix(_) => None,
        Component::RootDir => Some("".into()),
        _ => Some(part.as_os_str().to_string_lossy()),
    });
    Vec::from_iter(parts).join("/")
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
