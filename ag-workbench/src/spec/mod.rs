//! Compiles a spec from the text of its file, without rustc.

mod bases;
mod file;
mod rust;
mod textbook;

pub use attrgram_compiler::Spec;
use attrgram_compiler::{Base, Compiled, ParserKind};
use attrgram_engine::__private::printable;

use crate::failure::Failure;
use crate::host::Host;
use crate::message::{Message, SourceMap};
use crate::source::Source;
pub use bases::{Library, extended};
pub use file::File;
pub use rust::STACK_BYTES;

/// A spec after the compiler's passes.
pub struct Compilation {
    /// What they found, with the faults.
    pub compiled: Compiled,
    /// The specs that it extends.
    pub bases: Vec<Base>,
    /// The files that the faults point into.
    pub sources: SourceMap,
}

impl Compilation {
    /// Errors in the file's Rust syntax are reported. The spec's own faults are left in the result.
    pub fn of_source(source: &Source, host: &dyn Host) -> Result<Compilation, Failure> {
        let file = File::parse(source, host)?;
        Compilation::new(&file, &file.chosen()?, host)
    }

    /// Compiles one of a file's specs, after its bases.
    pub fn new(file: &File, spec: &Spec, host: &dyn Host) -> Result<Compilation, Failure> {
        let mut sources = SourceMap::new(&file.source);
        if extended(spec).is_empty() {
            let compiled = attrgram_compiler::compile(spec.arguments.clone(), spec.module.clone());
            return Ok(Compilation { compiled, bases: Vec::new(), sources });
        }
        let library = Library::new(file, host)?;
        let (compiled, bases) = library.compile(spec);
        for other in library.files.into_iter().skip(1) {
            if let Some(first) = other.specs.first() {
                sources.add(first.module.ident.span(), other.source);
            }
        }
        Ok(Compilation { compiled, bases, sources })
    }

    /// Whether the spec has no parser, so that only Rust can evaluate it.
    pub fn needs_more_than_text(&self) -> bool {
        let grammar = self.compiled.grammar.as_ref();
        grammar.is_some_and(|own| own.parser == ParserKind::None)
    }

    /// Hands the faults to the host.
    pub fn report(&self, host: &dyn Host) {
        host.report(Message::Spec(&self.compiled.faults, &self.sources));
    }
}

/// Reports the faults of one of a file's specs, and fails if there is an error among them. Gives
/// the spec's bases.
pub fn accept(file: &File, spec: &Spec, host: &dyn Host) -> Result<Vec<Base>, Failure> {
    let compilation = Compilation::new(file, spec, host)?;
    compilation.report(host);
    if compilation.compiled.has_errors() {
        let name = printable(&file.source.file_name);
        return Err(Failure::bad_input(format!("{name} has errors")));
    }
    Ok(compilation.bases)
}
