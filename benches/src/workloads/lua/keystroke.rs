//! What a keystroke costs the linter, from `set` to the diagnostics, in the largest file.

use std::time::Instant;

use super::spec::lua;

const TYPED: &str = "\nlocal total = math.max(#arg, 1) print(total)";

pub fn run(files: &[String]) {
    let text = files.iter().max_by_key(|text| text.len()).unwrap();
    let analyse = |workspace: &mut lua::Workspace, text: &str| {
        let before = workspace.equations_run();
        let start = Instant::now();
        workspace.set("", text);
        workspace.diagnostics();
        (start.elapsed().as_secs_f64() * 1e3, workspace.equations_run() - before)
    };
    println!("### Typing a line into a file of {} lines\n", text.lines().count());
    println!("| | median, ms | slowest, ms | equations, median |\n|---|--:|--:|--:|");
    let row = |name: &str, mut all: Vec<(f64, u64)>| {
        let middle = all.len() / 2;
        all.sort_by_key(|&(_, equations)| equations);
        let equations = all[middle].1;
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        println!("| {name} | {:.2} | {:.2} | {equations} |", all[middle].0, all[all.len() - 1].0);
    };
    row("the first analysis", (0..11).map(|_| analyse(&mut lua::Workspace::new(), text)).collect());
    let after_half = |ending: &str| text.len() / 2 + text[text.len() / 2..].find(ending).unwrap();
    let places =
        [("in a function", after_half("\nend\n\n")), ("between two", after_half("\nend\n\n") + 4)];
    for (name, place) in places {
        // A `return` must be the last of its block, so the line goes before the last line.
        let place =
            if text[..place].ends_with("end") { place } else { text[..place].rfind('\n').unwrap() };
        let mut workspace = lua::Workspace::new();
        analyse(&mut workspace, text);
        let typed = |length| [&text[..place], &TYPED[..length], &text[place..]].concat();
        let keystrokes = (1..=TYPED.len()).map(|length| analyse(&mut workspace, &typed(length)));
        row(&format!("a keystroke {name}"), keystrokes.collect());
    }
    println!();
}
