//! The example that runs programs.

fn run(text: &str) -> Result<Vec<i64>, String> {
    let mut printed = vec![];
    crate::machine::run(text, &mut |number| printed.push(number)).map_err(|e| e.to_string())?;
    Ok(printed)
}

#[test]
fn loops_and_calls_run() {
    let sample = include_str!("../../examples/interpreter/sample.tiny");
    assert_eq!(run(sample).unwrap(), [21, 0, 1, 1, 2, 3, 5, 8, 13]);
    let root = "fn root(n) { i = 0; while 1 { if n < i * i { return i - 1; } i = i + 1; } }";
    assert_eq!(run(&format!("{root} i = 7; print root(99); print i;")).unwrap(), [9, 7]);
    assert_eq!(run("fn f() {} print f(); print (1 + 2) * 3 - 8 / 2 == 5;").unwrap(), [0, 1]);
}

#[test]
fn a_wrong_program_gets_an_error_at_its_place() {
    for (text, error) in [
        ("print 1 / 0;", "1:7: division by zero"),
        ("print 9223372036854775807 + 1;", "1:7: overflow"),
        ("x = 1; fn", "1:8: "),
        ("fn f() { return x; } x = 1; print f();", "1:17: `x` has no value"),
        ("print f();", "1:7: `f` is not a function"),
        ("fn f(a) {} print f();", "1:18: wrong number of arguments: expected 1"),
        ("fn f() {} fn f() {}", "1:14: `f` is defined twice"),
        ("if 0 { return 1; }", "1:8: `return` outside a function"),
    ] {
        let found = run(text).unwrap_err();
        assert!(found.starts_with(error), "{text}: {found}");
    }
}

#[test]
fn deep_recursion_is_an_error() {
    let sum = "fn sum(n) { if n == 0 { return 0; } return n + sum(n - 1); }";
    assert_eq!(run(&format!("{sum} print sum(3000);")).unwrap(), [4_501_500]);
    for text in [
        format!("{sum} print sum(0 - 1);"),
        "fn f() { return f(); } print f();".into(),
        format!("print 0{};", "+1".repeat(20_000)),
        "if 1 {".repeat(20_000) + &"}".repeat(20_000),
    ] {
        assert!(run(&text).unwrap_err().ends_with("nested too deeply"));
    }
}
