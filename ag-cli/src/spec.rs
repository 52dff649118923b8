//! The source of a spec: finding it, compiling it without rustc, and showing its faults.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::Path;

use attrgram::__private::{Label, Report};
use attrgram::{Severity, Span};
use attrgram_compiler::{Base, Compiled, Fault, Place, Spec, compile, find_specs};
use attrgram_specs::STANDARD;

use crate::bases::{Library, extended};
use crate::failure::Failure;
use crate::input::Input;
use crate::rust;
use crate::terminal::{printable, wants_colour};

/// The most faults that are drawn.
const MAX_SHOWN: usize = 100;

/// The file that holds a spec.
#[derive(Clone)]
pub struct Source {
    /// What messages call it.
    pub file_name: String,
    /// As rustc sees it: with no byte order mark, and with LF for CRLF.
    pub text: String,
    /// The module that was asked for.
    module: Option<String>,
    /// The files in which its bases were sought, each with the span of one of its tokens.
    others: RefCell<Vec<(proc_macro2::Span, Source)>>,
}

impl Source {
    /// Reads a standard spec, `FILE.rs` or `FILE.rs:MODULE`.
    pub fn find(argument: &str) -> Result<Source, Failure> {
        if let Some(spec) = attrgram_specs::find(argument) {
            return Ok(Source::new(format!("{}.rs", spec.name), spec.source, None));
        }
        let (path, module) = Source::split(argument);
        if !path.contains(['.', '/', '\\']) && !Path::new(path).is_file() {
            let names = Vec::from_iter(STANDARD.iter().map(|spec| spec.name)).join(", ");
            return Err(Failure::bad_call(format!(
                "{argument:?} is neither a standard spec nor a `.rs` file\n\
                 the standard specs are: {names}"
            )));
        }
        Source::read(Path::new(path), module)
    }

    /// Reads a file, whatever its name.
    pub fn read(path: &Path, module: Option<String>) -> Result<Source, Failure> {
        let input = Input::file(path.into());
        Ok(Source::new(input.name(), &input.read()?, module))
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

    fn new(file_name: String, text: &str, module: Option<String>) -> Source {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n");
        Source { file_name, text, module, others: RefCell::default() }
    }

    /// Runs the compiler. Errors in the file's Rust syntax are reported here; the spec's own faults
    /// are left in the result.
    pub fn compile(&self) -> Result<Compiled, Failure> {
        let (file, spec) = self.parse()?;
        Ok(self.compile_with_bases(&file, &spec)?.0)
    }

    fn compile_with_bases(
        &self,
        file: &syn::File,
        spec: &Spec,
    ) -> Result<(Compiled, Vec<Base>), Failure> {
        if extended(spec).is_empty() {
            return Ok((compile(spec.arguments.clone(), spec.module.clone()), vec![]));
        }
        let library = Library::new(self, file)?;
        let compiled = library.compile(spec);
        let others = library.files.into_iter().skip(1);
        let others =
            others.filter_map(|file| Some((file.specs.first()?.module.ident.span(), file.source)));
        self.others.borrow_mut().extend(others);
        Ok(compiled)
    }

    /// The file's syntax and the chosen spec. Errors in the syntax are reported here.
    pub fn parse(&self) -> Result<(syn::File, Spec), Failure> {
        let file = self.syntax()?;
        let spec = self.choose(find_specs(&file))?;
        Ok((file, spec))
    }

    /// The file's syntax. Errors in it are reported here.
    pub fn syntax(&self) -> Result<syn::File, Failure> {
        rust::parse(&self.text).map_err(|faults| {
            self.report(&faults);
            Failure::bad_input(format!("cannot read {} as Rust", printable(&self.file_name)))
        })
    }

    /// Reports the faults of one of this file's specs, and fails if there is an error among them.
    /// Gives the spec's bases.
    pub fn accept(&self, file: &syn::File, spec: &Spec) -> Result<Vec<Base>, Failure> {
        let (compiled, bases) = self.compile_with_bases(file, spec)?;
        self.report(&compiled.faults);
        if compiled.has_errors() {
            return Err(Failure::bad_input(format!("{} has errors", printable(&self.file_name))));
        }
        Ok(bases)
    }

    /// Like [`Source::compile`], but gives back the errors in the file's Rust syntax.
    pub fn compile_quietly(&self) -> Result<Result<Compiled, Vec<Fault>>, Failure> {
        match rust::parse(&self.text) {
            Ok(file) => {
                let spec = self.choose(find_specs(&file))?;
                Ok(Ok(self.compile_with_bases(&file, &spec)?.0))
            }
            Err(faults) => Ok(Err(faults)),
        }
    }

    fn choose(&self, mut specs: Vec<Spec>) -> Result<Spec, Failure> {
        let file = printable(&self.file_name);
        let Some(first) = specs.first().map(|spec| spec.path.clone()) else {
            return Err(Failure::bad_input(format!(
                "{file} has no spec\na spec is a module: `#[grammar] mod name {{ rules! {{ ... }} }}`"
            )));
        };
        let names = Vec::from_iter(specs.iter().map(|spec| spec.path.as_str())).join(", ");
        if let Some(name) = &self.module {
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

    /// Draws the faults on standard error.
    pub fn report(&self, faults: &[Fault]) {
        let colour = wants_colour(&io::stderr());
        let mut shown: Vec<(usize, &Fault)> = faults.iter().enumerate().collect();
        // Warnings must not crowd out an error.
        shown.sort_by_key(|(_, fault)| !fault.is_error);
        shown.truncate(MAX_SHOWN);
        shown.sort_by_key(|&(index, _)| index);
        let mut text: String = shown.iter().map(|(_, fault)| self.draw(fault, colour)).collect();
        if faults.len() > MAX_SHOWN {
            text += &format!("and {} more\n", faults.len() - MAX_SHOWN);
        }
        // If this fails there is nowhere left to say so.
        let _ = io::stderr().write_all(text.as_bytes());
    }

    fn draw(&self, fault: &Fault, colour: bool) -> String {
        let others = self.others.borrow();
        let label = |place: Place, message| {
            // Spans join only within one file.
            let other = others.iter().find(|(token, _)| token.join(place.first).is_some());
            let source = other.map_or(self, |(_, source)| source);
            let span = Span::new(place.first.byte_range().start, place.last.byte_range().end);
            Label { file: &source.file_name, text: &source.text, span, message }
        };
        let primary = label(fault.place, "");
        let mut labels = Vec::from_iter(fault.labels.iter().map(|(at, text)| label(*at, text)));
        // A label at the fault's own place says more than a second pointer would.
        match labels
            .iter()
            .position(|label| (label.file, label.span) == (primary.file, primary.span))
        {
            Some(index) => labels[..=index].rotate_right(1),
            None => labels.insert(0, primary),
        }
        let report = Report {
            severity: if fault.is_error { Severity::Error } else { Severity::Warning },
            message: &fault.message,
            labels,
            notes: fault.notes.iter().map(String::as_str).collect(),
            help: fault.help.as_deref(),
        };
        report.render(colour)
    }
}
