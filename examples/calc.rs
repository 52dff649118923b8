//! Computes a value, prints the annotated tree, and reports an error at its place.

use attrgram_specs::calc;

fn main() -> Result<(), attrgram::Error> {
    let text = "23 * 5 + 4$";
    println!("{text} is {}\n", calc::run(text)?.val);

    let tree = calc::parse(text)?;
    println!("{}", calc::annotate(&tree)?);

    let faulty = "1 + 6 / (2 - 2)";
    if let Err(error) = calc::run(faulty) {
        print!("{}", error.report("faulty.calc", faulty));
    }
    Ok(())
}
