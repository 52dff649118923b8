//! The workspaces of the standard specs, against their first evaluators.

use std::fs;

use attrgram::__private::Inspect;
use attrgram_specs::{STANDARD, Spec};

pub fn samples(spec: &Spec) -> Vec<String> {
    let folder = format!("{}/specs/samples/{}", env!("CARGO_MANIFEST_DIR"), spec.name);
    let files = fs::read_dir(folder).into_iter().flatten();
    let texts = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    texts.chain([spec.sample.into()]).collect()
}

#[test]
fn a_text_without_failures_has_the_same_values_and_diagnostics() {
    let mut compared = 0;
    for spec in STANDARD {
        let language = (spec.language)();
        let mut workspace = language.new_workspace().unwrap();
        workspace.explain();
        for text in samples(spec) {
            let mut expected = String::new();
            let runnable = language.runnable().unwrap();
            let mut diagnostics = runnable.inspect(&text, &mut |view| expected = view.to_string());
            if diagnostics.iter().any(|own| own.__cause.is_fatal || is_syntax(own)) {
                continue;
            }
            diagnostics.dedup();
            workspace.set("", &text);
            workspace.view("", &mut |view| {
                assert_eq!(view.to_string(), expected, "{}: {text}", spec.name);
                compared += 1;
            });
            assert_eq!(workspace.diagnostics(), diagnostics, "{}: {text}", spec.name);
        }
    }
    assert!(compared > STANDARD.len());
}

fn is_syntax(diagnostic: &attrgram::Diagnostic) -> bool {
    diagnostic.code.as_deref() == Some("syntax")
}

#[test]
fn every_prefix_of_a_sample_has_a_tree_and_values() {
    for spec in STANDARD {
        let mut workspace = (spec.language)().new_workspace().unwrap();
        for text in samples(spec) {
            for prefix in (0..=text.len()).filter_map(|end| text.get(..end)) {
                workspace.set("", prefix);
                let mut has_tree = false;
                workspace.view("", &mut |_| has_tree = true);
                let found = workspace.diagnostics();
                let panicked = found.iter().any(|own| own.message.contains("panicked"));
                assert!(has_tree && !panicked, "{}: {prefix}\n{found:?}", spec.name);
            }
            // A broken text leaves nothing behind.
            let mut fresh = (spec.language)().new_workspace().unwrap();
            fresh.set("", &text);
            assert_eq!(workspace.diagnostics(), fresh.diagnostics());
        }
    }
}
