//! Definitions that would never end, or would fill the memory.

use crate::harness::{run_nested, run_rules};

#[test]
fn a_helper_that_never_ends() {
    run_rules("function f(n) = f(n + 1)", "print(f(0))")
        .fails_with("the function `f` does not end");
}

#[test]
fn a_helper_that_takes_exponential_time() {
    let helper = "function f(n) = if n == 0 then 0 else f(n - 1) + f(n - 1)";
    run_rules(helper, "print(f(99))").fails_with("stopped after 10,000,000 steps");
}

#[test]
fn a_value_that_doubles_at_each_level() {
    for (first, next, words) in [
        ("'a'", "A1.v || A1.v", "this value is too large"),
        ("'a'", "A1.v + A1.v", "this value is too large"),
        ("'a'", "gen(A1.v, A1.v)", "this value is too large"),
        ("1", "pair(A1.v, A1.v)", "this value is too large"),
        ("[1]", "merge(A1.v, A1.v)", "this value is too large"),
        ("[]", "[A1.v, A1.v]", "this value is too large"),
        ("3", "A1.v * A1.v", "this integer is too large"),
        ("1.5", "A1.v * A1.v", "this real is too large"),
    ] {
        let source = format!("S -> A\nA -> ( A1 ) {{ A.v = {next} }}\nA -> x {{ A.v = {first} }}");
        run_nested(&source, 100).fails_with(words);
    }
}

#[test]
fn a_tower_of_powers() {
    run_rules("", "print(9 ^ 9 ^ 9)").fails_with("over 39,456 digits");
    run_rules("", "print(2 ^ 10 ^ 30)").fails_with("over 39,456 digits");
}

#[test]
fn endless_output() {
    let long = "function long(n) = if n == 0 then 'abc' else long(n - 1) || long(n - 1)";
    for action in ["print(s)", "printf('%s', s)", "addtype(s, s)"] {
        let helpers = format!("{long}\nfunction f(s) = [{action}, f(s)]");
        run_rules(&helpers, "f(long(10))").fails_with("the output is too long");
    }
}

#[test]
fn endless_errors() {
    let errors = run_rules("function f(n) = [error(n), f(n + 1)]", "f(0)").evaluation.errors;
    assert_eq!(errors.len(), 1001);
    assert_eq!(errors[1000].message, "the rules were stopped after 1,000 errors");
}
