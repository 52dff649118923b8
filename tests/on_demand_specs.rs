//! The standard specs `classes`, `liveness` and `desugar`.

use std::collections::BTreeSet;

use attrgram::Diagnostic;
use attrgram_specs::{classes, desugar, liveness};
use fastrand::Rng;

fn said(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(|found| format!("{}: {}", found.line, found.message)).collect()
}

fn class_faults(text: &str) -> Vec<String> {
    said(classes::annotate(&classes::parse(text).unwrap()).unwrap().diagnostics())
}

#[test]
fn names_are_bound_through_nesting_and_inheritance() {
    let output = classes::run(include_str!("../specs/samples/classes/shapes.classes")).unwrap();
    assert_eq!((output.bound, output.warnings()), (12, &[][..]));
    // The inherited `T` hides the outer one.
    let hidden = "class T { } class A { class T { int x; } } class B extends A { T t; t.x = 1; }";
    assert_eq!(class_faults(hidden), [""; 0]);
}

#[test]
fn each_fault_of_a_class_is_reported_once() {
    let cycle = include_str!("../specs/samples/classes/bad_cycle.classes");
    assert_eq!(
        class_faults(cycle),
        ["1: `Hen` inherits from itself", "5: `Hen` is not a subtype of `Chick`"]
    );
    for (text, expected) in [
        ("class A { int x; }", "the field `x` is never used"),
        ("class A { X x; x.y = 1; }", "`X` is not declared"),
        ("class A extends A.B { }", "`A` has no member `B`"),
        ("class A { A a; a = 1; }", "`int` is not a subtype of `A`"),
        ("class A { A = 1; }", "`A` is not a field"),
        ("int x; class A extends x { }", "`x` is not a class"),
        ("class A { } class A { }", "`A` is declared twice"),
    ] {
        assert_eq!(class_faults(text), [format!("1: {expected}")], "{text}");
    }
}

#[test]
fn a_long_cycle_of_classes_is_one_error() {
    let text: String =
        (0..5000).map(|n| format!("class C{n} extends C{} {{ }}\n", (n + 1) % 5000)).collect();
    assert_eq!(class_faults(&text), ["1: `C0` inherits from itself"]);
}

/// A random program, one simple statement or test to a line, with its control-flow graph.
#[derive(Default)]
struct Flow {
    text: String,
    /// For each line: what it stores, what it reads, and the lines that may follow.
    lines: Vec<(Option<&'static str>, &'static str, Vec<usize>)>,
}

impl Flow {
    /// Adds a statement that follows the lines `before`, and gives those at which it may end.
    fn statement(&mut self, rng: &mut Rng, depth: u32, before: Vec<usize>) -> Vec<usize> {
        let [target, read] = [(); 2].map(|()| ["a", "b", "c", "d", "e"][rng.usize(..5)]);
        let (here, kind) = (self.lines.len(), rng.u8(..if depth == 0 { 3 } else { 6 }));
        before.iter().for_each(|&line| self.lines[line].2.push(here));
        self.lines.push(((kind < 2).then_some(target), read, vec![]));
        self.text += &match kind {
            0 | 1 => format!("{target} = {read} + 1;\n"),
            2 => format!("print {read};\n"),
            3 => format!("while ({read}) {{\n"),
            _ => format!("if ({read}) {{\n"),
        };
        if kind < 3 {
            return vec![here];
        }
        let mut ends = self.block(rng, depth - 1, vec![here]);
        self.text += if kind == 5 { "} else {" } else { "" };
        match kind {
            3 => ends.splice(.., [here]).for_each(|line| self.lines[line].2.push(here)),
            4 => ends.push(here),
            _ => ends.extend(self.block(rng, depth - 1, vec![here])),
        }
        self.text += "}";
        ends
    }

    fn block(&mut self, rng: &mut Rng, depth: u32, before: Vec<usize>) -> Vec<usize> {
        (0..rng.usize(1..4)).fold(before, |before, _| self.statement(rng, depth, before))
    }

    /// The variables live at the start, and the lines with dead stores, by a worklist.
    fn solve(&self) -> (BTreeSet<&'static str>, Vec<usize>) {
        let mut live = vec![BTreeSet::new(); self.lines.len()];
        let after = |live: &[BTreeSet<&'static str>], line: usize| -> BTreeSet<_> {
            self.lines[line].2.iter().flat_map(|&next| &live[next]).copied().collect()
        };
        let mut pending: Vec<usize> = (0..live.len()).collect();
        while let Some(line) = pending.pop() {
            let ((stored, read, _), mut before) = (&self.lines[line], after(&live, line));
            before.retain(|variable| Some(*variable) != *stored);
            before.insert(read);
            if before != live[line] {
                live[line] = before;
                pending.extend(
                    (0..live.len()).filter(|&earlier| self.lines[earlier].2.contains(&line)),
                );
            }
        }
        let is_dead =
            |&line: &usize| self.lines[line].0.is_some_and(|v| !after(&live, line).contains(v));
        (live[0].clone(), (0..live.len()).filter(is_dead).map(|line| line + 1).collect())
    }
}

#[test]
fn liveness_agrees_with_a_worklist() {
    let mut dead = 0;
    for seed in 0..400 {
        let mut flow = Flow::default();
        flow.block(&mut Rng::with_seed(seed), 4, vec![]);
        let output = liveness::run(&flow.text).unwrap();
        let lines: Vec<_> = output.warnings().iter().map(|found| found.line).collect();
        dead += lines.len();
        assert_eq!((output.live, lines), flow.solve(), "{}", flow.text);
    }
    assert!(dead > 100, "{dead}");
}

#[test]
fn sugar_becomes_what_it_stands_for() {
    let code = desugar::run("s = 0; for i = 1 to 9 s += i * 2;").unwrap().code;
    assert_eq!(code, "s = 0;\n{ i = 1; while ((i <= 9)) { s = (s + (i * 2)); i = (i + 1); } }");
    assert_eq!(desugar::run(&code).unwrap().code, code);
}

#[test]
fn an_error_in_nested_loops_is_reported_once() {
    let error = desugar::run(include_str!("../specs/samples/desugar/bad_body.sugar")).unwrap_err();
    assert_eq!(error.to_string(), "3:9: `total` is read before it is assigned");
    let deep = "for i = 1 to 2 ".repeat(500) + "print x;";
    assert_eq!(desugar::run(&deep).unwrap_err().diagnostics().len(), 1);
}
