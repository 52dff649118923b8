//! Prints the abstract syntax tree of a loop, on one line and drawn.

use attrgram_specs::while_ast;

fn main() -> Result<(), attrgram::Error> {
    let node = while_ast::run("while (leftVar < rightVar) { int a; }")?.node;
    println!("{node}\n\n{node:#}");
    Ok(())
}
