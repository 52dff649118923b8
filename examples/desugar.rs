//! Prints a program without its `for` and `+=`.

use attrgram_specs::desugar;

fn main() -> Result<(), attrgram::Error> {
    let program = include_str!("../specs/samples/desugar/table.sugar");
    println!("{program}\n{}", desugar::run(program)?.code);
    Ok(())
}
