//! A workspace owns its texts and its inputs.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

#[attrgram::grammar(workspace)]
mod words {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use attrgram::Env;

    rules! {
        token word = "[a-z]+";
        inh banned: &'src str on Text;
        inh runs: Arc<AtomicUsize> on Text;
        syn all: Env<&'src str, ()> on Text;
        syn name: &'src str on Text;

        Text -> word* {
            Text.all = word.text.into_iter().fold(Env::new(), |all, own| all.bind(own, ()));
            Text.name = Text.file;
            Text.runs.fetch_add(word.text.len(), Ordering::Relaxed);
            for word { ensure!(word.text != Text.banned, word, "banned"); }
        }
    }
}

struct Editor {
    workspace: words::Workspace,
}

fn editor(runs: &Arc<AtomicUsize>) -> Editor {
    let input = words::Input { banned: "goto", runs: runs.clone() };
    Editor { workspace: words::Workspace::new_with(input) }
}

#[test]
fn it_sits_in_a_struct_and_moves_between_threads() {
    let mut editor = editor(&Arc::default());
    editor.workspace.set("a", String::from("go goto"));
    assert_eq!(editor.workspace.diagnostics().len(), 1);
    let elsewhere = std::thread::spawn(move || {
        editor.workspace.set("b", "goto");
        editor
    });
    let Editor { workspace } = elsewhere.join().unwrap();
    assert_eq!(crate::lines(&workspace.diagnostics()), ["a:1:4: banned", "b:1:1: banned"]);
    workspace.read(|all| {
        let names = all.iter().map(|file| *file.root().name().unwrap());
        assert_eq!(Vec::from_iter(names), ["a", "b"]);
        assert_eq!(workspace.diagnostics().len(), 2);
    });
}

#[test]
fn only_a_changed_file_is_evaluated_again() {
    let runs = Arc::default();
    let Editor { mut workspace } = editor(&runs);
    let mut runs_after = |changes: &[(&str, &str)]| {
        changes.iter().for_each(|(name, text)| workspace.set(name, text));
        workspace.diagnostics();
        runs.swap(0, Ordering::Relaxed)
    };
    assert_eq!(runs_after(&[("a", "x"), ("b", "y"), ("a", "z")]), 2);
    assert_eq!(runs_after(&[("a", "z")]), 0);
    assert_eq!(runs_after(&[("b", "z")]), 1);
}

#[test]
fn values_outlast_the_dropping_of_old_texts() {
    let Editor { mut workspace } = editor(&Arc::default());
    workspace.set("kept", "first goto");
    for round in 1..200 {
        workspace.set("edited", "w".repeat(round * 50));
        assert_eq!(workspace.diagnostics().len(), 1);
        assert!(workspace.read(|all| {
            all.file("kept").unwrap().root().all().unwrap().get("first").is_some()
        }));
    }
}
