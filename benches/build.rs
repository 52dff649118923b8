//! Generates the variants of two specs, and the LALRPOP parser once for each of its back ends.

#[path = "build/classes.rs"]
mod classes;

use std::path::{Path, PathBuf};
use std::{env, fs};

/// Patterns for long brackets without any `=`. A line comment must then leave `--[[` alone.
const BY_REGEX: &[(&str, &str)] = &[
    (r#"r"--\[=*\[" then long_bracket"#, r#"r"--\[\[(\]?[^\]])*\]\]""#),
    (r#"r"\[=*\[" then long_bracket"#, r#"r"\[\[(\]?[^\]])*\]\]""#),
    (r#"r"--[^\r\n]*""#, r#"r"--\[?([^\[\r\n][^\r\n]*)?""#),
];
/// Only `#!` starts a preamble, which needs no help from the parser.
const WITHOUT_SOFT: &[(&str, &str)] = &[("soft preamble;", ""), (r"#[^\n]*", r"#![^\n]*")];

fn main() {
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    write_lua(&folder.join("lua_by_regex.rs"), BY_REGEX);
    write_lua(&folder.join("lua_without_soft.rs"), WITHOUT_SOFT);
    write_lua(&folder.join("lua_without_soft_by_regex.rs"), &[WITHOUT_SOFT, BY_REGEX].concat());
    fs::write(folder.join("classes_in_files.rs"), classes::in_files()).unwrap();

    println!("cargo::rerun-if-changed=src/workloads/calc/calc.lalrpop");
    #[cfg(feature = "peers")]
    for (name, option) in [("tables", "#[table_driven]"), ("ascent", "#[recursive_ascent]")] {
        let grammar = include_str!("src/workloads/calc/calc.lalrpop");
        let path = folder.join(name).with_extension("lalrpop");
        fs::write(&path, grammar.replace("grammar;", &format!("{option} grammar;"))).unwrap();
        lalrpop::Configuration::new().force_build(true).process_file(path).unwrap();
    }
}

/// Writes the example's spec with some changes, in a form that `include!` takes.
fn write_lua(path: &Path, changes: &[(&str, &str)]) {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/lua");
    let mut spec = include_str!("../examples/lua/spec.rs").replace("//!", "//");
    // Only the parser is timed.
    spec = spec.replace(", workspace)", ")");
    for (old, new) in changes {
        assert_eq!(spec.matches(old).count(), 1, "the Lua spec should have `{old}` once");
        spec = spec.replace(old, new);
    }
    for module in ["lexical", "names"] {
        let file = example.join(module).with_extension("rs");
        let item = format!("mod {module};");
        spec = spec.replace(&item, &format!("#[path = {file:?}] {item}"));
    }
    fs::write(path, spec).unwrap();
}
