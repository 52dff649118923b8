//! Compiles specs from text.

use attrgram_compiler::{Compiled, compile, find_specs};

/// Compiles the first spec in a source file.
pub fn file(source: &str) -> Compiled {
    let spec = find_specs(&syn::parse_file(source).expect("the source is Rust")).remove(0);
    compile(spec.arguments, spec.module)
}

/// Compiles the contents of one `rules!` block.
pub fn rules(rules: &str) -> Compiled {
    file(&format!("#[grammar] mod spec {{ rules! {{ {rules} }} }}"))
}

/// Asserts that there is one fault for each of `expected`, in order, and that it has that text.
/// A fault reads `error at TOKEN: message`, where `TOKEN` is the first of its place.
#[track_caller]
pub fn assert_faults(compiled: &Compiled, expected: &[&str]) {
    let found: Vec<String> = compiled
        .faults
        .iter()
        .map(|fault| {
            let severity = if fault.is_error { "error" } else { "warning" };
            let token = fault.place.first.source_text().unwrap_or_default();
            format!("{severity} at {token}: {}", fault.message)
        })
        .collect();
    let agree =
        found.len() == expected.len() && found.iter().zip(expected).all(|(f, e)| f.contains(e));
    assert!(agree, "expected {expected:#?}\nfound {found:#?}");
    assert_eq!(compiled.checked().is_none(), compiled.has_errors());
}
