//! Sets a parse tree beside the abstract syntax tree made from it.

use attrgram_specs::ast;

fn main() -> Result<(), attrgram::Error> {
    let tree = ast::parse("(A + B) * C")?;
    println!("The parse tree has {} nodes:\n{tree}", tree.size());

    let node = ast::evaluate(&tree)?.node;
    println!("The abstract syntax tree has {}:\n{node:#}", node.size());
    Ok(())
}
