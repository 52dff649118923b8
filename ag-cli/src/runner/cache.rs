//! The user's cache: one cargo package in which specs are built, and the programs that came of it.

use std::cmp::Reverse;
use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io};

use attrgram::__private::printable;
use attrgram_workbench::Failure;
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

/// This many programs are kept, however old.
const KEPT: usize = 16;
/// So is any that was used this lately, since another `agc` may be about to run it.
const IN_USE: Duration = Duration::from_secs(600);
const ADVICE: &str = "set AGC_CACHE to a folder that agc may write in";

pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn find() -> Result<Cache, Failure> {
        let chosen = env::var_os("AGC_CACHE").filter(|name| !name.is_empty()).map(PathBuf::from);
        let folder =
            chosen.or_else(|| Some(choose_native_strategy().ok()?.cache_dir().join("attrgram")));
        match folder.and_then(|folder| path::absolute(folder).ok()) {
            Some(folder) => Ok(Cache { folder: folder.join(env!("CARGO_PKG_VERSION")) }),
            None => Err(Failure::bad_call(format!("you have no cache folder\n{ADVICE}"))),
        }
    }

    pub fn package(&self) -> PathBuf {
        self.folder.join("package")
    }

    pub fn history(&self) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.folder)?;
        Ok(self.folder.join("history"))
    }

    /// Waits until no other `agc` is building. The lock ends with the file, or with the process.
    pub fn lock(&self, before_waiting: impl FnOnce()) -> io::Result<File> {
        fs::create_dir_all(self.package())?;
        let file = File::create(self.folder.join("lock"))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                before_waiting();
                file.lock()?;
            }
            other => other?,
        }
        Ok(file)
    }

    /// The program with this key, if it has been built. It is only ever replaced whole, so it needs no lock.
    pub fn program(&self, key: u64) -> Option<PathBuf> {
        let path = self.program_path(key);
        // At worst it is dropped sooner.
        let _ = touch(&path);
        path.is_file().then_some(path)
    }

    /// Keeps a copy of a program, and drops old ones. The caller holds the lock.
    pub fn keep(&self, key: u64, built: &Path) -> io::Result<PathBuf> {
        let folder = self.folder.join("programs");
        let path = self.program_path(key);
        fs::create_dir_all(&folder)?;
        let partial = self.folder.join("partial");
        fs::copy(built, &partial)?;
        fs::rename(partial, &path)?;
        // On some systems a copy has the time of its original.
        let _ = touch(&path);

        let dated = |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry));
        let mut programs = Vec::from_iter(fs::read_dir(folder)?.flatten().filter_map(dated));
        programs.sort_by_key(|(used, _)| Reverse(*used));
        for (used, entry) in programs.iter().skip(KEPT) {
            // A time far ahead is from before the clock stepped back.
            let age = used.elapsed().unwrap_or_else(|ahead| ahead.duration());
            if age > IN_USE {
                // The next build tries again.
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(path)
    }

    pub fn failure(&self, error: impl Display) -> Failure {
        let folder = printable(&self.folder.display().to_string());
        Failure::bad_call(format!("cannot use the cache in {folder}: {error}\n{ADVICE}"))
    }

    fn program_path(&self, key: u64) -> PathBuf {
        self.folder.join("programs").join(format!("{key:016x}{}", env::consts::EXE_SUFFIX))
    }
}

/// Marks a program as used now. It is not opened for writing, since then it could not be run.
fn touch(program: &Path) -> io::Result<()> {
    let mut options = File::options();
    options.read(true);
    #[cfg(windows)]
    {
        // Windows sets a time only through a handle that has this right.
        const FILE_WRITE_ATTRIBUTES: u32 = 0x100;
        std::os::windows::fs::OpenOptionsExt::access_mode(&mut options, FILE_WRITE_ATTRIBUTES);
    }
    options.open(program)?.set_modified(SystemTime::now())
}

/// Writes a file, and makes the folders above it.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

/// Removes a folder, if it is there.
pub fn clear(folder: &Path) -> io::Result<()> {
    if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) }
}
