//! Repair, where it meets `%error`, precedence, copies and long texts.

use std::cell::Cell;

use attrgram::Node;

use crate::lines;

thread_local! {
    static SCANS: Cell<usize> = const { Cell::new(0) };
}

fn counted(_opener: &str, _rest: &str) -> Result<Option<usize>, String> {
    SCANS.set(SCANS.get() + 1);
    Ok(Some(0))
}

#[attrgram::grammar(workspace)]
mod statements {
    rules! {
        token id = "[a-z]" then crate::repair::counted;
        syn names: usize on Program, Stmt, E = 0, merge |a, b| a + b;
        nonassoc "<";
        right "^";

        Program -> Stmt*
        Stmt -> id "=" E ";" | %error ";" | "{" Stmt* "}"
              | "!" E ";" { child Copy: Stmt = build::show(E); Stmt.names = Copy.names; }
              | "?" E ";" as show
        E -> E1 "<" E2 | E1 "^" E2 | "(" E1 ++ "," ")"
           | id { E.names = 1; ensure!(id.text != "", id, "no name"); }
    }
}

fn tokens(text: &str) -> (String, Vec<String>) {
    let (tree, errors) = statements::parse_repairing(text);
    let show = |token: Node| match token.is_missing() {
        true => format!("[{}]", token.symbol().trim_matches('"')),
        false => token.text().into(),
    };
    let tokens = tree.root().descendants().filter(Node::is_token).map(show);
    (Vec::from_iter(tokens).join(" "), lines(&errors))
}

#[test]
fn an_error_production_takes_what_no_small_edit_mends() {
    assert_eq!(tokens("a = b; c = (d e); f = g;").0, "a = b ; c = ( d [,] e ) ; f = g ;");
    let (found, errors) = tokens("a = b; c = = ) ) <; f = g;");
    assert_eq!(found, "a = b ; c = = ) ) < ; f = g ;");
    assert_eq!(errors, ["1:12: unexpected \"=\"; expected \"(\" or id"]);
    assert_eq!(tokens("{ { a = ; }").0, "{ { a = [id] ; } [}]");
    assert_eq!(tokens("{ a = (b,").0, "{ a = ( b , [id] [)] [;] [}]");
}

#[test]
fn precedence_is_respected() {
    let (found, errors) = tokens("a = b < c < d;");
    assert_eq!((&*found, errors.len()), ("a = b < c [^] d ;", 1));
}

#[test]
fn the_copy_of_a_missing_token_is_missing() {
    let mut workspace = statements::Workspace::new();
    workspace.set("", "! a ^ ;");
    assert_eq!(lines(&workspace.diagnostics()), ["1:6: missing id"]);
    workspace.read(|all| {
        let root = all.file("").unwrap().root();
        assert_eq!(root.names(), Some(&2));
        assert_eq!(root.descendants().filter(Node::is_missing).count(), 2);
    });
}

/// Each name that is read, in a trial too, is counted.
#[test]
fn the_work_is_linear() {
    for piece in ["a = (b c);\n", "a a ) ", "{ a = b;\n", "a ^ b ^ c = ", "(a ", "a = b ^ ^ (c;\n"]
    {
        let [small, large] = [2000, 8000].map(|count| {
            SCANS.set(0);
            statements::parse_repairing(&piece.repeat(count));
            SCANS.get()
        });
        assert!(large <= 5 * small, "{piece}: {small} {large}");
    }
}
