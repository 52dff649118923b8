//! Finds the specs in folders of submissions.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use attrgram::__private::printable;

const EXTENSIONS: [&str; 2] = ["rs", "sdd"];
/// Folders that cargo and macOS leave in an archive.
const LITTER: [&str; 2] = ["target", "__MACOSX"];

/// What the arguments stand for.
#[derive(Default)]
pub struct Found {
    /// In the order of the arguments, and by name within a folder.
    pub submissions: Vec<Submission>,
    /// The other files in the folders. One may be a spec under a wrong name.
    pub left_out: Vec<PathBuf>,
}

pub struct Submission {
    /// A SPEC argument, unless there is a problem.
    pub path: PathBuf,
    /// Why this is a folder that has nothing to grade.
    pub problem: Option<String>,
}

/// Each file or name stands for itself, and a folder for the specs in and below it.
pub fn find(arguments: &[PathBuf]) -> Found {
    let mut found = Found::default();
    for argument in arguments {
        if !argument.is_dir() {
            found.add(argument, None);
            continue;
        }
        let before = found.submissions.len();
        found.search(argument);
        if found.submissions.len() == before {
            found.add(argument, Some("this folder has no `.sdd` or `.rs` file".into()));
        }
    }
    let mut seen = HashSet::new();
    found.submissions.retain(|submission| seen.insert(submission.path.clone()));
    found
}

impl Found {
    fn add(&mut self, path: &Path, problem: Option<String>) {
        self.submissions.push(Submission { path: path.into(), problem });
    }

    fn search(&mut self, folder: &Path) {
        let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut entries = match entries {
            Ok(entries) => entries,
            Err(error) => {
                let problem = printable(&format!("cannot read this folder: {error}"));
                return self.add(folder, Some(problem));
            }
        };
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let (path, name) = (entry.path(), entry.file_name());
            let name = name.to_string_lossy();
            let extension = path.extension().unwrap_or_default();
            if name.starts_with('.') || LITTER.contains(&&*name) {
                continue;
            }
            // A link to a folder is not followed, since it may lead in a circle.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.search(&path);
            } else if EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
                self.add(&path, None);
            } else {
                self.left_out.push(path);
            }
        }
    }
}
