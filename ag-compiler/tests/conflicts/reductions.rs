//! `%prec` on both sides of a reduce/reduce conflict.

use crate::explanations::LUA;
use crate::support::{assert_faults, file, rules};

fn lua(lines: &str, statement: &str, prefix: &str) -> String {
    let marked = LUA
        .replace("| Call;", &format!("| Call {statement};"))
        .replace("| Call |", &format!("| Call {prefix} |"));
    format!("{lines} {marked}")
}

#[test]
fn different_levels_settle_it_for_every_kind_of_parser() {
    let spec = lua("left LOW; left HIGH;", "%prec LOW", "%prec HIGH");
    for options in ["", "parser = slr", "parser = lalr", "parser = lr1"] {
        assert_faults(
            &file(&format!("#[grammar({options})] mod m {{ rules! {{ {spec} }} }}")),
            &[],
        );
    }
}

#[test]
fn equal_levels_and_a_single_one_do_not() {
    for spec in [lua("left A B;", "%prec A", "%prec B"), lua("left A;", "%prec A", "")] {
        assert_faults(&rules(&spec), &["reduce/reduce"]);
    }
}

#[test]
fn the_level_of_a_last_token_does_not() {
    let spec = r#"left "x"; left HIGH; S -> A | B; A -> "x"; B -> "x" %prec HIGH"#;
    assert_faults(&rules(spec), &["reduce/reduce"]);
}

#[test]
fn levels_are_idle_where_splitting_states_is_enough() {
    let spec = r#"left LOW; left HIGH;
        S -> "a" A "c" | "a" B "d" | "b" A "d" | "b" B "c";
        A -> "x" %prec LOW; B -> "x" %prec HIGH"#;
    assert_faults(&rules(spec), &["`LOW` settles no conflict", "`HIGH` settles no conflict"]);
}

#[test]
fn a_cycle_that_wins_is_refused() {
    let spec = r#"left LOW; left HIGH; S -> A %prec LOW; A -> A %prec HIGH | "x""#;
    assert_faults(&rules(spec), &["for ever"]);
}
