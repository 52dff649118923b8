//! Runs a language that is joined from the crates in this folder.

use tiny_joined::joined;

const PROGRAM: &str = "\
let total = 0;
for n in [1, 2, 3] { total = total + n; }
print total;";

fn main() -> Result<(), attrgram::Error> {
    let output = joined::run(PROGRAM)?;
    println!("The program:\n{PROGRAM}\n\nDesugared:\n{}\n\nIt declares:", output.source);
    for (name, declared) in &output.declared {
        println!("{name}: {declared}");
    }

    let faulty = "for row in [[1], [2]] { print row + 1; }";
    if let Err(error) = joined::run(faulty) {
        println!("\nThe base checks types inside the loop:\n{faulty}\n{error}");
    }
    Ok(())
}
