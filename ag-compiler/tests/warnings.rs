//! Warnings of specs that compile and give a wrong answer: a skip that swallows a token, and a
//! read of the wrong end of a chain.

mod support;

use support::{assert_faults, file, rules};

fn lines(declarations: &str, end: &str) -> attrgram_compiler::Compiled {
    rules(&format!(r#"token id = r"[a-z]+"; {declarations} S -> L ++ {end}; L -> id*"#))
}

#[test]
fn a_skip_of_all_whitespace_swallows_a_line_end() {
    let compiled = lines(r#"skip r"\s+";"#, r#""\n""#);
    assert_faults(&compiled, &[r#"the skip `r"\s+"` can swallow the token `"\n"`"#]);
    let fault = &compiled.faults[0];
    assert_eq!(
        fault.notes,
        [r#"the longest match wins, so in " \n" the parser never sees that token"#]
    );
    assert_eq!(
        fault.help.as_deref().unwrap(),
        r"remove the skip, or leave `\n` out of it: whitespace that begins no token is skipped anyway"
    );
}

#[test]
fn other_skips_and_tokens_of_that_kind() {
    for (declarations, end) in [
        (r#"skip r"[\r\n]+";"#, r#""\n""#),
        (r#"skip r"\n+";"#, r#""\n""#),
        (r#"skip r"[ \t]+";"#, r#""\t""#),
        (r#"token end = r";|\r?\n"; skip r"\s+";"#, "end"),
        (r##"skip r"#[^\n]*\n";"##, r#""\n""#),
        (r##"skip r"#.*";"##, r#""\r\n""#),
    ] {
        assert_faults(&lines(declarations, end), &["can swallow"]);
    }
}

#[test]
fn skips_that_leave_line_ends_or_mean_to_take_them() {
    for skip in
        [r"[^\S\n]+", r"[ \t\r]+", "#.*", r"/\*([^*]|\*+[^*/])*\*+/", r"\\\r?\n", r"\n[ \t]+"]
    {
        assert_faults(&lines(&format!("skip r\"{skip}\";"), r#""\n""#), &[]);
    }
    assert_faults(&lines(r#"skip r"\s+";"#, r#"";""#), &[]);
    assert_faults(&lines(r##"token end = r"\r?\n"; skip r"#.*";"##, "end"), &[]);
}

#[test]
fn without_automatic_whitespace_the_skip_is_still_needed() {
    let spec = r#"#[grammar(whitespace = false)] mod m { rules! { skip r"\s+"; S -> "a" "\n" } }"#;
    let help = file(spec).faults.remove(0).help.unwrap();
    assert_eq!(help, r"leave `\n` out of the skip, as `[^\S\n]+` does");
}

fn sum(body: &str) -> attrgram_compiler::Compiled {
    rules(&format!(
        r#"chain n: u32 on E = 0; syn place: u32 on E = 0;
        E -> E1 "+" "x" {{ {body} }} | "x""#
    ))
}

#[test]
fn a_read_after_the_equation_for_a_chain() {
    let compiled = sum("E.n = E1.n + 1; E.place = E.n + E.n;");
    assert_faults(
        &compiled,
        &["warning at E: `E.n` is the value that came in, not the one set before it"],
    );
    assert_eq!(
        compiled.faults[0].help.as_deref().unwrap(),
        "for the new value write `E.n@out`; if the old one is meant, write `E.n@in`"
    );
    for body in ["let t: u32 = E.n; E.place = t;", r#"ensure!(E.n < 9, E, "too many");"#] {
        assert_faults(&sum(&format!("E.n = E1.n + 1; {body}")), &["came in"]);
    }
}

#[test]
fn reads_that_are_clear() {
    for body in [
        "E.n = E1.n + 1; E.place = E.n@out;",
        "E.n = E1.n + 1; E.place = E.n@in;",
        "E.place = E.n; E.n = E1.n + 1;",
        "E1.n = 0; E.n = E.n + 1; E.place = E.n;",
        "E.n = 7; E1.n = E.n + 1;",
        "E.n = E1.n + t; let t: u32 = E.n;",
    ] {
        assert_faults(&sum(body), &[]);
    }
}

#[test]
fn only_a_chain_has_ends_and_they_are_only_read() {
    for body in ["E.place = E1.place@out;", "E.place = other.n@out;", "E.place = E1.text@out;"] {
        assert_faults(&sum(body), &["`@out` must follow a chain"]);
    }
    assert_faults(&sum("E.n@out = E1.n;"), &["`@in` and `@out` are only for reading"]);
    let circular = sum("E.n = E.n@out + E1.n;");
    assert!(circular.faults[0].message.contains("circular"), "{:#?}", circular.faults);
}

#[test]
fn an_end_is_shown_as_it_was_written() {
    let grammar = sum("E.place = E.n@out + E1.n@in;").grammar.unwrap();
    assert!(grammar.equations.iter().any(|e| e.text.contains("E.place = E.n@out + E1.n@in")));
}
