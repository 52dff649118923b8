//! What an edit costs, from `set` to the diagnostics, against analysing everything.

use std::hint::black_box;
use std::time::Instant;

use super::program;
use super::spec::classes;
use crate::heap;

const FILES: usize = if cfg!(debug_assertions) { 50 } else { 1000 };
/// Odd, so that the median is a time that was measured.
const ROUNDS: usize = 21;
const MANY_EDITS: usize = 100 * FILES;

/// Its name, and how it changes the text of a file that has this class.
type Edit = (&'static str, fn(&str, &str) -> String);

const EDITS: [Edit; 4] = [
    ("a field's type", |text, class| {
        let field = text.find(&format!("class {class} ")).unwrap();
        let line = field + text[field..].find('\n').unwrap() + 1;
        let name = line + text[line..].find(" f0;").unwrap();
        format!("{}  int{}", &text[..line], &text[name..])
    }),
    ("a new field", |text, class| {
        let end = text.find(&format!("class {class} ")).unwrap() - "}\n".len();
        format!("{}  int more;\n{}", &text[..end], &text[end..])
    }),
    ("a class's name", |text, class| text.replace(&format!("class {class} "), "class Renamed ")),
    ("a new class", |text, class| {
        text.replace(&format!("class {class} "), &format!("class New {{ int x; }}\nclass {class} "))
    }),
];

pub fn run() {
    let large = program::files(FILES);
    let whole = String::from_iter(large.iter().map(|(_, text)| &**text));
    let annotate =
        median(5, |_| drop(black_box(classes::annotate(&classes::parse(&whole).unwrap()))));
    println!(
        "`parse` and `annotate` of all {} lines: {:.0} ms\n",
        whole.lines().count(),
        annotate * 1e3
    );
    println!("| edit | in | median, ms | mean, ms | first analysis ÷ median | equations |");
    println!("|---|---|--:|--:|--:|--:|");
    table(&format!("{} files", FILES / 10), &program::files(FILES / 10), FILES / 20);
    table(&format!("{FILES} files"), &large, FILES / 2);
    table("one file", &[("all".into(), whole)], FILES / 2);
    println!();
    memory(&program::files(FILES / 10));
}

fn workspace(files: &[(String, String)]) -> classes::Workspace {
    let mut workspace = classes::Workspace::new();
    files.iter().for_each(|(name, text)| workspace.set(name, text));
    assert_eq!(workspace.diagnostics(), []);
    workspace
}

fn times(rounds: usize, mut work: impl FnMut(usize)) -> Vec<f64> {
    let time = |round| {
        let start = Instant::now();
        work(round);
        start.elapsed().as_secs_f64()
    };
    let mut all = Vec::from_iter((0..rounds).map(time));
    all.sort_by(f64::total_cmp);
    all
}

fn median(rounds: usize, work: impl FnMut(usize)) -> f64 {
    times(rounds, work)[rounds / 2]
}

/// Each edit is made and taken back in turn, in the sixth class of the file with a number.
fn table(title: &str, files: &[(String, String)], number: usize) {
    let first = median(5, |_| drop(black_box(workspace(files))));
    println!(
        "| the first analysis | {title} | {:.1} | | 1 | {} |",
        first * 1e3,
        workspace(files).equations_run()
    );
    let (name, text) = &files[number % files.len()];
    for (edit, change) in EDITS {
        let texts = [&change(text, &format!("C{number}_5")), text];
        let mut workspace = workspace(files);
        let mut equations = Vec::new();
        let all = times(ROUNDS, |round| {
            let before = workspace.equations_run();
            workspace.set(name, texts[round % 2]);
            assert_eq!(workspace.diagnostics().is_empty(), round % 2 == 1, "{edit}");
            equations.push(workspace.equations_run() - before);
        });
        let (median, mean) = (all[ROUNDS / 2], all.iter().sum::<f64>() / ROUNDS as f64);
        let ratio = first / median;
        println!(
            "| {edit} | {title} | {:.2} | {:.2} | {ratio:.1} | {} |",
            median * 1e3,
            mean * 1e3,
            equations[0]
        );
    }
}

fn memory(files: &[(String, String)]) {
    let peak = |edits: usize| {
        heap::peak(|| {
            let mut workspace = workspace(files);
            for round in 0..edits {
                let number = round / 2 % files.len();
                let (name, text) = &files[number];
                let (_, change) = EDITS[round / 2 % 2];
                match round % 2 {
                    0 => workspace.set(name, change(text, &format!("C{number}_5"))),
                    _ => workspace.set(name, text),
                }
                black_box(workspace.diagnostics());
            }
        })
    };
    println!("| edits of fields, in {} files | peak heap, MB |\n|--:|--:|", files.len());
    for edits in [0, MANY_EDITS / 10, MANY_EDITS] {
        println!("| {edits} | {:.1} |", peak(edits) as f64 / 1e6);
    }
}
