//! Translates a program to three-address code, and indents the instructions under their labels.

use attrgram_specs::tac;

fn main() -> Result<(), attrgram::Error> {
    let program = include_str!("../specs/samples/tac/collatz.tac");
    let output = tac::run(program)?;
    println!("{program}");
    for line in output.code.lines() {
        let indent = if line.ends_with(':') { "" } else { "    " };
        println!("{indent}{line}");
    }
    println!("\n{} temporaries, {} labels", output.temps, output.labels);
    Ok(())
}
