//! Turns arguments into specs and grammars, and is the workbench's host.

use std::io;
use std::path::{self, Path, PathBuf};

use attrgram_specs::STANDARD;
use attrgram_workbench::{Failure, Grammar, Host, Message, Source, read};

use crate::input::Input;
use crate::terminal::{wants_colour, write_error};

/// Finds bases in files, and draws faults on standard error.
pub struct Files {
    /// The files of `--base`.
    pub bases: Vec<PathBuf>,
}

impl Host for Files {
    /// Each file of `--base` once, and then the standard specs.
    fn bases(&self, own: &Source) -> Vec<Result<Source, Failure>> {
        let mut sources = Vec::new();
        let mut seen = Vec::from_iter(Path::new(&own.file_name).canonicalize());
        for path in &self.bases {
            let real = path.canonicalize().unwrap_or_else(|_| path.clone());
            if !seen.contains(&real) {
                seen.push(real);
                sources.push(source(path));
            }
        }
        sources.extend(STANDARD.iter().map(|spec| Ok(standard(spec))));
        sources
    }

    fn report(&self, message: Message) {
        write_error(&message.render(wants_colour(&io::stderr())));
    }
}

impl Files {
    /// Reads a standard spec, a `.rs` file or plain BNF, and reports its faults.
    pub fn grammar(&self, argument: &str) -> Result<Grammar, Failure> {
        let is_file = argument == "-" || Path::new(argument).is_file();
        let is_spec = argument.ends_with(".rs")
            || argument.contains(".rs:")
            || attrgram_specs::find(argument).is_some()
            || !(is_file || argument.contains(['.', '/', '\\']));
        if is_spec {
            read::spec(&spec(argument)?, self)
        } else {
            read::bnf(&Input::file(argument.into()).named_text()?, self)
        }
    }
}

/// Reads a standard spec, `FILE.rs` or `FILE.rs:MODULE`.
pub fn spec(argument: &str) -> Result<Source, Failure> {
    if let Some(spec) = attrgram_specs::find(argument) {
        return Ok(standard(spec));
    }
    let (path, module) = split(argument);
    if !path.contains(['.', '/', '\\']) && !Path::new(path).is_file() {
        let names = Vec::from_iter(STANDARD.iter().map(|spec| spec.name)).join(", ");
        return Err(Failure::bad_call(format!(
            "{argument:?} is neither a standard spec nor a `.rs` file\n\
                 the standard specs are: {names}"
        )));
    }
    Ok(Source { module, ..source(Path::new(path))? })
}

/// Reads a Rust file, whatever its name.
pub fn source(path: &Path) -> Result<Source, Failure> {
    let input = Input::file(path.into());
    let mut source = Source::new(input.name(), &input.read()?);
    source.path = path::absolute(&source.file_name).unwrap_or_default();
    Ok(source)
}

fn standard(spec: &attrgram_specs::Spec) -> Source {
    Source { is_standard: true, ..Source::new(format!("{}.rs", spec.name), spec.source) }
}

/// The file and the module of `FILE.rs:MODULE`.
pub fn split(argument: &str) -> (&str, Option<String>) {
    match argument.rfind(".rs:") {
        Some(at) if !Path::new(argument).exists() => {
            (&argument[..at + 3], Some(argument[at + 4..].to_owned()))
        }
        _ => (argument, None),
    }
}
