//! The statements for an editor: each slip gets one message, and none changes a grammar's class.

use attrgram_compiler::analysis::Class;

use crate::support::{assert_faults, rules};

#[test]
fn each_slip_gets_one_message() {
    let rows = [
        (r#"%declare id as "class";"#, "at declare: `%declare` is not a statement", "`%declares`?"),
        ("%prec X;", "`%prec` is not a statement", "before the body"),
        ("%;", "at %: `%` is not a statement", "there are"),
        (r#"declares id as "class";"#, "at declares: `declares` needs a `%`", "%declares X as"),
        ("%declares id;", "at id: `%declares` needs `as` after `id`", "%declares X as"),
        (r#"%declares "(" as "class";"#, "the name or the label", "%declares X as"),
        (r#"%declares id as "clas";"#, r#"knows no kind "clas""#, r#""class"?"#),
        ("%declares id as class;", "at class: the kind of a declaration is text", r#"as "class""#),
        (r#"%declares di as "class";"#, "at di: this production has no `di`", "`id`"),
        (r#"%declares T as "class";"#, "at T: `T` is in a list or an option", "`for T { }`"),
        ("%refers id.text to T;", "needs `to` after `id`", "%refers X to"),
        ("%refers id to;", "at to: `%refers` needs a value after `to`", "%refers X to"),
        ("%hover id, id.text;", "needs a format string", "%hover X, "),
        ("for T { %complete T to [0]; }", "needs `with` after `T`", "%complete X with"),
        ("if true { %refers id to T; }", "at refers: `%refers` must stand directly", "move it"),
        ("for T { if true { %refers id to T; } }", "must stand directly", "move it"),
        (r#"%refers id to { error!(id, "m"); T };"#, "cannot report", "a check of its own"),
    ];
    for (statement, message, help) in rows {
        let spec = format!(r#"token id = "[a-z]+"; S -> id "(" T* {{ {statement} }} T -> "!""#);
        let compiled = rules(&spec);
        assert_faults(&compiled, &[message]);
        let found = compiled.faults[0].help.as_deref().unwrap_or_default();
        assert!(found.contains(help), "{statement}: {found}");
    }
}

#[test]
fn a_statement_reads_but_leaves_the_class_alone() {
    let compiled = rules(
        r#"token id = "[a-z]+"; syn size: usize on S; syn inside: u8 on T; syn remote: u8 on T;
        S -> T* id {
            S.size = T.len();
            for T { %hover T, "{} {} {}", S.size, T.inside, T->remote; }
        }
        T -> "!" { T.inside = 1; T.remote = 2; }"#,
    );
    assert_faults(&compiled, &[]);
    assert_eq!(compiled.analysis.map(|analysis| analysis.class), Some(Class::SAttributed));
}

#[test]
fn the_words_are_still_names() {
    let compiled = rules(
        r#"token hover = "[a-z]+";
        S -> hover* { let refers: usize = 2; for hover { assert!(hover.index % refers < 2); } }"#,
    );
    assert_faults(&compiled, &[]);
}
