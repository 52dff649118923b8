//! Makes a crate of each file that has a base, so that the paths in `extends` resolve.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use attrgram_workbench::spec::{File, Library, extended};
use attrgram_workbench::{Failure, Host};
use syn::Item;
use syn::ext::IdentExt;

use super::companions::{self, Companions};
use super::snapshot::Snapshot;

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
    host: &dyn Host,
) -> Result<Snapshot, Failure> {
    let mut reached = BTreeMap::new();
    let mut waiting = vec![0];
    while let Some(index) = waiting.pop() {
        if let Entry::Vacant(entry) = reached.entry(index) {
            entry.insert(links(library, index, &mut waiting)?);
        }
    }
    let own = reached.remove(&0).unwrap_or_default();
    let text = program(Vec::from_iter(own.items));
    let mut root = Snapshot::new(&library.files[0].source, text, host)?;
    root.needs = own.crates;
    let mut standard = vec![];
    for (index, links) in reached {
        let file = &library.files[index];
        if file.source.is_standard {
            standard.push(file);
            continue;
        }
        let mut base = Snapshot::new(&file.source, insert(&file.source.text, links.items), host)?;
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
    let mut items = Vec::from_iter(items);
    let mut longer = format!("{text}\n");
    items.sort();
    for (at, item) in items.iter().rev() {
        // The file may end in a comment.
        longer.insert_str(at + usize::from(*at == text.len()), item);
    }
    longer
}

fn crate_name(library: &Library, index: usize) -> String {
    if library.files[index].source.is_standard {
        STANDARD.into()
    } else {
        format!("agc_base{index}")
    }
}

/// rustc builds every spec of a file, so each needs its bases. Their files are added to `waiting`.
fn links(library: &Library, index: usize, waiting: &mut Vec<usize>) -> Result<Links, Failure> {
    let file = &library.files[index];
    let mut links = Links::default();
    for (number, spec) in file.specs.iter().enumerate() {
        for path in extended(spec) {
            let Ok(base) = library.find((index, number), &path) else { continue };
            let names = library.full_path((index, number), &path);
            let (items, end) = file.around(spec);
            if [0, index].contains(&base.0) {
                continue;
            }
            let name = crate_name(library, base.0);
            let inside = &library.spec(base).path;
            let has = |items: &[Item], module: &String| {
                items.iter().any(|item| matches!(item, Item::Mod(m) if m.ident.unraw() == module))
            };
            let at_end = |item| (file.source.text.len(), item);
            links.items.insert(match &names[..] {
                [first, ..] if has(items, first) => continue,
                [first, second, ..] if first == "crate" && has(&file.syntax.items, second) => {
                    continue;
                }
                [first, rest @ ..] if first == "crate" => at_end(mount(rest, &name, inside)),
                [first, ..] if first == "super" && end == file.source.text.len() => {
                    return Err(Failure::bad_call(format!(
                        "agc builds {} as the root of a crate, where `{}` leads nowhere\n\
                         start that path with `crate::`",
                        file.source.file_name,
                        names.join("::")
                    )));
                }
                [first, ..] if first == "super" || first == "self" => continue,
                [_] => (end, format!("use ::{name}::{inside};")),
                _ => at_end(format!("extern crate {name} as r#{};", names[0])),
            });
            links.crates.insert(name);
            waiting.push(base.0);
        }
    }
    Ok(links)
}

/// Items that put the spec at `inside` of another crate at `path` of this one.
fn mount(path: &[String], other: &str, inside: &str) -> String {
    let outer = &path[..path.len().saturating_sub(inside.split("::").count())];
    let Some((file, above)) = outer.split_last() else {
        let first = inside.split("::").next().unwrap_or(inside);
        return format!("pub use ::{other}::{first};");
    };
    let nest = |inner, module| format!("pub mod r#{module} {{ {inner} }}");
    above.iter().rfold(format!("pub use ::{other} as r#{file};"), nest)
}

/// Only the standard specs that are used, since all of them would take long to build.
fn standard_crate(files: &[&File]) -> Result<Snapshot, Failure> {
    let mut root = String::new();
    let mut sources = Companions::new();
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
