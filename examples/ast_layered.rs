//! Shows that layers in the grammar enlarge the parse tree, and not the abstract one.

use attrgram_specs::ast_layered;

fn main() -> Result<(), attrgram::Error> {
    let tree = ast_layered::parse("(A + B) * C")?;
    println!("The parse tree has {} nodes:\n{tree}", tree.size());

    let node = ast_layered::evaluate(&tree)?.node;
    println!("The abstract syntax tree has {}:\n{node:#}", node.size());
    Ok(())
}
