//! Carries out a command on any spec.

use std::io;

use attrgram::__private::Language;
use attrgram::__private::tool::{self, Command, Status};

use crate::failure::Failure;
use crate::input::Input;

/// A spec that is ready to run.
pub struct Runner(Language);

impl Runner {
    /// Takes a SPEC argument.
    pub fn new(spec: &str) -> Result<Runner, Failure> {
        let found = attrgram_specs::find(spec);
        let unknown = || Failure::bad_call(format!("there is no standard spec {spec:?}"));
        Ok(Runner((found.ok_or_else(unknown)?.language)()))
    }

    /// Reads the input, and executes the command on it.
    pub fn run(&self, command: &Command, input: &Input) -> Result<Status, Failure> {
        command.check(self.0.schema).map_err(Failure::bad_call)?;
        self.execute(command, &input.read()?)
    }

    /// Writes the result to standard output, and the diagnostics to standard error.
    pub fn execute(&self, command: &Command, text: &str) -> Result<Status, Failure> {
        Ok(tool::execute(&self.0, command, text, &mut io::stdout(), &mut io::stderr()))
    }
}
