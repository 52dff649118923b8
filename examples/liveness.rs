//! Finds the variables that a program needs at its start, and the stores that it does not need.

use attrgram_specs::liveness;

fn main() -> Result<(), attrgram::Error> {
    let program = include_str!("../specs/samples/liveness/sum.live");
    let output = liveness::run(program)?;
    println!("{program}\nlive at the start: {:?}", output.live);
    for warning in output.warnings() {
        println!("line {}: {}", warning.line, warning.message);
    }
    Ok(())
}
