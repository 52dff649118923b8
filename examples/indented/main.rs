//! An indented language, parsed with chumsky and checked by a spec that has no parser of its own.

mod parser;
mod spec;

const PROGRAM: &str = "\
count = 0
while count < 10:
    if 5 < count:
        last = count
        break
    count = count + 1
print last
break
";

fn main() {
    println!("{PROGRAM}");
    match parser::parse(PROGRAM).and_then(|tree| spec::script::evaluate(&tree)) {
        Ok(output) => println!("fine; loops nest {} deep", output.depth),
        Err(error) => print!("{}", error.report("count.script", PROGRAM)),
    }
}
