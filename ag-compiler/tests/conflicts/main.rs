//! Conflicts with one cause are one fault, however many states and tokens have them.

mod advice;
mod explanations;
mod reductions;
#[path = "../support/mod.rs"]
mod support;

use support::{assert_faults, rules};

const LEVELS: usize = 15;

/// Statements and expressions with three operators on each level, of which some are declared.
fn language(declared: impl Fn(usize) -> bool, more: &str) -> String {
    let operators = |level| ["a", "b", "c"].map(|name| format!("\"{name}{level}\""));
    let lines = (0..LEVELS).filter(|&level| declared(level));
    let lines: String = lines.map(|n| format!("left {};", operators(n).join(" "))).collect();
    let binary: String = (0..LEVELS).flat_map(operators).map(|op| format!("| E {op} E ")).collect();
    format!(
        r#"{lines}
        S -> "x" "=" E | "while" E "do" S | "{{" S ++ ";" "}}" {more};
        E -> "x" | "(" E ")" | "x" "(" E ** "," ")" {binary};"#
    )
}

const OPERATORS: &str = "nothing says how the operators of `E` group";

#[test]
fn all_levels_declared() {
    assert_faults(&rules(&language(|_| true, "")), &[]);
}

#[test]
fn missing_levels_are_one_fault() {
    assert_faults(&rules(&language(|_| false, "")), &[OPERATORS]);
    assert_faults(&rules(&language(|level| level % 2 == 0, "")), &[OPERATORS]);
}

#[test]
fn the_advice_names_only_what_is_missing() {
    let compiled = rules(&language(|level| level != 7, ""));
    assert_faults(&compiled, &[OPERATORS]);
    let help = compiled.faults[0].help.as_deref().unwrap();
    assert!(help.ends_with(r#"`left "a7" "b7" "c7";`"#), "{help}");
}

#[test]
fn a_second_cause_is_a_second_fault() {
    let conditional = r#"| "if" E "then" S | "if" E "then" S "else" S"#;
    assert_faults(&rules(&language(|_| false, conditional)), &[r#"conflict on "else""#, OPERATORS]);
}
