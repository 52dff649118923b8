//! The wording of syntax errors in Lua, which describes its symbols, and in Pascal, which does not.

use attrgram_specs::minipascal;

use crate::lua::spec::lua;

fn lua_error(text: &str) -> String {
    lua::parse(text).unwrap_err().to_string()
}

/// The first error in the statements of a program, which start on line 2.
fn pascal_error(statements: &str) -> String {
    let errors = minipascal::parse(&format!("program p; begin\n{statements}")).unwrap_err();
    errors.diagnostics()[0].message.clone()
}

#[test]
fn an_unfinished_token_is_reported_where_it_began() {
    for (text, error) in [
        ("x = \"a\ny = 1", "1:5: unclosed string: this quote is not closed on its line"),
        ("x = 'a\\", "1:5: unclosed string: this quote is never closed"),
        ("f()\n--[[ a\nb", r#"2:1: unclosed comment: this "--[[" has no "]]""#),
    ] {
        assert_eq!(lua_error(text), error);
    }
    assert_eq!(pascal_error("(* a\nend p."), r#"unclosed comment: this "(*" is never closed"#);
}

#[test]
fn a_missing_closer_names_its_opener() {
    for (text, ending) in [
        ("function f()\n if x then\n end\n", r#"the "function" on line 1 is not closed"#),
        ("f(function()\n g()\n)", r#"the "function" on line 1 is not closed"#),
        ("function f()\n x =", r#"the "function" on line 1 is not closed"#),
        ("f(1, 2\ng()", r#"the "(" on line 1 is not closed"#),
        ("f(\ng(\n1 +", r#"the "(" on line 2 is not closed"#),
        ("do\n x = {1,\nend", r#"the "{" on line 2 is not closed"#),
        ("if x\n f()\nend", r#"the "if" on line 1 is unfinished"#),
    ] {
        let error = lua_error(text);
        assert!(error.ends_with(ending), "{text}: {error}");
    }
}

#[test]
fn an_opener_that_is_closed_is_not_blamed() {
    for text in ["x = {\n a = 1\n b = {}\n}", "do\n x = 1 1\nend", "do\n x = 1 @\nend"] {
        let error = lua_error(text);
        assert!(!error.contains("on line"), "{text}: {error}");
    }
    assert_eq!(
        pascal_error("x := 1\nx := 2\nend p."),
        r#"unexpected id "x"; expected ";", "end" or an operator"#
    );
}

#[test]
fn lists_are_short() {
    for (text, error) in [
        ("if x = 1 then end", r#"1:6: unexpected "="; expected "then" or an operator"#),
        ("if then", r#"1:4: unexpected "then"; expected an expression"#),
        ("do f() else end", r#"1:8: unexpected "else"; expected "end" or a statement"#),
        (r#"f(a, b.c 1)"#, r#"1:10: unexpected number "1"; expected ")", "," or an operator"#),
        (r#"f(1 "b")"#, r#"1:5: unexpected string "b"; expected ")", "," or an operator"#),
    ] {
        assert_eq!(lua_error(text), error);
    }
    assert_eq!(pascal_error("x := ;\nend p."), r#"unexpected ";"; expected Expr"#);
}
