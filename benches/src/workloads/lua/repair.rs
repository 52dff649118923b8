//! How well one wrong token is repaired, beside tree-sitter.
//!
//! Each case is a file in which one token is deleted, inserted or replaced, such that it no longer
//! parses. A token that is put in is one from the same file.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

use attrgram::Diagnostic;
use fastrand::Rng;

use super::spec::lua;

const CASES: usize = 2000;
/// The time of a case is the least of this many runs.
const RUNS: usize = 5;

struct Case<'a> {
    whole: &'a str,
    damaged: String,
}

pub fn run(files: &[String]) {
    let cases = cases(files);
    println!("### Repair, on {} damaged files\n", cases.len());
    let share = |is_good: &dyn Fn(&Case) -> bool| {
        100.0 * cases.iter().filter(|case| is_good(case)).count() as f64 / cases.len() as f64
    };
    println!("| | % of files |\n|---|--:|");
    let one_error = share(&|case| lua::parse_repairing(&case.damaged).1.len() == 1);
    println!("| attrgram, exactly one syntax error | {one_error:.1} |");
    println!("| attrgram, and that has no second repair in it | {:.1} |", share(&is_one_repair));
    #[cfg(feature = "peers")]
    println!("| tree-sitter, exactly one error | {:.1} |", share(&has_one_error_in_tree_sitter));
    println!("| attrgram, no new semantic error | {:.1} |", share(&|case| !has_new(case, true)));
    println!("| attrgram, nor a new warning | {:.1} |\n", share(&|case| !has_new(case, false)));

    println!("| damaged ÷ whole | median | 99th percentile | slowest damaged file, ms |");
    println!("|---|--:|--:|--:|");
    time("`parse_repairing`", &cases, |text| drop(black_box(lua::parse_repairing(text))));
    time("a workspace's diagnostics", &cases, |text| drop(black_box(diagnostics(text))));
    println!();
    noise();
}

fn cases(files: &[String]) -> Vec<Case<'_>> {
    let mut rng = Rng::with_seed(1);
    let mut cases = Vec::new();
    while cases.len() < CASES {
        let whole = &*files[rng.usize(..files.len())];
        let tree = lua::parse(whole).unwrap();
        let tokens = tree.root().descendants().filter(|node| node.is_token());
        let tokens = Vec::from_iter(tokens.map(|token| token.span().range()));
        let Some(Range { start, end }) = rng.choice(&tokens).cloned() else { continue };
        let other = &whole[rng.choice(&tokens).unwrap().clone()];
        let (new, end) = [("", end), (other, start), (other, end)][cases.len() % 3];
        let damaged = format!("{} {new} {}", &whole[..start], &whole[end..]);
        if lua::parse(&damaged).is_err() {
            cases.push(Case { whole, damaged });
        }
    }
    cases
}

/// A repair that joins an error leaves a label with its own message.
fn is_one_repair(case: &Case) -> bool {
    let is_repair = |message: &str| message.starts_with("missing") || message.starts_with("unexp");
    match &lua::parse_repairing(&case.damaged).1[..] {
        [only] => !only.labels.iter().any(|label| is_repair(&label.message)),
        _ => false,
    }
}

fn diagnostics(text: &str) -> Vec<Diagnostic> {
    let mut workspace = lua::Workspace::new();
    workspace.set("", text);
    workspace.diagnostics()
}

/// Whether the linter has a message for the damaged file that it has not for the whole one.
fn has_new(case: &Case, only_errors: bool) -> bool {
    let messages = |text: &str| {
        let found = diagnostics(text).into_iter();
        let semantic = found.filter(|own| own.code.as_deref() != Some("syntax"));
        let wanted =
            semantic.filter(|own| !only_errors || own.severity == attrgram::Severity::Error);
        BTreeSet::from_iter(wanted.map(|own| own.message))
    };
    !messages(&case.damaged).is_subset(&messages(case.whole))
}

/// It counts the missing nodes, and the error nodes that are not inside another.
#[cfg(feature = "peers")]
fn has_one_error_in_tree_sitter(case: &Case) -> bool {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_lua::LANGUAGE.into()).unwrap();
    let tree = parser.parse(&case.damaged, None).unwrap();
    let mut pending = vec![tree.root_node()];
    let mut errors = 0;
    while let Some(node) = pending.pop() {
        if node.is_error() || node.is_missing() {
            errors += 1;
        } else {
            pending.extend(node.children(&mut node.walk()).filter(tree_sitter::Node::has_error));
        }
    }
    errors == 1
}

fn seconds(work: impl Fn()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..RUNS).map(once).fold(f64::INFINITY, f64::min)
}

fn time(name: &str, cases: &[Case], work: fn(&str)) {
    let mut ratios = Vec::new();
    let mut slowest = 0_f64;
    for case in cases {
        let damaged = seconds(|| work(&case.damaged));
        ratios.push(damaged / seconds(|| work(case.whole)));
        slowest = slowest.max(damaged);
    }
    ratios.sort_by(f64::total_cmp);
    let percentile = |percent: usize| ratios[ratios.len() * percent / 100];
    println!("| {name} | {:.2} | {:.1} | {:.1} |", percentile(50), percentile(99), slowest * 1e3);
}

/// Makes the next piece of a text.
type Piece<'a> = &'a dyn Fn(&mut Rng) -> String;

fn noise() {
    let words =
        ["if ", "then ", "end ", "(", ")", "{", "}", "x ", "= ", "1 ", ", ", "\n", "function "];
    let printable = |rng: &mut Rng| char::from(rng.u8(32..127)).to_string().replace('[', "\n");
    let kinds: [(&str, Piece); 4] = [
        ("random characters", &printable),
        ("random tokens", &|rng| words[rng.usize(..words.len())].into()),
        ("`(`, over and over", &|_| "(".into()),
        ("an error on each line", &|_| "local x = f(1 2)\n".into()),
    ];
    println!("| `parse_repairing` | 100 kB, ms | 1 MB, ms |\n|---|--:|--:|");
    for (name, piece) in kinds {
        let [small, large] = [100_000, 1_000_000].map(|length| {
            let mut rng = Rng::with_seed(1);
            let mut text = String::new();
            while text.len() < length {
                text += &piece(&mut rng);
            }
            1e3 * seconds(|| drop(black_box(lua::parse_repairing(&text))))
        });
        println!("| {name} | {small:.0} | {large:.0} |");
    }
    println!();
}
