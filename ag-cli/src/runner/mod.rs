//! Carries out a command on any spec: a standard one or a textbook's definition in this process,
//! and a Rust file in a program that cargo builds from it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};

use attrgram::__private::Language;
use attrgram_inspect::{Call, Command, Job, Status};
use attrgram_workbench::Failure;
use attrgram_workbench::spec::{Compilation, File, Library, accept, extended};
use attrgram_workbench::textbook::{self, Extras, Session};

use crate::files::{self, Files};
use crate::inputs::Inputs;

mod cache;
mod cargo;
mod companions;
mod dependencies;
mod entry;
mod freshness;
mod libraries;
mod linking;
mod settings;
mod snapshot;

pub use cache::Cache;
use entry::Main;
use snapshot::Snapshot;

/// A spec that is ready to run.
pub enum Runner {
    Standard(Language),
    /// With the texts for the root's inputs.
    Program(PathBuf, Vec<(String, String)>),
    Definition(Box<textbook::Program>, Extras),
}

impl Runner {
    /// Takes a SPEC argument. A file is checked and built, unless the cache has its program.
    pub fn new(spec: &str, host: &Files) -> Result<Runner, Failure> {
        Runner::with(spec, Extras::default(), false, host)
    }

    /// The same, with `--set` and `--output`. With `recover`, a file is built as
    /// a workspace.
    pub fn with(
        spec: &str,
        extras: Extras,
        recover: bool,
        host: &Files,
    ) -> Result<Runner, Failure> {
        if let Some(source) = files::definition(spec)? {
            let program = textbook::Program::load(source, host)?;
            return Ok(Runner::Definition(Box::new(program), extras));
        }
        if extras.output {
            return Err(Failure::bad_call("--output needs an `.sdd` file".to_owned()));
        }
        if let Some(standard) = attrgram_specs::find(spec) {
            let language = (standard.language)().with_settings(&extras.inputs);
            return language.map(Runner::Standard).map_err(Failure::bad_call);
        }
        let file = File::parse(&files::spec(spec)?, host)?;
        Ok(Runner::Program(build(&file, recover, Main::Commands, host)?, extras.inputs))
    }

    /// Reads the inputs, and executes the command on them.
    pub fn run(&self, command: &Command, inputs: &Inputs) -> Result<Status, Failure> {
        // Before reading, so that nobody types an input only to hear that the call was wrong.
        let checked = self.check(command)?;
        if checked != Status::Fine {
            return Ok(checked);
        }
        if inputs.are_files() && self.has_files()? {
            return self.execute_on_files(command, inputs.list()?.read());
        }
        let input = inputs.single().ok_or_else(|| {
            let message = "this spec reads one file, and not several or a folder\n\
                           a Rust spec with `#[grammar(files)]` makes one tree of many";
            Failure::bad_call(message.to_owned())
        })?;
        self.execute(command, &input.read_argument()?)
    }

    /// Whether the spec makes one tree of many files.
    pub fn has_files(&self) -> Result<bool, Failure> {
        match self {
            Runner::Standard(language) => Ok(language.schema.has_files),
            Runner::Program(program, _) => {
                Ok(call(program, &Call::HasFiles.encode())? == Status::Fine)
            }
            Runner::Definition(..) => Ok(false),
        }
    }

    fn execute_on_files(
        &self,
        command: &Command,
        files: Vec<attrgram_inspect::File>,
    ) -> Result<Status, Failure> {
        match self {
            Runner::Standard(language) => {
                let (out, err) = (&mut io::stdout(), &mut io::stderr());
                Ok(attrgram_inspect::execute_on_files(language, command, &files, out, err))
            }
            Runner::Program(program, settings) => {
                call(program, &Call::OnFiles((job(command, settings), files)).encode())
            }
            Runner::Definition(..) => {
                Err(Failure::bad_call("a definition reads one file".to_owned()))
            }
        }
    }

