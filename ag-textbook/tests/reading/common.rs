//! What the tests of the reader share.

use std::fs;

use attrgram_textbook::Definition;
use attrgram_textbook::read::{as_read, read};

/// The name and the text of each file in `exercises/`.
pub fn exercises() -> Vec<(String, String)> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/exercises")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "sdd"));
    paths.sort();
    paths
        .iter()
        .map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// Everything in a definition but its places.
pub fn structure(definition: &Definition) -> String {
    let text = format!("{definition:?}");
    let is_place = |c: char| c.is_ascii_digit() || c == '.';
    text.split("span: ").map(|part| part.trim_start_matches(is_place)).collect()
}

/// Checks that the clean spelling of a definition reads back as that definition.
#[track_caller]
pub fn assert_reads_back(definition: &Definition, text: &str) {
    let clean = as_read(definition);
    let (again, faults) = read(&clean);
    let again = again.unwrap_or_else(|| panic!("{text}\nas\n{clean}\ngives {faults:#?}"));
    assert_eq!(as_read(&again), clean, "{text}");
    assert_eq!(structure(&again), structure(definition), "{text}\nas\n{clean}");
}

/// The definition of a text that has no fault.
#[track_caller]
pub fn definition(text: &str) -> Definition {
    let (definition, faults) = read(text);
    assert_eq!(faults, [], "{text}");
    let definition = definition.unwrap();
    assert_reads_back(&definition, text);
    definition
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Checks the productions and rules of each text, in the clean spelling and on one line.
#[track_caller]
pub fn assert_read(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let clean = as_read(&definition(text));
        let (listing, _) = clean.rsplit_once("\n\n").unwrap();
        assert_eq!(on_one_line(listing), *expected, "{text}");
    }
}

/// Checks a part of what is inferred from each text.
#[track_caller]
pub fn assert_inferred(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let clean = as_read(&definition(text));
        let inferred = on_one_line(clean.rsplit_once("\n\n").unwrap().1) + " //";
        assert!(inferred.contains(&format!("{expected} //")), "{text}\n{inferred}");
    }
}

/// Runs a test with no more stack than WebAssembly has.
pub fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}
