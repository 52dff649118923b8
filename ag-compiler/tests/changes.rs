//! Code that would silently do something other than it says.

mod support;

use support::{assert_faults, file, rules};

/// Compiles a body that has a list `num`, a child `L` and a local `t`.
#[track_caller]
fn body(statements: &str, expected: &[&str]) {
    let text = format!(
        r#"
        token num = r"[0-9]+" {{ _v: u32 = 1 }}
        syn _all: Vec<u32> on L;
        S -> num* ";" L {{ let t: Pair = make(); {statements} }}
        L -> "x" {{ L._all = vec![]; }}
        "#
    );
    assert_faults(&rules(&text), expected);
}

#[test]
fn no_part_of_a_local_or_a_read_can_be_assigned_to() {
    let statements = [
        "t = make();",
        "for num { t += num._v; }",
        "t.first = 1;",
        "if true { t.first.0 <<= 1; }",
        "t[0] = 1;",
        "*t = 1;",
        "(t) = make();",
        "{ let other; (other, [t, ..]) = pair(); }",
        "Pair { first: t, .. } = make();",
        "Wrapper(t) = make();",
        "each(|x| t += x);",
        "assert!({ t = make(); true });",
        "custom!(t += 1);",
        "L._all[0] = 1;",
        "if true { (L._all, _) = pair(); }",
        "*L->_all = 1;",
    ];
    for statement in statements {
        body(statement, &["is defined once, and cannot be assigned to"]);
    }
}

#[test]
fn a_parameter_cannot_be_assigned_to() {
    let text = r#"syn _f(n: u32): u32 on S; S -> "x" { S._f(n) = { n += 1; n }; }"#;
    assert_faults(&rules(text), &["error at n: `n` is defined once"]);
    let token = r#"token id = "a" { _n: usize = { text = ""; 1 } } S -> id"#;
    assert_faults(&rules(token), &["error at text: `text` is defined once"]);
}

#[test]
fn rusts_own_variables_and_cells_can_be_assigned_to() {
    body("{ let mut t = t; t.first = 1; }", &[]);
    body("each(|mut t| t += 1);", &[]);
    body("*t.borrow_mut() = 1;", &[]);
    body("{ let mut all = vec![]; all[t] = 1; }", &[]);
}

#[test]
fn a_lost_change_gets_a_warning() {
    let statements = [
        "add(&mut L._all, 99);",
        "let n: usize = { grow(&mut L._all) + L._all.len() };",
        "let n: u32 = { let last = num._v.pop(); last + num._v.len() };",
        "let a: u32 = num._v.pop(); let b: usize = num._v.len();",
        "let n: u32 = { while let Some(_) = num._v.pop() {} 1 };",
        "let n: u32 = { for v in num._v.iter_mut() { *v += 1 } num._v[0] };",
        "let n: u32 = { if let Some(ref mut v) = t { *v += 1 } t };",
        "let n: u32 = { bump(&mut *t); t };",
        "add(&mut L->_all, 99);",
    ];
    for statement in statements {
        body(statement, &["so the change is lost"]);
    }
}

#[test]
fn a_change_that_nothing_misses_gets_none() {
    body("let n: u32 = num._v.pop();", &[]);
    body("let n: u32 = { let mut all = vec![]; all.append(&mut L._all); all };", &[]);
    body("let n: u32 = { let r = &mut L._all; r.push(1); r.len() };", &[]);
    body("let n: u32 = { add(&mut { L._all }, 1); L._all.len() };", &[]);
}

#[test]
fn a_string_of_two_lines_gets_a_warning() {
    for string in ["\"a\nb\"", "r#\"a\\\nb\"#", "b\"a\nb\"", "\"a\\\\\nb\"", "custom!([\"a\nb\"])"]
    {
        body(&format!("drop({string});"), &["this string has a line break"]);
    }
    for string in ["\"a\\nb\"", "\"a\\\n\n  b\"", "r\"(?x) a\n b\""] {
        body(&format!("drop({string});"), &[]);
    }
    assert_faults(&rules("/** a\nb */ S -> \"a\""), &[]);
    let skipped = "#[grammar] #[rustfmt::skip] mod m { rules! { S -> \"a\nb\" } }";
    assert_faults(&file(skipped), &[]);
}

#[test]
fn a_closure_in_an_attribute_cannot_reach_the_evaluator() {
    let local = |value| format!("let f: Rc<dyn Fn() -> usize> = {value};");
    body(&local("Rc::new(move || L->_all.len())"), &["outlives its equation, so it cannot"]);
    body(&local("{ let n = 1; Rc::new(|| n + L._all.len()) }"), &["must own what it reads"]);
}
