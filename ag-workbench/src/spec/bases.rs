//! Finds and compiles the specs that a spec extends.

use std::collections::HashMap;

use attrgram_compiler::{Base, Compiled, Fault, Place, Spec, compile, compile_extension};
use syn::ext::IdentExt;
use syn::{Item, UseTree, parse_quote};

use super::file::File;
use crate::failure::Failure;
use crate::host::Host;
use crate::source::Source;

/// The most specs in a chain of bases.
const MAX_LEVELS: usize = 64;

/// The index of a file, and of a spec in it.
type Id = (usize, usize);

/// The files in which a base may be.
pub struct Library {
    /// The spec's own, and then the host's.
    pub files: Vec<File>,
}

/// The paths in a spec's `extends(...)`.
pub fn extended(spec: &Spec) -> Vec<syn::Path> {
    // Without the rules, only the options are read.
    compile(spec.arguments.clone(), parse_quote! { mod options; }).options.extends
}

impl Library {
    /// Reads the host's files as Rust, and reports their errors to it.
    pub fn new(own: &File, host: &dyn Host) -> Result<Library, Failure> {
        let source = Source { is_standard: false, ..own.source.clone() };
        let mut files = vec![File::new(source, own.syntax.clone())];
        for source in host.bases(&own.source) {
            files.push(File::parse(&source?, host)?);
        }
        Ok(Library { files })
    }

    /// Compiles a spec of the first file, and gives its bases. What is wrong with them is among its
    /// faults.
    pub fn compile(&self, spec: &Spec) -> (Compiled, Vec<Base>) {
        let index = self.files[0].specs.iter().position(|known| known.path == spec.path);
        self.compile_after(&mut vec![], (0, index.unwrap_or_default()), &mut HashMap::new())
    }

    /// `waiting` has the extensions that led here. `done` has no base for a spec with errors.
    fn compile_after(
        &self,
        waiting: &mut Vec<Id>,
        id: Id,
        done: &mut HashMap<Id, Option<Base>>,
    ) -> (Compiled, Vec<Base>) {
        let spec = self.spec(id);
        let mut bases = vec![];
        let mut faults = vec![];
        waiting.push(id);
        for path in extended(spec) {
            match self.base(waiting, id, &path, done) {
                Ok(base) => bases.push(base),
                Err(found) => faults.extend(found),
            }
        }
        waiting.pop();
        let mut compiled = compile_extension(spec.arguments.clone(), spec.module.clone(), &bases);
        if !faults.is_empty() {
            // These say why a base is lacking, and the compiler only that one is.
            compiled.faults = faults;
        }
        (compiled, bases)
    }

    fn base(
        &self,
        waiting: &mut Vec<Id>,
        from: Id,
        path: &syn::Path,
        done: &mut HashMap<Id, Option<Base>>,
    ) -> Result<Base, Vec<Fault>> {
        let id = self.find(from, path).map_err(|fault| vec![*fault])?;
        let spec = self.spec(id);
        let mut faults = vec![];
        let name = &spec.path;
        if let Some(start) = waiting.iter().position(|&earlier| earlier == id) {
            let cycle = waiting[start..].iter().map(|&id| self.spec(id).path.as_str());
            let cycle = Vec::from_iter(cycle.chain([name.as_str()])).join(" extends ");
            let message = format!("`{name}` is its own base: {cycle}");
            return Err(vec![fault(path, message, "move what they share into a base of its own")]);
        }
        if waiting.len() >= MAX_LEVELS {
            let message = format!("this chain of bases has more than {MAX_LEVELS} specs");
            return Err(vec![fault(path, message, "join some of them into one spec")]);
        }
        if !done.contains_key(&id) {
            let (compiled, _) = self.compile_after(waiting, id, done);
            if !compiled.options.extensible && !compiled.has_errors() {
                let message = format!("`{name}` is not extensible");
                let mut fault = fault(path, message, "add `extensible` to its `#[grammar(...)]`");
                fault.labels.push((spec.module.ident.span().into(), "it is defined here".into()));
                return Err(vec![fault]);
            }
            done.insert(id, compiled.base().filter(|_| !compiled.has_errors()));
            faults.extend(compiled.faults.into_iter().filter(|fault| fault.is_error));
        }
        done[&id].clone().ok_or_else(|| {
            faults.push(fault(path, format!("the base `{name}` has errors"), "mend those first"));
            faults
        })
    }

