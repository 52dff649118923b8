//! When rules run, and the errors of values that are not there.

use attrgram_textbook::interpret::{Options, Step, Value};

use crate::harness::{attribute, definition, run, run_with};

#[test]
fn an_inherited_equation_runs_before_its_child_with_the_locals_above_it() {
    let source = "
S -> A B    print(newlabel())
            first = newlabel()
            B.i = newlabel()
            A.i = first
            last = newlabel()
            print(last)
A -> a      print(A.i, newlabel())
B -> b      print(B.i)
";
    assert_eq!(run(source, &[0, 1, 2]).printed(), "L1 L2 L3 L4 L5");
}

#[test]
fn a_rule_that_is_read_early_runs_once() {
    let run = run("S -> { print(A.v) } A ! { print(A.v) }\nA -> a { A.v = newtemp() }", &[0, 1]);
    assert_eq!(run.printed(), "t1 t1");
    let steps = run.evaluation.steps.iter().map(|step| match step {
        Step::Enter(_) => "enter".to_owned(),
        Step::Leave(_) => "leave".to_owned(),
        Step::Rule { is_early: true, effects, .. } => format!("early {}", effects.join(", ")),
        Step::Rule { effects, .. } => effects.join(", "),
    });
    let expected = ["enter", "early A.v = t1", "prints t1", "enter", "leave", "prints t1", "leave"];
    assert_eq!(Vec::from_iter(steps), expected);
}

#[test]
fn a_local_is_read_as_the_rules_above_left_it() {
    let source = "
S -> { print(A.y, A.x) } A
A -> a { t = 1; A.x = t; t = t + 1; if t > 5 then t = 9; A.y = t }
";
    assert_eq!(run(source, &[0, 1]).printed(), "2 1");
}

#[test]
fn what_changes_cannot_be_read_early() {
    for (read, words) in [
        ("count", "the shared variable `count`"),
        ("nextinstr", "`nextinstr`"),
        ("lookup('x')", "the symbol table"),
    ] {
        let source = format!("S -> {{ count = 0; print(A.v) }} A\nA -> a {{ A.v = {read} }}");
        run(&source, &[0, 1])
            .fails_with(&format!("`A.v` is needed before its turn, but it reads {words}"));
    }
}

#[test]
fn a_cycle_is_an_error_only_on_a_tree_that_has_it() {
    let source = "
S -> A { A.down = A.up + 1; S.v = A.down }
A -> b { A.up = 2 * A.down }
A -> c { A.up = 5 }
";
    run(source, &[0, 1])
        .fails_with("`A.down` is circular on this input: it needs `A.up`, which needs `A.down`");
    assert_eq!(run(source, &[0, 2]).root("v").to_string(), "6");
}

#[test]
fn an_unset_value_is_an_error_only_when_it_is_read() {
    let source = "
S -> A ! { print(A.v) }
S -> A ? { print(A.nextlist) }
A -> B
B -> b { B.v = 1; B.nextlist = [1] }
B -> c
B -> d { if 1 > 2 then B.v = 1 }
";
    run(source, &[0, 2, 4]).fails_with("`B.v` has no value: `B → c` has no rule for it");
    run(source, &[0, 2, 5]).fails_with("set `B.v` in every branch");
    assert_eq!(run(source, &[1, 2, 4]).printed(), "[]");
    run("S -> A { n = 1 }\nA -> a { print(n) }", &[0, 1]).fails_with("the variable `n`");
}

#[test]
fn the_caller_gives_what_the_root_inherits() {
    let source = "S -> a S1 { S1.depth = S.depth + 1; S.v = S1.v }\nS -> b { S.v = S.depth }";
    run(source, &[0, 1]).fails_with("--set depth=VALUE");

    let definition = definition(source);
    let inputs = vec![(attribute(&definition, "S", "depth"), Value::of_text("40"))];
    let run = run_with(definition, [0, 0, 1], Options { inputs, ..Options::default() });
    assert_eq!(run.root("v").to_string(), "42");
}
