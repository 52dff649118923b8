//! Makes a crate of each file that has a base, so that the paths in `extends` resolve.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use syn::Item;
use syn::ext::IdentExt;

use super::companions::{self, Companions};
use super::snapshot::Snapshot;
use crate::bases::{File, Library, extended};
use crate::failure::Failure;

const STANDARD: &str = "agc_standard";

/// What a file needs in order to reach its bases.
#[derive(Default)]
struct Links {
    crates: BTreeSet<String>,
    /// Items to add, each with its offset in the file.
    items: BTreeSet<(usize, String)>,
}

/// The snapshot of the library's first file, with its bases. `program` makes a program of the
/// file's text, given the items to add.
pub fn link(
    library: &Library,
    program: impl Fn(Vec<(usize, String)>) -> String,
) -> Result<Snapshot, Failure> {
    let (mut reached, mut waiting) = (BTreeMap::new(), vec![0]);
    while let Some(index) = waiting.pop() {
        reached.entry(index).or_insert_with(|| links(library, index, &mut waiting));
    }
    let own = reached.remove(&0).unwrap_or_default();
    let mut root = Snapshot::new(&library.files[0].source, program(Vec::from_iter(own.items)));
    root.needs = own.crates;
    let mut standard = vec![];
    for (index, links) in reached {
        let file = &library.files[index];
        if file.is_standard {
            standard.push(file);
            continue;
        }
        let mut base = Snapshot::new(&file.source, insert(&file.source.text, links.items));
        base.needs = links.crates;
        root.bases.insert(crate_name(library, index), base);
    }
    if !standard.is_empty() {
        root.bases.insert(STANDARD.into(), standard_crate(&standard)?);
    }
    Ok(root)
}

/// Adds items at their offsets, and moves no line.
pub fn insert(text: &str, items: impl IntoIterator<Item = (usize, String)>) -> String {
    let (mut items, mut longer) = (Vec::from_iter(items), format!("{text}\n"));
    items.sort();
    for (at, item) in items.iter().rev() {
        // The file may end in a comment.
        longer.insert_str(at + usize::from(*at == text.len()), item);
    }
    longer
}

fn crate_name(library: &Library, index: usize) -> String {
    if library.files[index].is_standard { STANDARD.into() } else { format!("agc_base{index}") }
}

/// rustc builds every spec of a file, so each needs its bases. Their files are added to `waiting`.
fn links(library: &Library, index: usize, waiting: &mut Vec<usize>) -> Links {
    let (file, mut links) = (&library.files[index], Links::default());
    for (number, spec) in file.specs.iter().enumerate() {
        for path in extended(spec) {
            let Ok(base) = library.find((index, number), &path) else { continue };
            let (names, (items, end)) =
                (library.full_path((index, number), &path), file.around(spec));
            let first = names[0].as_str();
            let is_module = |item: &Item| matches!(item, Item::Mod(m) if m.ident.unraw() == first);
            let is_local =
                ["crate", "self", "super"].contains(&first) || items.iter().any(is_module);
            if is_local || [0, index].contains(&base.0) {
                continue;
            }
            let name = crate_name(library, base.0);
            links.items.insert(match names.len() {
                1 => (end, format!("use ::{name}::{};", library.spec(base).path)),
                _ => (file.source.text.len(), format!("extern crate {name} as r#{first};")),
            });
            links.crates.insert(name);
            waiting.push(base.0);
        }
    }
    links
}

/// Only the standard specs that are used, since all of them would take long to build.
fn standard_crate(files: &[&File]) -> Result<Snapshot, Failure> {
    let (mut root, mut sources) = (String::new(), Companions::new());
    for File { source, .. } in files {
        let name = source.file_name.trim_end_matches(".rs");
        if !companions::find("".as_ref(), &source.text).is_empty() {
            return Err(Failure::bad_call(format!(
                "agc cannot build an extension of {name}, whose helpers are in other files\n\
                 write `extends({name})`, and give a copy of its source with `--base`"
            )));
        }
        root += &format!("#[path = \"{name}.rs\"] mod {name}_file; pub use {name}_file::{name};\n");
        sources.insert(PathBuf::from(&source.file_name), Some(source.text.clone().into_bytes()));
    }
    Ok(Snapshot::of_files("lib.rs".into(), root, sources))
}
