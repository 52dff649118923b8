//! Each slip with `soft`, `then`, `brackets`, `describe`, `ignore_case` and layout gets one message.

use attrgram_compiler::Compiled;

use crate::support::{assert_faults, file, rules};

fn with_id(text: &str) -> Compiled {
    rules(&format!(r#"token id = r"[a-z]+"; {text}"#))
}

/// Asserts that there is one fault, and that its message or its help has this text.
#[track_caller]
fn assert_one(compiled: &Compiled, part: &str) {
    assert_faults(compiled, &[""]);
    let fault = &compiled.faults[0];
    let said = format!("{}\n{}", fault.message, fault.help.as_deref().unwrap_or_default());
    assert!(said.contains(part), "no `{part}` in: {said}");
}

/// Each row is a text, and a part of what is said of it.
#[track_caller]
fn assert_each(rows: &[(&str, &str)]) {
    rows.iter().for_each(|(text, part)| assert_one(&with_id(text), part));
}

#[test]
fn soft() {
    assert_each(&[
        ("soft; S -> id", r#"as in `soft "async" "await";`"#),
        (r#"soft ("a" | "b"); S -> "a" "b" id"#, "list them as in"),
        (r#"soft "a", "b"; S -> "a" "b" id"#, "remove the commas"),
        (r#"soft a; S -> "a" id"#, r#"in quotes: `"a"`"#),
        ("soft S; S -> id", "list its tokens"),
        (r#"soft token k = "K"; S -> k id"#, "write `token k = ...; soft k;`"),
        (r#"token k = "K" soft; S -> k id"#, "write `token k = ...; soft k;`"),
        (r#"soft skip r"!"; S -> id"#, "a skip cannot be soft"),
    ]);
    let unended = with_id(r#"soft "a" token k = "K"; S -> "a" id k"#);
    assert_faults(&unended, &["at token: expected `;` before this"]);
}

#[test]
fn then() {
    assert_each(&[
        (r#"token k = "K" then; S -> k id"#, "expected the name of a function"),
        (r#"token k = "K" then |a, b| Ok(None); S -> k id"#, "expected the name of a function"),
        (r#"token k = "K" then S -> k id"#, "expected the name of a function"),
        (r#"token k = "K" then f(); S -> k id"#, "not a call"),
        (r#"token k = "K" { v: u8 = 1 } then f; S -> k id"#, "right after a pattern"),
        (r#"token k = "K"; then f; S -> k id"#, "right after a pattern"),
        ("token k = then f; S -> k id", "expected a pattern"),
        ("skip then f; S -> id", "expected a pattern"),
        (r#"skip nested "(*" "*)" then f; S -> id"#, "ends at its closer"),
    ]);
}

#[test]
fn brackets_and_descriptions() {
    let lines = r#"S -> "(" id ")" "[" "]" %newline"#;
    for (declaration, part) in [
        (r#"brackets "()" "[]";"#, r#"write `"(" ")"`"#),
        ("brackets ( );", r#"as in `brackets "(" ")" "[" "]";`"#),
        (r#"brackets "(" ")" "[";"#, "has no partner"),
        (r#"brackets "(" "[" ")" "]";"#, "each opener and then its closer"),
        (r#"describe id = "a name";"#, r#"write `describe id "a name";`"#),
        (r#"describe "a word" id;"#, r#"write `describe id "a word";`"#),
        (r#"describe id "a name", S "a line";"#, "a `describe` of its own"),
        (r#"describe id "a name" S "a line";"#, "a `describe` of its own"),
        (r#"describe id "a\nname";"#, "cannot have a line end"),
        (r#"token k = "K" describe "a k";"#, "describe k"),
    ] {
        assert_one(&with_id(&format!("{declaration} {lines}")), part);
    }
}

#[test]
fn options() {
    for (option, part) in [
        ("ignore_case = true", "write `ignore_case` alone"),
        ("case_insensitive", "did you mean `ignore_case`?"),
        ("layout", "turns layout on"),
    ] {
        assert_one(
            &file(&format!(r#"#[grammar({option})] mod m {{ rules! {{ S -> "a" }} }}"#)),
            part,
        );
    }
    assert_each(&[("ignore_case; S -> id", "write `#[grammar(ignore_case)]`")]);
}

#[test]
fn the_names_of_layout() {
    assert_each(&[
        ("S -> id %NEWLINE", "did you mean `%newline`?"),
        ("S -> id %newlin", "did you mean `%newline`?"),
        ("S -> id %indent id %outdent", "did you mean `%dedent`?"),
        ("S -> id NEWLINE", "write `%newline`"),
        ("S -> id % ident", "`%` needs quotes"),
        (r#"token %newline = "\n"; S -> id"#, "is built in"),
        (r#"%newline -> "\n"; S -> id"#, "is built in"),
        ("S -> id %indent id", "no `%dedent`"),
    ]);
}

#[test]
fn layout_where_none_can_come() {
    assert_each(&[
        (
            r#"S -> id ":" %indent id %newline %dedent"#,
            r#"`%indent` never comes right after `":"`"#,
        ),
        (r#"S -> id ":" B; B -> %indent id %newline %dedent"#, "write `%newline %indent`"),
        ("S -> id %newline %indent L+ %dedent; L -> id", "end each statement with `%newline`"),
        ("S -> L %newline; L -> id %newline", "a line has one `%newline`"),
    ]);
    for text in [
        "S -> id %indent id %dedent",
        "S -> id %newline? %indent L* %dedent; L -> id %newline",
        "S -> id %newline+",
        "S -> id %newline %indent S %dedent | %error",
        "soft %newline; S -> id %newline %indent id %dedent",
    ] {
        assert_faults(&with_id(text), &[]);
    }
}

#[test]
fn patterns_that_hide_line_ends() {
    assert_each(&[
        (r#"skip r"\s+"; S -> id %newline"#, r"leave `\n` out of the skip"),
        (r#"S -> id %newline id "\n""#, "takes the line ends that layout needs"),
        (r#"token end = r"\r?\n"; S -> id %newline id end"#, "write `%newline`"),
        (r#"skip r"![^\n]*\n"; S -> id %newline"#, "can swallow a line end"),
        (r#"skip r"\s+"; soft "\n"; S -> id "\n""#, "can swallow the token"),
    ]);
    for skip in [r#"r"!.*""#, r#"r"\\\r?\n""#, r#"r"[ \t\r]+""#, r#"r"\n=begin" then f"#] {
        assert_faults(&with_id(&format!("skip {skip}; S -> id %newline")), &[]);
    }
}

#[test]
fn soft_is_suggested_for_a_token_that_loses_only_out_of_place() {
    let apart = r#"token hex = r"[a-f]+"; S -> "!" hex | "?" id"#;
    assert_one(&with_id(apart), "write `soft hex;`");
    assert_faults(&with_id(&format!("soft hex; {apart}")), &[]);

    let together = with_id(r#"token hex = r"[a-f]+"; S -> hex | id"#);
    assert_eq!(together.faults[0].help.as_deref(), Some("declare the more specific pattern first"));
    assert_each(&[(r#"skip "!"; token k = "!"; soft k; S -> k id"#, "`k` can never match")]);
    assert_faults(&with_id(r#"token k = "k" then f; S -> k id"#), &[]);
}

#[test]
fn soft_is_suggested_for_a_keyword_that_is_listed_as_a_name() {
    let statements = r#"S -> "print" "(" id ")" | Name "(" ")";"#;
    for names in [r#"Name -> id | "print""#, r#"Name -> (id | "print")"#] {
        let advice = r#"take `"print"` out of `Name` and write `soft "print";`"#;
        assert_one(&with_id(&format!("{statements} {names}")), advice);
    }
    assert_faults(&with_id(&format!(r#"soft "print"; {statements} Name -> id"#)), &[]);

    let no_name = with_id(r#"S -> "!" "(" id ")" | Name "(" ")"; Name -> id | "!""#);
    assert!(!no_name.faults[0].help.as_deref().unwrap().contains("soft"));
}

#[test]
fn the_words_are_names_too() {
    for text in [
        r#"token soft = "S"; token then = "T" then then; token skip = "K"; token describe = "D";
           token newline = "N"; soft soft then skip; describe describe "x"; describe "!" "y";
           S -> soft then skip describe newline "!" id"#,
        r#"soft -> then; then -> brackets { } brackets -> describe { } describe -> ignore_case; ignore_case -> id"#,
        "syn soft: u8 on S; syn then: u8 on S; S -> brackets:id describe:id { S.soft = 1; S.then = 2; }",
    ] {
        assert_faults(&with_id(text), &[]);
    }
}
