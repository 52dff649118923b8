//! The ways to write a rule, and what is inferred from rules.

use crate::common::{assert_inferred, assert_read};

/// Checks the clean spelling of rules that stand below `S -> id`.
#[track_caller]
fn assert_rules(cases: &[(&str, &str)]) {
    for (rules, expected) in cases {
        let expected = format!("1) S -> id {{ {expected} }}");
        assert_read(&[(&format!("S -> id\n{rules}"), &expected)]);
        assert_read(&[(&format!("S -> id {{ {rules} }}"), &expected)]);
    }
}

#[test]
fn where_a_rule_ends() {
    assert_rules(&[
        (
            "S.a = 1, S.b := 2; S.c ← 3\nS . d <- 4 S.e = 5",
            "S.a = 1; S.b = 2; S.c = 3; S.d = 4; S.e = 5",
        ),
        ("S.a =\n1 +\n2\n- f(3,\n4)\n|| 5", "S.a = 1 + 2 - f(3, 4) || 5"),
        (
            "S.a = if true\nthen\n1\nelse\n2\nend if\nS.b = 3",
            "S.a = if true then 1 else 2; S.b = 3",
        ),
        ("S.a = true ?\nx : y", "S.a = if true then x else y"),
    ]);
}

#[test]
fn when_a_single_equals_sign_compares() {
    assert_rules(&[
        ("S.a = S.b = 1", "S.a = S.b = 1"),
        ("S.a := id.name = x", "S.a = id.name == x"),
        ("S.a = if id.name = x then 1 else 2", "S.a = if id.name == x then 1 else 2"),
        ("Condition: id.name = x", "Predicate: id.name == x"),
        ("Predicates:\n1 < 2\n2 ≠ 3", "Predicate: 1 < 2; Predicate: 2 != 3"),
    ]);
}

#[test]
fn branches_and_groups() {
    let both = "if true then { f(1); f(2) } else f(3); f(4)";
    assert_rules(&[
        ("if (true) { f(1); f(2); } else { f(3); } f(4)", both),
        ("if (true)\n{ f(1); f(2) }\nelse f(3);\nf(4)", both),
        ("if true then begin f(1); f(2) end else f(3); f(4)", both),
        ("IF true THEN\nf(1)\nf(2)\nELSE\nf(3)\nEND IF\nf(4)", both),
        (
            "if (true) f(1); else if (false) f(2); f(3)",
            "if true then f(1) else if false then f(2); f(3)",
        ),
        (
            "if true then if false then f(1) else f(2)",
            "if true then { if false then f(1) else f(2) }",
        ),
        (
            "if true then if false then f(1) end if else f(2)",
            "if true then { if false then f(1) } else f(2)",
        ),
        (
            "if true then f(1) elif false then f(2); f(3) endif",
            "if true then f(1) else if false then { f(2); f(3) }",
        ),
        ("begin = 1; end = begin; f(end)", "begin = 1; end = begin; f(end)"),
    ]);
}

#[test]
fn operators() {
    assert_rules(&[
        ("S.a = (1 - 2) - (3 - 4) × 5 ÷ 6 % 7 div 8", "S.a = 1 - 2 - (3 - 4) * 5 / 6 mod 7 div 8"),
        ("S.a = -(2 ^ (3 ** -4)) + (-2) ^ 2.50", "S.a = -2 ^ 3 ^ -4 + (-2) ^ 2.5"),
        ("S.a = (!(1 ≤ 2) && 2 ≥ 1) || (x or y)", "S.a = not (1 <= 2) and 2 >= 1 || (x or y)"),
        (
            "S.a = (true ? 1 : false ? 2 : 3) + length([1, []])",
            "S.a = (if true then 1 else if false then 2 else 3) + length([1, []])",
        ),
        ("n = 0; n += 2; n++", "n = 0; n = n + 2; n = n + 1"),
        ("S.a = array(1..9, x)", "S.a = array(1 || '..' || 9, x)"),
    ]);
}

#[test]
fn calls() {
    assert_rules(&[
        (
            "t = new Temp(); u = NewLabel; v = new_temp()",
            "t = newtemp(); u = newlabel(); v = newtemp()",
        ),
        ("EMIT(id.place':=' 'x' nextquad + 1)", "emit(id.place, ':=', 'x', nextquad + 1)"),
        ("S.a = new Node(+, new Max(1), If(div))", "S.a = Node('+', new Max(1), new If('div'))"),
        ("print \"it's\"; print *; error", "print(\"it's\"); print('*'); error()"),
        ("top.put(id.lexeme, error)", "top.put(id.lexeme, error)"),
    ]);
    assert_read(&[(
        "S -> a  print(is-odd(3))\nfunction is-odd(n) = if n = 0 then false\n  else not is-odd(n-1)",
        "function is-odd(n) = if n == 0 then false else not is-odd(n - 1) 1) S -> a { print(is-odd(3)) }",
    )]);
}

#[test]
fn a_repeated_symbol_is_read_in_turn() {
    assert_read(&[(
        "E -> E - E { E.v = E.v - E.v } | a { E.v = 1 }",
        "1) E -> E1 - E2 { E.v = E1.v - E2.v } 2) E -> a { E.v = 1 }",
    )]);
}

#[test]
fn implied_rules() {
    assert_read(&[
        (
            "S -> E\nE -> ( T )\nT -> a {T.v = 1}",
            "1) S -> E // implied: S.v = E.v 2) E -> ( T ) // implied: E.v = T.v 3) T -> a { T.v = 1 }",
        ),
        ("S -> T {S.v = 2}\nT -> a {T.v = 1}", "1) S -> T { S.v = 2 } 2) T -> a { T.v = 1 }"),
        (
            "P -> S ; {print(S.nextList)}\nS -> a",
            "1) P -> S ; { print(S.nextList) } 2) S -> a // implied: S.nextList = []",
        ),
    ]);
}

#[test]
fn attributes_variables_and_constants() {
    assert_inferred(&[
        (
            "S -> A {A.i = S.base; S.v = A.text}\nA -> a",
            "synthesized: S.v // inherited: S.base A.i // input, text: A.text",
        ),
        ("S -> id {t = 1; print(t)} | a {if true then t = 1 else t = 2; print(t)}", "local: t"),
        ("S -> {t = 1} A\nA -> a {if true then t = 2; print(t)}", "shared: t"),
        ("function f() = t\nS -> a {t = 1; print(f())}", "shared: t"),
        ("S -> id {id.type = real; print(id.type)}", "constants: real // local: id.type"),
        (
            "S -> id num {S.n = leaf(id, id.entry); print(num)}",
            "constants: id // constructors: leaf",
        ),
    ]);
}
