//! Interprets a language with loops and calls, by a `match` on its typed tree.
//!
//! `cargo run --example interpreter [FILE]`

mod machine;
mod spec;

use std::process::ExitCode;

fn main() -> ExitCode {
    let path = std::env::args().nth(1);
    let name = path.as_deref().unwrap_or("sample.tiny");
    let sample = || Ok(include_str!("sample.tiny").to_string());
    let text = match path.as_ref().map_or_else(sample, std::fs::read_to_string) {
        Ok(text) => text,
        Err(error) => {
            eprintln!("cannot read {name}: {error}");
            return ExitCode::FAILURE;
        }
    };
    match machine::run(&text, &mut |number| println!("{number}")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprint!("{}", error.report(name, &text));
            ExitCode::FAILURE
        }
    }
}
