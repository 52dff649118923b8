//! Generates the LALRPOP parser, once for each of its back ends.

fn main() {
    println!("cargo::rerun-if-changed=src/workloads/calc/calc.lalrpop");
    #[cfg(feature = "peers")]
    for (name, option) in [("tables", "#[table_driven]"), ("ascent", "#[recursive_ascent]")] {
        let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
        let grammar = include_str!("src/workloads/calc/calc.lalrpop");
        let path = folder.join(name).with_extension("lalrpop");
        std::fs::write(&path, grammar.replace("grammar;", &format!("{option} grammar;"))).unwrap();
        lalrpop::Configuration::new().force_build(true).process_file(path).unwrap();
    }
}
