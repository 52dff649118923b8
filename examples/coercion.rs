//! Prints the type of every expression, and the assignment with its conversions.

use attrgram_specs::coercion;

fn main() -> Result<(), attrgram::Error> {
    let tree = coercion::parse("real ni, ba, po; int abc; ni = ba * po - 60 + ni / (abc + 50);")?;
    let annotated = coercion::annotate(&tree)?;
    for expression in annotated.nodes::<coercion::node::E>() {
        println!("{:8} {}", expression.r#type(), expression.text());
    }
    println!("\n{}", annotated.output().ast);
    Ok(())
}
