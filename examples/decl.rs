//! Follows a type down a list of names, and prints the symbols that come back up.

use attrgram_specs::decl;

fn main() -> Result<(), attrgram::Error> {
    let tree = decl::parse("real id1, id2, id3")?;
    let annotated = decl::annotate(&tree)?;
    println!("{}", annotated.view().only(["type", "in"]));

    for (name, declared) in &annotated.output().symbols {
        println!("{name}: {declared}");
    }
    Ok(())
}
