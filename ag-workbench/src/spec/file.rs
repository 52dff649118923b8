//! A Rust file, and the specs in it.

use attrgram_compiler::{Fault, Spec, find_specs};
use attrgram_engine::__private::printable;
use syn::Item;
use syn::ext::IdentExt;

use super::rust;
use crate::failure::Failure;
use crate::host::Host;
use crate::message::{Message, SourceMap};
use crate::source::Source;

const STANDARD_CRATE: &str = "attrgram_specs";

/// A file that has been read as Rust.
pub struct File {
    /// Its name and text.
    pub source: Source,
    /// Its items.
    pub syntax: syn::File,
    /// The `#[grammar]` modules among them.
    pub specs: Vec<Spec>,
}

impl File {
    /// Errors in the file's Rust syntax are reported to the host.
    pub fn parse(source: &Source, host: &dyn Host) -> Result<File, Failure> {
        File::parse_quietly(source).map_err(|faults| {
            host.report(Message::Spec(&faults, &SourceMap::new(source)));
            Failure::bad_input(format!("cannot read {} as Rust", printable(&source.file_name)))
        })
    }

    /// Like [`File::parse`], but gives the errors back.
    pub fn parse_quietly(source: &Source) -> Result<File, Vec<Fault>> {
        Ok(File::new(source.clone(), rust::parse(&source.text)?))
    }

    pub(super) fn new(source: Source, syntax: syn::File) -> File {
        let specs = find_specs(&syntax);
        File { source, syntax, specs }
    }

    /// The spec that was asked for, or else the only one.
    pub fn chosen(&self) -> Result<Spec, Failure> {
        let mut specs = find_specs(&self.syntax);
        let file = printable(&self.source.file_name);
        let Some(first) = specs.first().map(|spec| spec.path.clone()) else {
            return Err(Failure::bad_input(format!(
                "{file} has no spec\na spec is a module: `#[grammar] mod name {{ rules! {{ ... }} }}`"
            )));
        };
        let names = Vec::from_iter(specs.iter().map(|spec| spec.path.as_str())).join(", ");
        if let Some(name) = &self.source.module {
            // An inner module goes by its last name too, unless that is another's whole path.
            let is_path = specs.iter().any(|spec| spec.path == *name);
            let ending = format!("::{name}");
            specs.retain(|s| if is_path { s.path == *name } else { s.path.ends_with(&ending) });
            if specs.is_empty() {
                let message = format!("{file} has no spec {name:?}\nits specs are: {names}");
                return Err(Failure::bad_call(message));
            }
        }
        <[Spec; 1]>::try_from(specs).map(|[only]| only).map_err(|_| {
            Failure::bad_call(format!(
                "{file} has several specs: {names}\nchoose one, as in {file}:{first}"
            ))
        })
    }

    /// The items beside a spec, and the offset at which they end.
    pub fn around(&self, spec: &Spec) -> (&[Item], usize) {
        let mut found = (&self.syntax.items[..], self.source.text.len());
        for name in spec.path.rsplit_once("::").into_iter().flat_map(|(outer, _)| outer.split("::"))
        {
            let inner = found.0.iter().find_map(|item| match item {
                Item::Mod(module) if module.ident.unraw() == name => module.content.as_ref(),
                _ => None,
            });
            if let Some((brace, items)) = inner {
                found = (items, brace.span.close().byte_range().start);
            }
        }
        found
    }

    /// Whether a crate's name ends in that of this file, or of the folder that has `src/lib.rs`.
    pub(super) fn goes_by(&self, name: &str) -> bool {
        if self.source.is_standard {
            return name == STANDARD_CRATE;
        }
        let mut stems = self.source.path.ancestors().filter_map(|path| path.file_stem()?.to_str());
        let own = stems.find(|stem| !["lib", "main", "mod", "src"].contains(stem));
        own.is_some_and(|own| format!("_{name}").ends_with(&format!("_{}", own.replace('-', "_"))))
    }
}
