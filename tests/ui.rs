//! Pins the text and the underline of each message, as rustc shows it.
//!
//! After changing a message, run `TRYBUILD=overwrite cargo test --test ui -- --ignored` and read the diff.

use std::fs;

#[test]
#[ignore = "slow: it runs rustc on each file"]
fn faulty_specs_get_their_messages() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

/// These need a crate to themselves.
#[test]
#[ignore = "slow: it runs rustc on each file"]
fn crates_with_unusual_settings_compile() {
    trybuild::TestCases::new().pass("tests/ui/accepted/*.rs");
}

#[test]
fn the_manual_quotes_real_messages() {
    let pinned: Vec<String> = fs::read_dir("tests/ui")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "stderr"))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let page = include_str!("../docs/messages.md");
    let quotes: Vec<&str> =
        page.split("```text").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(!quotes.is_empty());
    for quote in quotes {
        let has_it = |output: &String| {
            // A quote may leave lines out, but keeps their order.
            let mut lines = output.lines().map(str::trim);
            let mut quoted = quote.lines().map(str::trim).filter(|line| !line.is_empty());
            quoted.all(|wanted| lines.any(|line| line == wanted))
        };
        assert!(pinned.iter().any(has_it), "no file in tests/ui has this:{quote}");
    }
}
