//! `agc expand`: the code that `#[grammar]` puts in the place of a module.

use attrgram_inspect::Status;
use quote::ToTokens;

use crate::failure::Failure;
use crate::spec::Source;
use crate::terminal::print;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name from `agc list`, FILE.rs, or FILE.rs:MODULE if the file has several specs
    spec: String,
}

pub fn run(Arguments { spec }: Arguments) -> Result<Status, Failure> {
    let source = Source::find(&spec)?;
    let (file, spec) = source.parse()?;
    let bases = source.accept(&file, &spec)?;
    let code = attrgram_compiler::expand_extension(
        spec.arguments,
        spec.module.into_token_stream(),
        &bases,
    );
    let file = syn::parse2(code)
        .map_err(|error| Failure::bad_input(format!("the generated code is not Rust: {error}")))?;
    Ok(print(prettyplease::unparse(&file).as_bytes()))
}
