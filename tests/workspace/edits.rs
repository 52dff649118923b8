//! After an edit, a workspace has what a fresh one has, and has run only what the edit changed.

#[path = "../common/edits.rs"]
pub mod random;
#[path = "../common/definitions.rs"]
mod spec;

use std::sync::atomic::{AtomicUsize, Ordering};

use attrgram_specs::STANDARD;
use attrgram_specs::classes;
use random::Editing;
use spec::{SAMPLES, definitions};

use crate::lines;
use crate::standard::samples;

fn edits() -> usize {
    std::env::var("EDITS").map_or(250, |count| count.parse().unwrap())
}

#[test]
fn random_edits_of_the_standard_specs() {
    for spec in STANDARD {
        let new_workspace = &|| (spec.language)().new_workspace().unwrap();
        let mut samples = samples(spec);
        samples.sort();
        let editing = Editing { new_workspace, samples: &samples, is_lazy: &|_| false };
        let cheaper = editing.check(1, edits());
        assert!(2 * cheaper > edits(), "{}: {cheaper}", spec.name);
    }
}

#[test]
fn random_edits_of_many_files() {
    let editing = Editing {
        new_workspace: &|| Box::new(definitions::Workspace::new()),
        samples: &SAMPLES.map(String::from),
        is_lazy: &|name| name == "weight",
    };
    for seed in 0..4 {
        let cheaper = editing.check(seed, edits());
        assert!(2 * cheaper > edits(), "{cheaper}");
    }
}

#[attrgram::grammar(files)]
mod homes {
    rules! {
        token id = "[a-z]+";
        syn last: Option<node::Word> on Program, File;

        Program -> File*  { Program.last = File.last.into_iter().flatten().last(); }
        File -> Word*     { File.last = Word.last().copied(); }
        Word -> id {
            if id.text == "where" { warning!(id, "{:?}", root->last.map(|word| word->file)) }
        }
    }
}

/// The new nodes lie just where the removed ones did, but a reference to one is another.
#[test]
fn a_reference_follows_a_renamed_file() {
    let mut workspace = homes::Workspace::new();
    workspace.set("a", "but where now");
    workspace.set("b", "");
    for (old, new) in [("w", "x"), ("x", "y"), ("y", "z")] {
        workspace.equations_run();
        workspace.remove(old);
        workspace.set(new, "here");
        assert_eq!(workspace.diagnostics()[0].message, format!("Some({new:?})"));
    }
}

#[attrgram::grammar(workspace)]
mod ranks {
    rules! {
        token id = "[a-z]+";
        syn find(name: &'src str): Option<node::Class> on Program;
        syn name: &'src str on Class;
        syn base: Option<node::Class> on Class;

        Program -> Class* {
            Program.find(name) = Class.iter().copied().find(|class| class->name == name);
        }
        Class -> id ":" id1 {
            Class.name = id.text;
            Class.base = if id1.text == "none" { None } else { root->find(id1.text) };
            let top: node::Class = {
                let mut top = Class;
                while let Some(base) = top->base { top = base; }
                top
            };
            if top != Class { warning!(id, "below {}", top->name) }
        }
    }
}

/// Neither text has a circle, but the old base of `a` and the new one of `b` make one.
#[test]
fn a_loop_over_old_and_new_values_ends() {
    let mut workspace = ranks::Workspace::new();
    workspace.set("", "a: b\nb: none");
    assert_eq!(lines(&workspace.diagnostics()), ["1:1: warning: below b"]);
    workspace.set("", "a: none\nb: a");
    assert_eq!(lines(&workspace.diagnostics()), ["2:1: warning: below a"]);
}

fn program(count: usize) -> String {
    let class = |n: usize| format!("class C{n} {{ C{0} f; f = new C{0}; int g; }}\n", n / 2);
    (0..count).map(class).collect()
}

/// The equations that an edit runs.
fn cost(workspace: &mut classes::Workspace, text: &str) -> u64 {
    let before = workspace.equations_run();
    workspace.set("", text);
    workspace.equations_run() - before
}

#[test]
fn a_local_edit_costs_the_same_in_a_longer_file() {
    let edits = [
        ("class C3 { C1 f", "class C3 { int f"),
        ("class C3 {", "class C3 { int more;"),
        ("class C3 {", "\n\n// A comment.\nclass C3 {"),
        ("class C3 { C1 f;", "class C3 { C1 f"),
    ];
    for (old, new) in edits {
        let [short, long] = [20, 200].map(|count| {
            let mut workspace = classes::Workspace::new();
            let whole = cost(&mut workspace, &program(count));
            (whole, cost(&mut workspace, &program(count).replace(old, new)))
        });
        assert!(short.1 == long.1 && 10 * short.1 < short.0, "{new}: {short:?} {long:?}");
    }
}

#[test]
fn a_diagnostic_moves_with_its_text() {
    let mut workspace = classes::Workspace::new();
    cost(&mut workspace, "class A { int x; }");
    assert_eq!(cost(&mut workspace, "\n\n  class A { int x; }"), 0);
    assert_eq!(lines(&workspace.diagnostics()), ["3:17: warning: the field `x` is never used"]);
}

static ALIVE: AtomicUsize = AtomicUsize::new(0);

/// It counts how many of its kind there are.
pub struct Counted;

impl Counted {
    fn new() -> Counted {
        ALIVE.fetch_add(1, Ordering::Relaxed);
        Counted
    }
}

impl Clone for Counted {
    fn clone(&self) -> Counted {
        Counted::new()
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        ALIVE.fetch_sub(1, Ordering::Relaxed);
    }
}

#[attrgram::grammar(workspace)]
mod counting {
    use super::Counted;

    rules! {
        token id = "[a-z0-9]+";
        context table: Counted on Word;
        syn entry(name: &'src str): Counted on Text;
        /// Only the test reads it.
        syn copy: Counted on Word;

        Text -> Word* {
            Word.table = { let _ = Word.text; Counted::new() };
            Text.entry(name) = Counted::new();
        }
        Word -> id { Word.copy = { let _ = &Word.table; root->entry(id.text) }; }
    }
}

#[test]
fn memory_stays_bounded() {
    let mut most = [0; 2];
    let mut values = 0;
    let peak = allocation_counter::measure(|| {
        let mut workspace = counting::Workspace::new();
        for edit in 0..10_000 {
            workspace.set("", format!("a w{edit} {}", ["", "b", "b c"][edit % 3]));
            workspace.equations_run();
            values = ALIVE.load(Ordering::Relaxed);
            most[edit / 5_000] = values.max(most[edit / 5_000]);
        }
    });
    assert!(values > 0 && 10 * most[1] <= 11 * most[0], "{most:?}");
    assert!(peak.bytes_max < 2_000_000, "{}", peak.bytes_max);
}
