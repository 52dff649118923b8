//! Binds the names in a program, and follows each reference to its declaration.

use attrgram_specs::classes::{self, node};

fn main() -> Result<(), attrgram::Error> {
    let program = include_str!("../specs/samples/classes/shapes.classes");
    let annotated = classes::annotate(&classes::parse(program)?)?;
    println!("{program}");
    for decl in annotated.nodes::<node::Decl>() {
        let uses: Vec<_> = decl.uses().iter().map(|&name| annotated.get(name).text()).collect();
        println!("{:8} is used as {uses:?}", decl.name());
    }
    Ok(())
}
