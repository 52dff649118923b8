//! Each slip in the extras of a diagnostic gets one message, with its fix.

use crate::support::{assert_faults, rules};

fn body(statement: &str) -> attrgram_compiler::Compiled {
    rules(&format!(r#"token id = "[a-z]+"; S -> id {{ {statement}; }}"#))
}

#[test]
fn each_slip_gets_one_message() {
    let rows = [
        (r#"error!(id, "m"; lable(id, "l"))"#, "at lable: `lable` is not an extra", "`label`?"),
        (r#"error!(id, "{}"; id.text)"#, "at id: `id` is not an extra", "before the `;`"),
        (r#"error!(id, "m"; "n")"#, "expected an extra", "`note`"),
        (r#"error!(id; "m")"#, "at error: `error!` needs a place", "write `error!(X, "),
        (r#"error!(id, "m", note("n"))"#, "at note: extras follow a `;`", "before `note`"),
        (r#"warning!(id, "{} {x}", 1, x = 2, code("c"))"#, "at code: extras follow", "to `;`"),
        (r#"ensure!(f(), id, else (), help("h"))"#, "at help: extras follow", "to `;`"),
        (r#"ensure!(f(), id, else (); helps("h"))"#, "not an extra", "`help`?"),
        (r#"error!(id, "m"; note("n"); help("h"))"#, "at ;: expected `,`", "`,` between"),
        (r#"error!(id, "m"; note("n") help("h"))"#, "at help: expected `,`", "`,` between"),
        (
            r#"error!(id, "m"; code = "c")"#,
            "at code: `code` takes its arguments",
            r#"code("name")"#,
        ),
        (r#"error!(id, "m"; label("l"))"#, "`label` needs a place", "label(X, "),
        (r#"error!(id, "m"; label("l", id))"#, "`label` needs a place", "label(X, "),
        (r#"error!(id, "m"; label(id))"#, "`label` needs a place", "label(X, "),
        (r#"error!(id, "m"; note())"#, "`note` needs a format string", "note("),
        (r#"error!(id, "m"; help(id.text))"#, "needs a format string", r#"help("{}", value)"#),
        (r#"error!(id, "m"; note(format!("n")))"#, "needs a format string", "note("),
        (r#"error!(id, "m"; fix(id, "x"))"#, "`fix` needs a place, the new text", "fix(X, "),
        (r#"error!(id, "m"; help("a"), help("b"))"#, "only one `help`", "`note`"),
        (r#"error!(id, "m"; code("a"), code("b"))"#, "only one `code`", "remove"),
        (r#"error!(id, "m"; code(12))"#, "`code` needs one text", r#"code("name")"#),
        (r#"error!(id, "m"; code(twice))"#, "at twice: the code", r#"code("twice")"#),
        (r#"error!(id, "m"; note("{id.text}"))"#, "cannot read an attribute", "as an argument"),
    ];
    for (statement, message, help) in rows {
        let compiled = body(statement);
        assert_faults(&compiled, &[message]);
        let found = compiled.faults[0].help.as_deref().unwrap_or_default();
        assert!(found.contains(help), "{statement}: {found}");
    }
}

#[test]
fn a_function_may_have_the_name_of_an_extra() {
    for format in ["{} {}", "{1} {0}", "{:.*}", "{:1$}", "{{{}}} {:?}"] {
        assert_faults(&body(&format!(r#"error!(id, "{format}", note(1), label(2))"#)), &[]);
    }
}
