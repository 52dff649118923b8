//! Values and operators.

use attrgram_textbook::interpret::Value;

use crate::harness::run_rules;

#[track_caller]
fn gives(cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        let run = run_rules("", &format!("S.v := {expression}"));
        assert_eq!(run.root("v").to_string(), *expected, "{expression}");
    }
}

#[test]
fn integers_never_wrap() {
    gives(&[
        ("9223372036854775807 + 1", "9223372036854775808"),
        ("(0 - 9223372036854775807 - 1) div (0 - 1)", "9223372036854775808"),
        ("abs(0 - 9223372036854775807 - 1)", "9223372036854775808"),
        ("2 ^ 100", "1267650600228229401496703205376"),
        ("2 ^ 100 / 2 ^ 98", "4"),
        ("2 ^ 100 mod 7", "2"),
        ("(0 - 1) ^ (10 ^ 30 + 1)", "-1"),
        ("0 ^ 0", "1"),
        ("2 ^ 53 + 1 > 2.0 ^ 53", "true"),
    ]);
}

#[test]
fn reals_print_with_twelve_digits() {
    gives(&[
        ("7 / 2", "3.5"),
        ("1 / 3", "0.333333333333"),
        ("0.1 + 0.2", "0.3"),
        ("2 ^ -1", "0.5"),
        ("1.5 * 2", "3"),
        ("0.0 * -1", "0"),
        ("2.0 ^ 45", "35184372088832"),
        ("(10 ^ 400 + 1) / (4 * 10 ^ 399)", "2.5"),
        ("max(1, 2.5, 2) + min([4, 3])", "5.5"),
    ]);
}

#[test]
fn div_and_mod_round_toward_zero() {
    gives(&[("7 div 2", "3"), ("(-7) div 2", "-3"), ("(-7) mod 2", "-1"), ("7.5 mod 2", "1.5")]);
}

#[test]
fn texts_lists_and_terms() {
    gives(&[
        ("'a' + 'b' || 1 || 2.50", "ab12.5"),
        ("'10' < '9'", "true"),
        ("integer == 'integer'", "true"),
        ("'0' == 0", "true"),
        ("length('añb' || 'c')", "4"),
        ("merge([1], null, [], makelist(2)) || [[3], f()]", "[1, 2, [3], f()]"),
        ("merge([1], [2, 3]) == merge([1, 2], [3])", "true"),
        ("new Node('+', array(2, integer), 1 < 2)", "Node(+, array(2, integer), true)"),
        ("array(2, integer) == array(2.0, 'integer')", "true"),
        ("array(2, integer) == array(2, real)", "false"),
        ("'x = ' || f(1)", "x = f(1)"),
    ]);
}

#[test]
fn lines_of_code_join_as_lines() {
    gives(&[
        ("'' || gen('a', '=', 1) || '' || label('L') || gen('halt')", "a = 1\nL:\nhalt"),
        ("gen('a') || 'b'", "a\nb"),
        ("gen('goto ', 7)", "goto 7"),
    ]);
}

#[test]
fn logic_skips_what_it_does_not_need() {
    gives(&[
        ("1 == 1 || 1 / 0 > 2", "true"),
        ("1 == 2 || 2 == 2", "true"),
        ("1 == 2 and 1 / 0 > 2", "false"),
        ("not (1 == 1 or 1 / 0 > 2)", "false"),
        ("if 1 < 2 then 3 else 1 / 0", "3"),
    ]);
}

#[test]
fn what_has_no_meaning_is_an_error() {
    for (expression, words) in [
        ("1 / 0", "division by zero"),
        ("1 mod 0.0", "division by zero"),
        ("0 ^ -1", "division by zero"),
        ("10.0 ^ 400", "too large"),
        ("10 ^ 400 * 0.5", "too large"),
        ("(-8) ^ 0.5", "not a real number"),
        ("'a' + 1", "write `||`"),
        ("(1 < 2) || 'a'", "cannot join"),
        ("'a' || (1 < 2)", "cannot join"),
        ("[1] || 2", "list || [item]"),
        ("sqrt(4) * 2", "function f(x)"),
        ("width * 2", "the constant `width`"),
        ("if 1 then 2 else 3", "true or false"),
        ("1 < 'a'", "no order"),
        ("max(integer, real)", "define your own"),
    ] {
        run_rules("", &format!("S.v := {expression}")).fails_with(words);
    }
}

#[test]
fn a_terminal_is_a_number_if_it_looks_like_one() {
    for (text, printed) in [
        ("007", "7"),
        ("2.50", "2.5"),
        ("-0", "0"),
        ("-0.0", "0"),
        ("1e3", "1000"),
        ("0123456789012345678901234567890", "123456789012345678901234567890"),
        ("inf", "inf"),
        ("1_0", "1_0"),
        (".", "."),
        ("", ""),
    ] {
        assert_eq!(Value::of_text(text).to_string(), printed);
    }
}

#[test]
fn a_term_draws_as_a_tree() {
    let run = run_rules("", "S.v = f('+', merge([1], [g()]))");
    assert_eq!(format!("{:#}", run.root("v").to_ast()), "f\n├── +\n└── [ ]\n    ├── 1\n    └── g");
}
