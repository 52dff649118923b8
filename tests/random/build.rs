//! Writes the batch of random specs that `tests/agreement.rs` compiles.

#[path = "src/spec.rs"]
mod spec;

use std::{env, fs, path::Path};

fn main() {
    let (mut modules, mut entries) = (String::new(), String::new());
    for (turn, seed) in spec::BATCH.into_iter().enumerate() {
        let spec = spec::Spec::new(seed);
        // Each spec gets both forms of parser, and each evaluator meets both.
        let [one, other] = if turn % 2 == 0 { ["code", "tables"] } else { ["tables", "code"] };
        modules += &spec.source(&format!("plain{seed}"), &format!("emit = {one}"));
        let options = format!("evaluator = on_demand, emit = {other}");
        modules += &spec.source(&format!("on_demand{seed}"), &options);
        entries += &format!("({seed}, [outcome!(plain{seed}), outcome!(on_demand{seed})]),");
    }
    let source = format!("{modules}\nconst COMPILED: &[(u64, [Evaluator; 2])] = &[{entries}];");
    let folder = env::var_os("OUT_DIR").expect("cargo gives a folder");
    fs::write(Path::new(&folder).join("batch.rs"), source).expect("the folder can be written");
    println!("cargo::rerun-if-changed=src/spec.rs");
}
