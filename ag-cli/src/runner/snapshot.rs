//! A spec's files as they were at one moment.
//!
//! A copy is what gets built, so saving during a build cannot leave a program under the wrong key.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Component, Path, PathBuf};

use attrgram_workbench::{Failure, Host, Source};

use super::cache::{Cache, clear, write};
use super::companions::{self, Companions};
use super::dependencies::Dependencies;
use super::entry::Main;
use super::freshness;
use super::libraries::FINGERPRINT;
use super::settings::rustflags;

#[derive(Hash)]
pub struct Snapshot {
    /// The spec's file, as the user wrote it.
    pub path: PathBuf,
    /// Its text, with a `main` added.
    program: String,
    companions: Companions,
    /// The crates of its bases at any distance, by name.
    pub bases: BTreeMap<String, Snapshot>,
    /// The names of the crates that it uses itself.
    pub needs: BTreeSet<String>,
    pub dependencies: Dependencies,
    /// Whether its program is optimised.
    pub release: bool,
    pub main: Main,
}

impl Snapshot {
    pub fn new(source: &Source, program: String, host: &dyn Host) -> Result<Snapshot, Failure> {
        let path = PathBuf::from(&source.file_name);
        let companions = companions::find(companions::parent(&path), &source.text);
        let dependencies = Dependencies::of(source, host)?;
        Ok(Snapshot { dependencies, ..Snapshot::of_files(path, program, companions) })
    }

    pub fn of_files(path: PathBuf, program: String, companions: Companions) -> Snapshot {
        Snapshot {
            path,
            program,
            companions,
            bases: BTreeMap::new(),
            needs: BTreeSet::new(),
            dependencies: Dependencies::default(),
            release: false,
            main: Main::Commands,
        }
    }

    /// Its program, if the cache has it. Only cargo can tell whether a crate in a folder has changed.
    pub fn cached(&self, cache: &Cache) -> Option<PathBuf> {
        let mut crates = self.bases.values().chain([self]);
        if crates.any(|own| own.dependencies.has_path) {
            return None;
        }
        cache.program(self.key())
    }

    /// Stands for all that the program is made from.
    pub fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (FINGERPRINT, rustflags(self.release), self).hash(&mut hasher);
        hasher.finish()
    }

    /// Copies the files into a package, and gives the path of the spec's own within it.
    pub fn copy_to(&self, package: &Path) -> io::Result<PathBuf> {
        let mut folder = PathBuf::from("spec-copy");
        clear(&package.join(&folder))?;
        // Deep enough that no `..` leads out.
        let ups = |path: &PathBuf| path.components().filter(|c| *c == Component::ParentDir).count();
        folder.extend(vec!["_"; self.companions.keys().map(ups).max().unwrap_or(0)]);
        for (name, bytes) in &self.companions {
            let is_rooted =
                matches!(name.components().next(), Some(Component::RootDir | Component::Prefix(_)));
            // rustc finds a file with a full path where it is.
            if let (Some(bytes), false) = (bytes, is_rooted) {
                write(&package.join(&folder).join(name), bytes)?;
            }
        }
        let root = folder.join(self.path.file_name().unwrap_or_default());
        let program = freshness::depending_on(freshness::SPEC, &self.program);
        write(&package.join(&root), program.as_bytes())?;
        Ok(root)
    }
}