    /// Refuses a command that the spec could not meet, whatever the text.
    pub fn check(&self, command: &Command) -> Result<Status, Failure> {
        match self {
            Runner::Standard(language) => {
                command.check(language).map(|()| Status::Fine).map_err(Failure::bad_call)
            }
            Runner::Program(program, settings) => {
                call(program, &Call::Check(job(command, settings)).encode())
            }
            Runner::Definition(program, extras) => {
                Session::new(program, command, extras).map_err(Failure::bad_call)?;
                Ok(Status::Fine)
            }
        }
    }

    /// Writes the result to standard output, and the diagnostics to standard error.
    pub fn execute(&self, command: &Command, text: &str) -> Result<Status, Failure> {
        match self {
            Runner::Standard(language) => Ok(attrgram_inspect::execute(
                language,
                command,
                text,
                &mut io::stdout(),
                &mut io::stderr(),
            )),
            Runner::Program(program, settings) => {
                call(program, &(Call::OnText(job(command, settings)).encode() + text))
            }
            Runner::Definition(program, extras) => {
                let session = Session::new(program, command, extras).map_err(Failure::bad_call)?;
                Ok(session.execute(text, &mut io::stdout(), &mut io::stderr()))
            }
        }
    }
}

fn job(command: &Command, settings: &[(String, String)]) -> Job {
    Job { command: command.clone(), settings: settings.to_vec() }
}

/// The program that is the language server of a file's spec.
pub fn server(spec: &str, host: &Files) -> Result<PathBuf, Failure> {
    build(&File::parse(&files::spec(spec)?, host)?, true, Main::Server, host)
}

/// The program for a file's spec.
fn build(file: &File, recover: bool, main: Main, host: &Files) -> Result<PathBuf, Failure> {
    let source = &file.source;
    let spec = file.chosen()?;
    let option = if recover { entry::workspace_option(&spec) } else { None };
    let program = |mut added: Vec<_>| {
        added.extend(option.clone());
        entry::program(&source.text, &file.syntax, &spec.path, main, added)
    };
    let mut snapshot = match file.specs.iter().all(|spec| extended(spec).is_empty()) {
        true => Snapshot::new(source, program(vec![]), host)?,
        false => linking::link(&Library::new(file, host)?, program, host)?,
    };
    snapshot.release = host.release;
    snapshot.main = main;
    let cache = Cache::find()?;
    if let Some(program) = snapshot.cached(&cache) {
        return Ok(program);
    }
    // The ordinary program says why it cannot run, where a workspace might not compile.
    if option.is_some() && Compilation::new(file, &spec, host)?.needs_more_than_text() {
        return build(file, false, main, host);
    }
    accept(file, &spec, host)?;
    cargo::build(&cache, &snapshot).map_err(|mut failure| {
        if option.is_some() && failure.status == Status::BadInput {
            failure.message +=
                "\nto recover from errors, agc builds it with the option `workspace`";
        }
        failure
    })
}

/// The files that a SPEC argument stands for, and those that it would use if they existed.
pub fn files(spec: &str, host: &Files) -> Vec<PathBuf> {
    if attrgram_specs::find(spec).is_some() || files::classic(spec).is_some() {
        return Vec::new();
    }
    let bases = host.bases.iter().map(PathBuf::as_path);
    bases.chain([Path::new(files::split(spec).0)]).flat_map(with_companions).collect()
}

fn with_companions(path: &Path) -> Vec<PathBuf> {
    let folder = companions::parent(path);
    let text = files::source(path).map(|source| source.text);
    let companions = companions::find(folder, &text.unwrap_or_default());
    companions.keys().map(|name| folder.join(name)).chain([path.to_owned()]).collect()
}

fn call(program: &Path, wire: &str) -> Result<Status, Failure> {
    let failure = |error| Failure::bad_call(format!("cannot run {}: {error}", program.display()));
    let mut child =
        process::Command::new(program).stdin(Stdio::piped()).spawn().map_err(failure)?;
    // If it has stopped reading, its status says why.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(wire.as_bytes()));
    let ended = child.wait().map_err(failure)?;
    let statuses = [Status::Fine, Status::BadInput, Status::BadCall];
    statuses
        .into_iter()
        .find(|&status| ended.code() == Some(status as i32))
        .ok_or_else(|| Failure::bad_input(format!("the spec's own code crashed ({ended})")))
}
