//! Embeds the library crates in `agc`, so that it can build a spec wherever it is installed.
//!
//! Each crate says where it is. That may be in a workspace or in an unpacked
//! archive, so each gets a new manifest that stands alone and finds the others by path.

use std::error::Error;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::{Table, Value};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// The text of each file, by its path in the copy.
type Files = Vec<(String, String)>;

/// The name and the folder of each.
const CRATES: [(&str, &str); 8] = [
    ("attrgram", attrgram::__private::SOURCES),
    ("attrgram-compiler", attrgram_compiler::SOURCES),
    ("attrgram-engine", attrgram::__private::ENGINE_SOURCES),
    ("attrgram-format", attrgram_compiler::format::SOURCES),
    ("attrgram-inspect", attrgram_inspect::SOURCES),
    ("attrgram-lsp", attrgram_lsp::SOURCES),
    ("attrgram-macros", attrgram::__private::macro_sources!()),
    ("attrgram-syntax", attrgram_compiler::syntax::SOURCES),
];

fn main() -> Result<()> {
    let mut files = Files::new();
    for (name, root) in CRATES {
        let root = PathBuf::from(root);
        files.push((format!("{name}/Cargo.toml"), manifest(&root)?.to_string()));
        println!("cargo::rerun-if-changed={}", root.join("src").display());
        add_folder(&root.join("src"), &format!("{name}/src"), &mut files)?;
    }
    files.sort();
    let lock = lock()?.to_string();
    let mut hasher = DefaultHasher::new();
    (&files, &lock).hash(&mut hasher);

    let mut code = format!("pub const FINGERPRINT: &str = \"{:016x}\";\n", hasher.finish());
    writeln!(code, "const LOCK: &str = {lock:?};")?;
    writeln!(code, "const FILES: &[(&str, &str)] = &{files:?};")?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("libraries.rs"), code)?)
}

fn add_folder(folder: &Path, name: &str, files: &mut Files) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let last = entry.file_name().display().to_string();
        if last.starts_with('.') {
            // An editor's or a file browser's.
        } else if path.is_dir() {
            add_folder(&path, &format!("{name}/{last}"), files)?;
        } else {
            let text = fs::read_to_string(&path).map_err(|error| format!("{path:?}: {error}"))?;
            files.push((format!("{name}/{last}"), text));
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<Table> {
    println!("cargo::rerun-if-changed={}", path.display());
    Ok(fs::read_to_string(path)?.parse()?)
}

/// What a library needs of its manifest: no build script, no tests and no workspace.
fn manifest(root: &Path) -> Result<Table> {
    let own = read(&root.join("Cargo.toml"))?;
    let mut package = Table::new();
    let mut dependencies = Table::new();
    for key in ["name", "version", "edition", "rust-version"] {
        package.insert(key.into(), inherited(root, "package", key, &own["package"][key])?);
    }
    for (name, value) in own.get("dependencies").and_then(Value::as_table).into_iter().flatten() {
        let value = match CRATES.iter().any(|(own, _)| own == name) {
            true => by_path(name, value),
            false => inherited(root, "dependencies", name, value)?,
        };
        dependencies.insert(name.clone(), value);
    }
    let mut manifest = own;
    // What only some targets depend on inherits nothing from the workspace.
    manifest.retain(|key, _| ["lib", "features", "target"].contains(&key));
    manifest.insert("package".into(), package.into());
    manifest.insert("dependencies".into(), dependencies.into());
    Ok(manifest)
}

/// A dependency on another of the embedded crates.
fn by_path(name: &str, declared: &Value) -> Value {
    let mut table = Table::from_iter([("path".into(), format!("../{name}").into())]);
    table.extend(declared.get("optional").map(|optional| ("optional".into(), optional.clone())));
    table.into()
}

/// The value, or the workspace's if it says `workspace = true`.
fn inherited(root: &Path, section: &str, key: &str, value: &Value) -> Result<Value> {
    match value.as_table().filter(|table| table.contains_key("workspace")) {
        None => Ok(value.clone()),
        Some(table) if table.len() > 1 => Err(format!("set all of {key} in the workspace").into()),
        Some(_) => {
            let workspace = read(&nearest(&root.join("..").canonicalize()?, "Cargo.toml")?)?;
            Ok(workspace["workspace"][section][key].clone())
        }
    }
}

fn nearest(folder: &Path, name: &str) -> Result<PathBuf> {
    let found = folder.ancestors().map(|folder| folder.join(name)).find(|path| path.is_file());
    Ok(found.ok_or(format!("there is no {name} in or above {folder:?}"))?)
}

/// The versions that `agc` itself is locked to. Cargo drops those that a spec does not need.
fn lock() -> Result<Table> {
    let mut lock = read(&nearest(Path::new(&env::var("CARGO_MANIFEST_DIR")?), "Cargo.lock")?)?;
    let packages = lock["package"].as_array_mut().into_iter().flatten();
    for package in packages.filter_map(Value::as_table_mut) {
        // An archive's lock file has our crates in a registry.
        if package["name"].as_str().is_some_and(|name| name.starts_with("attrgram")) {
            package.retain(|key, _| key != "source" && key != "checksum");
        }
    }
    Ok(lock)
}
