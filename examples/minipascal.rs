//! Prints the symbol table of one Pascal program, and every error of another.

use attrgram_specs::minipascal;

fn main() -> Result<(), attrgram::Error> {
    let output = minipascal::run(include_str!("../specs/samples/minipascal/shapes.pas"))?;
    println!("{}\n", output.symbols);

    // `run` would stop at the first syntax error.
    let faulty = include_str!("../specs/samples/minipascal/bad_syntax.pas");
    let (tree, mut errors) = minipascal::parse_recovering(faulty);
    if let Some(Err(error)) = tree.as_ref().map(minipascal::evaluate) {
        errors.extend_from_slice(error.diagnostics());
    }
    errors.sort_by_key(|error| error.span);
    for error in errors {
        println!("bad_syntax.pas:{error}");
    }
    Ok(())
}
