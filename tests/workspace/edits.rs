//! After an edit, a workspace has what a fresh one has, and has run only what the edit changed.

#[path = "../common/edits.rs"]
mod random;

use std::sync::atomic::{AtomicUsize, Ordering};

use attrgram_specs::STANDARD;
use attrgram_specs::classes;
use random::Editing;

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

/// It reads all that a rule can see of a tree, and in all the ways.
#[attrgram::grammar(files)]
mod modules {
    use std::collections::BTreeSet;

    rules! {
        token id = "[a-z]+";
        token num = "[0-9]+" { value: u8 = text.parse()? };
        left "+";

        Program -> File*
        File -> Item*
        Item -> Def
              | "use" Use ++ "," ";"
              | "in" id ("as" id1)? "{" Item1* "}"
              | "table" id ("[" Use* ":" num* "]")* ";"
        Def -> "def" id "=" E ";"
        E -> E1 "+" E2 | "(" E1 ")" | num | Use | "let" id "=" E1 "in" "(" E2 ")"
        Use -> id
    }

    rules! {
        syn name: &'src str on Def;
        syn defs: Vec<node::Def> on Program, File, Item, Def = vec![], merge |mut all, more| { all.extend(more); all };
        syn find(name: &'src str): Option<node::Def> on Program;
        context local(name: &'src str): Option<u32> on Use, E;
        context path: String on Def = String::new();
        syn def: Option<node::Def> on Use;
        syn summary: String on Program, Item = String::new();
        /// Only the test reads it.
        syn place: String on Use;
        chain count: usize on Program, Def = 0;
        circular syn reaches: BTreeSet<node::Def> on Def, E, Use = BTreeSet::new();
        syn size: u32 on E;
        lazy syn weight: u32 on Def;
        collect users: Vec<String> on Def;
        collect numbers: Vec<u8> on Program;

        Program -> File* {
            let defs: Vec<node::Def> = Program.defs;
            Program.find(name) = defs.iter().copied().find(|def| def->name == name);
            Program.summary = format!("{:?} {} {:?}", File.file, Program.file, Program.numbers);
            File.local(name) = None;
        }
        Item -> "in" id ("as" id1)? "{" Item1* "}" {
                    Item1.path = format!("{}/{}", Item.path, id1.text.unwrap_or(id.text));
                    Item.summary = format!("{:?}", Item1.text);
                    for Item1 { if Item1.text.len() > 40 { warning!(Item1, "long, in {}", id.text; label(id, "this")) } }
                }
              | "table" id ("[" Use* ":" num* "]")* ";" {
                    Item.summary = format!("{:?} {:?} {:?}", Use.def.iter().flatten().map(|def| def.map(|def| def->path)).collect::<Vec<_>>(), num.text, num.line);
                    for num { if num.text == "7" { error!(num, "7 in {}", id.text; fix(id, "x", "rename")) } }
                }
        Def -> "def" id "=" E ";" {
            Def.name = id.text;
            Def.defs = vec![Def];
            Def.count = Def.count + 1;
            Def.reaches = E.reaches;
            Def.weight = { ensure!(E.size < 9, E, "heavy"); E.size };
            let first: Option<node::Def> = root->find(id.text);
            ensure!(first == Some(Def), id, "twice, in `{}`", Def.path; label(first, "first"));
            if Def.reaches.contains(&Def) { warning!(Def.span, "recursive, with {:?}", Def.reaches.iter().map(|def| def->name).collect::<Vec<_>>()) }
            if Def.users.is_empty() { warning!(id, "unused") }
        }
        E -> E1 "+" E2 { E.reaches = &E1.reaches | &E2.reaches; E.size = E1.size + E2.size; }
           | "(" E1 ")" { E.reaches = E1.reaches; E.size = E1.size; }
           | num { E.reaches = BTreeSet::new(); E.size = num.value.into(); root->numbers += num.value; }
           | Use { E.reaches = Use.reaches; E.size = Use.local(Use.text).unwrap_or(0); }
           | "let" id "=" E1 "in" "(" E2 ")" {
                E2.local(name) = if name == id.text { Some(E1.size) } else { E.local(name) };
                E.reaches = E2.reaches;
                E.size = E2.size;
           }
        Use -> id {
            Use.def = root->find(id.text);
            Use.place = format!("{}:{}:{} {:?}", id.file, id.line, id.column, Use.def.map(|def| (def->line, def->text, def->file)));
            Use.reaches = Use.def.map_or_else(BTreeSet::new, |def| &def->reaches | &BTreeSet::from([def]));
            match Use.def {
                Some(def) => def->users += format!("{} {}", id.file, def->name),
                None => ensure!(Use.local(id.text).is_some(), id, "no `{}`", id.text),
            }
            if id.text == "w" { warning!(id, "{:?}", root->find("a").map(|def| def->weight)) }
        }
    }
}

#[test]
fn random_edits_of_many_files() {
    let samples = [
        "def a = 1 + (b + 9);\ndef b = let x = 2 in (x + c + (x));\nuse a, b, c;\n",
        "in m as n {\n  def c = 3;\n  in k { def d = c + a; use d; }\n}\nuse w;\n",
        "table t [a b : 1 7] [ : 2] [c : ];\ndef e = let a = 4 in (let b = a in (a + b + e));\n",
        "def f = g;\ndef g = f + 5;\nin p { table u [f : 7]; def h = 1 + 2 + 3 + 4 + h + w; }",
        "",
    ];
    let editing = Editing {
        new_workspace: &|| Box::new(modules::Workspace::new()),
        samples: &samples.map(String::from),
        is_lazy: &|name| name == "weight",
    };
    for seed in 0..4 {
        let cheaper = editing.check(seed, edits());
        assert!(2 * cheaper > edits(), "{cheaper}");
    }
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
