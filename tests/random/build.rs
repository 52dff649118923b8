//! Writes the batches of random specs that `tests/agreement.rs` and `tests/mixed.rs` compile.

#[path = "src/spec.rs"]
mod spec;

/// The half of the library's `mixed` that draws and writes specs.
#[path = "src/mixed"]
mod mixed {
    mod equations;
    mod grammar;
    pub mod source;
    pub mod spec;
}

use std::{env, fs, path::Path};

use mixed::source::Layer;

/// The seeds of the mixed specs, unless `MIXED_SEED` and `MIXED_SPECS` ask for others.
const MIXED_BATCH: [u64; 5] = [3, 42, 46, 164, 220];

fn main() {
    write("batch.rs", &batch());
    write("mixed.rs", &mixed_batch());
    println!("cargo::rerun-if-changed=build.rs");
}

fn write(name: &str, source: &str) {
    let folder = env::var_os("OUT_DIR").expect("cargo gives a folder");
    fs::write(Path::new(&folder).join(name), source).expect("the folder can be written");
}

fn batch() -> String {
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
    format!("{modules}\nconst COMPILED: &[(u64, [Evaluator; 2])] = &[{entries}];")
}

fn mixed_batch() -> String {
    let mut modules = String::new();
    let mut entries = String::new();
    for seed in mixed_seeds() {
        let mut spec = mixed::spec::Spec::new(seed);
        let has_late_entries = [Layer::Whole, Layer::Widened]
            .into_iter()
            .all(|layer| is_accepted(&spec.source("spec", "", layer)));
        if !has_late_entries {
            spec.remove_late_entries();
        }

        // The other batch tests the parser as code, and tables compile faster.
        let extends = format!("extends(base{seed}), ");
        for (name, options, layer) in [
            ("plain", "", Layer::Whole),
            ("on_demand", "evaluator = on_demand, workspace, ", Layer::Whole),
            ("base", "extensible, ", Layer::Base),
            ("extension", &extends, Layer::Extension),
        ] {
            let options = format!("{options}emit = tables");
            modules += &spec.source(&format!("{name}{seed}"), &options, layer);
        }
        let outputs: Vec<_> = spec.outputs().into_iter().map(|id| spec.name(id)).collect();
        let outputs = outputs.join(" ");
        entries += &format!(
            "Compiled {{
                seed: {seed},
                has_late_entries: {has_late_entries},
                plain: outcome!(plain{seed}: {outputs}),
                on_demand: outcome!(on_demand{seed}: {outputs}),
                workspace: || Box::new(on_demand{seed}::Workspace::new()),
                extension: outcome!(extension{seed}: {outputs}),
            }},"
        );
    }
    format!("{modules}\nconst COMPILED: &[Compiled] = &[{entries}];")
}

fn mixed_seeds() -> Vec<u64> {
    match (setting("MIXED_SEED"), setting("MIXED_SPECS")) {
        (None, None) => MIXED_BATCH.to_vec(),
        (first, count) => (first.unwrap_or(0)..).take(count.unwrap_or(1) as usize).collect(),
    }
}

fn setting(name: &str) -> Option<u64> {
    println!("cargo::rerun-if-env-changed={name}");
    let value = env::var(name).ok()?;
    Some(value.parse().unwrap_or_else(|_| panic!("{name} is not a number")))
}

fn is_accepted(source: &str) -> bool {
    let file = syn::parse_file(source).expect("a spec is Rust");
    let spec = attrgram_compiler::find_specs(&file).remove(0);
    !attrgram_compiler::compile(spec.arguments, spec.module).has_errors()
}
