//! Output, code, the symbol table, and errors that rules report.

use crate::harness::{run, run_rules};

#[test]
fn print_puts_blanks_between_items() {
    let run = run_rules("", r#"print(1, 'a'); print(''); print("\n"); print(2); note(3)"#);
    assert_eq!(run.printed(), "1 a\n2 note(3)");
}

#[test]
fn printf_adds_what_it_formats() {
    let rules =
        r#"printf("%d%s\n", 1, 'a'); printf("%"); printf("%%|%03d|%-3s|%.2f", -7, 'b', 1 / 3)"#;
    assert_eq!(run_rules("", rules).printed(), "1a\n%%|-07|b  |0.33");
    run_rules("", r#"printf("%d %d", 1)"#).fails_with("too few values");
}

#[test]
fn code_is_numbered_only_if_it_is_backpatched() {
    let plain =
        run_rules("function jump(to) = gen('goto', to)", "l = newlabel(); label(l); jump(l)");
    assert_eq!(plain.evaluation.numbered_code(&plain.definition), ["L1:", "goto L1"]);

    let rules =
        "l = makelist(nextinstr); gen('goto __'); gen(newtemp(), '= 1'); backpatch(l, nextinstr)";
    let patched = run_rules("%first 1", rules);
    assert_eq!(patched.evaluation.numbered_code(&patched.definition), ["1: goto 3", "2: t1 = 1"]);
}

#[test]
fn backpatch_needs_a_hole() {
    run_rules("", "gen('halt'); backpatch([100], 1)").fails_with("`halt`, has no `_`");
    run_rules("", "gen('goto _'); backpatch([101], 1)").fails_with("the next will be 101");
}

#[test]
fn the_symbol_table_keeps_the_order_of_entry() {
    let rules = "addtype('b', real); top.put('a', integer, 8); addtype('b', bit); print(lookup('a'), top.get('c'))";
    let run = run_rules("", rules);
    assert_eq!(run.printed(), "integer c");
    let symbols =
        Vec::from_iter(run.evaluation.symbols.iter().map(|(name, rest)| format!("{name}: {rest}")));
    assert_eq!(symbols, ["b: bit", "a: integer, 8"]);
    run_rules("", "print(lookup('c'))").fails_with("`c` is not declared");
}

#[test]
fn the_rules_go_on_after_an_error_that_they_report() {
    let called = run_rules("", "S.v = error('bad', 7) + 1; print(S.v)");
    called.fails_with("bad 7");
    assert_eq!(called.evaluation.printed, "error");

    let checked = run("S -> token  S.v = 1\n  Predicate: S.v > 2\n  print(S.v)", &[0]);
    checked.fails_with("the predicate `S.v > 2` does not hold\nhere `S.v` is 1");
    assert_eq!(checked.evaluation.printed, "1");
}
