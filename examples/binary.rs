//! Shows what each bit of a binary numeral is worth.

use attrgram_specs::binary;

fn main() -> Result<(), attrgram::Error> {
    let tree = binary::parse("1101.01")?;
    let annotated = binary::annotate(&tree)?;
    for bit in annotated.nodes::<binary::node::B>() {
        println!("{} at scale {:2} is {}", bit.text(), bit.scale(), bit.val());
    }
    println!("{} is {}", tree.text(), annotated.output().val);
    Ok(())
}
