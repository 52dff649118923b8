//! Turns arguments into specs and grammars, and is the workbench's host.

use std::io;
use std::path::{self, Path, PathBuf};

use attrgram_specs::{Classic, STANDARD, TEXTBOOK};
use attrgram_workbench::{Failure, Grammar, Host, Message, Source, Syntax, Text, read, textbook};

use crate::input::Input;
use crate::terminal::{wants_colour, write_error};

/// Finds bases in files, and draws faults on standard error.
#[derive(Clone)]
pub struct Files {
    /// The files of `--base`.
    pub bases: Vec<PathBuf>,
    /// Whether specs are built with optimisation.
    pub release: bool,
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
    /// Reads a standard spec, a `.rs` file or a file of BNF, yacc or EBNF, and reports its faults.
    pub fn grammar(&self, argument: &str, syntax: Option<Syntax>) -> Result<Grammar, Failure> {
        if syntax.is_none()
            && let Some(source) = definition(argument)?
        {
            return textbook::grammar(&source, self);
        }
        let is_file = argument == "-" || Path::new(argument).is_file();
        let is_spec = argument.ends_with(".rs")
            || argument.contains(".rs:")
            || attrgram_specs::find(argument).is_some()
            || !(is_file || argument.contains(['.', '/', '\\']));
        if is_spec && syntax.is_none() {
            return read::spec(&spec(argument)?, self);
        }
        let input = Input::file(argument.into());
        let text = match syntax.unwrap_or(Syntax::of_name(argument)) {
            Syntax::Yacc => input.read_or_latin1()?,
            Syntax::Bnf | Syntax::Ebnf => input.read()?,
        };
        read::grammar(&Text { name: input.name(), text }, syntax, self)
    }
}

/// The classic definition of this name, unless a file has that name.
pub fn classic(argument: &str) -> Option<&'static Classic> {
    attrgram_specs::find_classic(argument).filter(|_| !Path::new(argument).is_file())
}

/// Reads a classic definition or an `.sdd` file, if the argument names one.
pub fn definition(argument: &str) -> Result<Option<Text>, Failure> {
    if let Some(classic) = classic(argument) {
        return Ok(Some(Text { name: format!("{argument}.sdd"), text: classic.source.into() }));
    }
    let extension = Path::new(argument).extension().unwrap_or_default();
    let file = extension.eq_ignore_ascii_case("sdd").then(|| Input::file(argument.into()));
    file.map(|file| file.named_text()).transpose()
}

/// Reads a standard spec, `FILE.rs` or `FILE.rs:MODULE`.
pub fn spec(argument: &str) -> Result<Source, Failure> {
    if let Some(spec) = attrgram_specs::find(argument) {
        return Ok(standard(spec));
    }
    if definition(argument)?.is_some() {
        return Err(Failure::bad_call(format!(
            "{argument:?} is interpreted, and has no Rust code\n\
             `agc new --from` makes a `#[grammar]` spec of it"
        )));
    }
    let (path, module) = split(argument);
    if !path.contains(['.', '/', '\\']) && !Path::new(path).is_file() {
        let names = Vec::from_iter(STANDARD.iter().map(|spec| spec.name)).join(", ");
        let classics = Vec::from_iter(TEXTBOOK.iter().map(|classic| classic.name)).join(", ");
        return Err(Failure::bad_call(format!(
            "{argument:?} is neither a standard spec nor a `.rs` or `.sdd` file\n\
             the standard specs are: {names}\n\
             the textbook's definitions are: {classics}"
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