    /// The spec with these indices.
    pub fn spec(&self, (file, spec): Id) -> &Spec {
        &self.files[file].specs[spec]
    }

    /// The spec that a path in the `extends` of `from` stands for.
    pub fn find(&self, from: Id, path: &syn::Path) -> Result<Id, Box<Fault>> {
        let file = &self.files[from.0];
        let names = self.full_path(from, path);
        let mut local = Vec::from_iter(self.spec(from).path.split("::"));
        local.pop();
        for name in &names {
            match name.as_str() {
                "crate" => local.clear(),
                "super" => {
                    local.pop();
                }
                "self" => {}
                name => local.push(name),
            }
        }
        if let Some(index) = file.specs.iter().position(|spec| spec.path == local.join("::")) {
            return Ok((from.0, index));
        }

        let mut ranked = vec![];
        for (at, file) in self.files.iter().enumerate() {
            for (index, spec) in file.specs.iter().enumerate() {
                let pairs = spec.path.rsplit("::").zip(names.iter().rev());
                let shared = pairs.take_while(|(own, name)| own == name).count();
                let is_own = at == from.0;
                let is_named = at != from.0 && file.goes_by(&names[0]);
                // What is left of the path names another crate, unless it is this file's.
                let may_be =
                    is_named || shared == names.len() || !(file.source.is_standard || is_own);
                if shared > 0 && may_be && (at, index) != from {
                    ranked
                        .push(((is_named, shared, is_own, !file.source.is_standard), (at, index)));
                }
            }
        }
        let best = ranked.iter().map(|(rank, _)| *rank).max();
        ranked.retain(|(rank, _)| Some(*rank) == best);
        let written = names.join("::");
        Err(Box::new(match ranked[..] {
            [(_, only)] => return Ok(only),
            [] => {
                let help = "give the file that has it, with `--base FILE.rs`";
                fault(path, format!("cannot find the base `{written}`"), help)
            }
            _ => {
                let help = "start the path with the name of the base's file or crate folder";
                let mut fault = fault(path, format!("`{written}` fits several specs"), help);
                let place = |id| Place::from(self.spec(id).module.ident.span());
                fault.labels.extend(ranked.iter().map(|&(_, id)| (place(id), "this one".into())));
                fault
            }
        }))
    }

    /// The names in a path, after following a `use` beside the spec.
    pub fn full_path(&self, from: Id, path: &syn::Path) -> Vec<String> {
        let mut names = Vec::from_iter(path.segments.iter().map(|s| s.ident.unraw().to_string()));
        let (items, _) = self.files[from.0].around(self.spec(from));
        let import = items.iter().find_map(|item| match item {
            Item::Use(item) => imported(&item.tree, &names[0]),
            _ => None,
        });
        if let Some(import) = import {
            names.splice(..1, import);
        }
        names
    }
}

/// The path that a `use` gives this name to.
fn imported(tree: &UseTree, name: &str) -> Option<Vec<String>> {
    let one = |ident: &syn::Ident| vec![ident.unraw().to_string()];
    match tree {
        UseTree::Path(path) => Some([one(&path.ident), imported(&path.tree, name)?].concat()),
        UseTree::Name(leaf) => (leaf.ident.unraw() == name).then(|| one(&leaf.ident)),
        UseTree::Rename(leaf) => (leaf.rename.unraw() == name).then(|| one(&leaf.ident)),
        UseTree::Group(group) => group.items.iter().find_map(|tree| imported(tree, name)),
        UseTree::Glob(_) => None,
    }
}

fn fault(path: &syn::Path, message: String, help: &str) -> Fault {
    super::rust::fault(Place::of(path), &message, Some(help))
}
