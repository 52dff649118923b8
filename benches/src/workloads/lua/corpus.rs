//! Reads the Lua files.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::repository::ROOT;

/// Their texts, in the order of their paths. There are none if the folder is absent.
pub fn read() -> Vec<String> {
    let fetched = || Path::new(ROOT).join("examples/lua/corpus");
    let folder = env::var_os("LUA_CORPUS").map_or_else(fetched, PathBuf::from);
    let mut paths = Vec::new();
    find(&folder, &mut paths);
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// Leaves out links, by which Debian shares a file between versions of Lua.
fn find(folder: &Path, paths: &mut Vec<PathBuf>) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.map(Result::unwrap) {
        let (path, kind) = (entry.path(), entry.file_type().unwrap());
        if kind.is_dir() {
            find(&path, paths);
        } else if kind.is_file() && path.extension().is_some_and(|ending| ending == "lua") {
            paths.push(path);
        }
    }
}
