//! `expand`: the code that `#[grammar]` puts in the place of a module.

use std::io::Write;

use quote::ToTokens;

use crate::failure::{Failure, Outcome};
use crate::host::Host;
use crate::source::Source;
use crate::spec::{File, accept};

/// Reports the spec's faults, and writes its code unless one of them is an error.
pub fn run(source: &Source, out: &mut dyn Write, host: &dyn Host) -> Result<Outcome, Failure> {
    let file = File::parse(source, host)?;
    let spec = file.chosen()?;
    let bases = accept(&file, &spec, host)?;
    let code = attrgram_compiler::expand_extension(
        spec.arguments,
        spec.module.into_token_stream(),
        &bases,
    );
    let file = syn::parse2(code)
        .map_err(|error| Failure::bad_input(format!("the generated code is not Rust: {error}")))?;
    Ok(Outcome::fine(out.write_all(prettyplease::unparse(&file).as_bytes())))
}
