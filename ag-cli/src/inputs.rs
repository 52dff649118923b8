//! What `eval`, `why` and `test` work on: one text, or the files and folders of a program.

use std::ffi::OsString;
use std::path::PathBuf;

use attrgram_workbench::Failure;

use crate::folders::Listing;
use crate::input::Input;

#[derive(clap::Args)]
pub struct Inputs {
    /// The file to read; standard input if it is `-` or left out. A spec with `files` takes several, and folders
    #[arg(value_name = "INPUT")]
    pub paths: Vec<PathBuf>,

    /// Take this text as the input
    #[arg(short = 'e', value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "paths")]
    pub text: Option<OsString>,

    #[command(flatten)]
    pub extensions: Extensions,
}

/// Which files of a folder are read.
#[derive(Clone, Default, clap::Args)]
pub struct Extensions {
    /// Read the files under each folder whose names end so; may be repeated
    #[arg(long, value_name = "EXT")]
    extension: Vec<String>,
}

impl Inputs {
    /// What messages call them all.
    pub fn name(&self) -> String {
        match self.single() {
            Some(input) => input.name(),
            None => Vec::from_iter(self.paths.iter().map(|path| path.to_string_lossy())).join(" "),
        }
    }

    /// The one text, unless there are several paths or a folder.
    pub fn single(&self) -> Option<Input> {
        match (&self.text, &self.paths[..]) {
            (Some(text), _) => Some(Input::text(text.clone())),
            (None, []) => Some(Input::file("-".into())),
            (None, [path]) if path.as_os_str() == "-" || !path.is_dir() => {
                Some(Input::file(path.clone()))
            }
            (None, _) => None,
        }
    }

    /// Whether they are in files, and not an argument or standard input.
    pub fn are_files(&self) -> bool {
        self.single().is_none_or(|input| input.path().is_some())
    }

    pub fn list(&self) -> Result<Listing, Failure> {
        Listing::new(&self.paths, &self.extensions.extension)
    }

    /// The paths that change when they do.
    pub fn watched(&self) -> Vec<PathBuf> {
        let found = self.list().map(|listing| listing.watched()).unwrap_or_default();
        [self.paths.clone(), found].concat()
    }
}
