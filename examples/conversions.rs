//! Prints the conversions of the expressions in a Java program, then the errors of another.

use attrgram_specs::conversions::{self, node};

fn main() -> Result<(), attrgram::Error> {
    let tree = conversions::parse(include_str!("../specs/samples/conversions/widening.java"))?;
    let annotated = conversions::annotate(&tree)?;
    for expression in annotated.nodes::<node::E>() {
        println!("{:12} {:7} {}", expression.text(), expression.r#type(), expression.conversion());
    }
    println!("\n{}\n", annotated.output().assignments);

    let bad = include_str!("../specs/samples/conversions/bad_narrowing.java");
    if let Err(error) = conversions::run(bad) {
        print!("{}", error.report("bad_narrowing.java", bad));
    }
    Ok(())
}
