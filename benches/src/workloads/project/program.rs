//! A program of many files for `classes`, with no errors and no warnings.

use fastrand::Rng;

pub const CLASSES_IN_A_FILE: usize = 10;
/// Each class names so many classes of other files.
pub const REFERENCES_IN_A_CLASS: usize = 9;
const FIELDS: usize = 4;
const SEED: u64 = 2100;

/// The name and the text of each of at least two files. A file has 100 lines.
pub fn files(count: usize) -> Vec<(String, String)> {
    let mut rng = Rng::with_seed(SEED);
    let file = |file| {
        let classes = (0..CLASSES_IN_A_FILE).map(|index| class(&mut rng, count, file, index));
        (format!("file{file:04}.cls"), classes.collect())
    };
    (0..count).map(file).collect()
}

/// Ten lines. The first class of a file extends nothing, and the others the first of another file.
fn class(rng: &mut Rng, files: usize, file: usize, index: usize) -> String {
    let other_file = |rng: &mut Rng| (file + rng.usize(1..files)) % files;
    let types: [String; FIELDS] =
        std::array::from_fn(|_| format!("C{}_{}", other_file(rng), rng.usize(..CLASSES_IN_A_FILE)));
    let (parent, last) = match index {
        0 => (String::new(), format!("  f0 = new {}; ", types[0])),
        _ => (format!(" extends C{}_0", other_file(rng)), String::new()),
    };
    let mut text = format!("class C{file}_{index}{parent} {{\n");
    for (field, ty) in types.iter().enumerate() {
        text += &format!("  {ty} f{field};\n  f{field} = new {ty};\n");
    }
    text + &last + "}\n"
}
