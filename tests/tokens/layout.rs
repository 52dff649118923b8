//! `%newline`, `%indent` and `%dedent` in real grammars.

use attrgram::grammar;

use crate::common::both;
use crate::{check, symbols};

both!(blocks {
    rules! {
        token id = r"[a-z]+";
        skip r"#[^\n]*";
        soft "match";
        brackets "(" ")";

        syn texts: Vec<String> on File, Stmt, Block;

        File -> Stmt* as file { File.texts = Stmt.texts.concat(); }
        Stmt -> Word+ (%newline | ";") as simple { Stmt.texts = vec![Stmt.text.into()]; }
            | "match" ":" %newline Block as nested {
                Stmt.texts = [vec![format!("{}:{}", Block.line, Block.column)], Block.texts].concat();
            }
            | "twice" Word %newline { child W: Stmt = build::simple(vec![Word, Word], ";"); ..W }
        Block -> %indent Stmt+ %dedent as block { Block.texts = Stmt.texts.concat(); }
        Word -> id as name {} | "(" Word1* ")" {}
    }
});

fn read(text: &str) -> String {
    blocks::agree(text);
    symbols(blocks::scheduled::parse(text))
}

#[test]
fn a_soft_keyword_looks_past_layout() {
    check(
        read,
        &[
            ("match\nmatch:\n match", "id %newline match : %newline %indent id %newline %dedent"),
            (
                "match:\n match:\n  a\nmatch:\n b",
                "match : %newline %indent match : %newline %indent id %newline %dedent %dedent \
             match : %newline %indent id %newline %dedent",
            ),
            ("twice (a\n  b)", "twice ( id id ) %newline"),
        ],
    );
}

#[test]
fn a_node_starts_and_ends_with_its_words() {
    let output = blocks::scheduled::run("match: # c\n\n  a b # d\n  (e\n)\n\nf").unwrap();
    assert_eq!(output.texts, ["3:3", "a b", "(e\n)", "f"]);
}

#[test]
fn wrong_indentation_is_named() {
    let start = "3:1: unexpected indentation: this line";
    check(
        read,
        &[
            ("match:\n    a\n  b", &format!("{start} goes back to no level that is open")),
            (
                "match:\n\ta\n        b",
                &format!("{start} and its block differ in their tabs and spaces"),
            ),
        ],
    );
    assert!(read("a\n  b").starts_with("2:1: unexpected indentation"));
    assert!(read("\u{feff} a").starts_with("1:1: unexpected indentation"));
    assert!(read("(a\nb\n").contains(r#"the "(" on line 1 is not closed"#));
}

#[test]
fn the_views_show_layout() {
    let tree = blocks::scheduled::parse("match:\n  a").unwrap();
    let annotated = blocks::scheduled::annotate(&tree).unwrap();
    serde_json::from_str::<serde_json::Value>(&annotated.to_json()).unwrap();
    roxmltree::Document::parse(&annotated.to_svg()).unwrap();
    let views = [
        annotated.to_string(),
        annotated.to_json(),
        annotated.to_dot(),
        annotated.to_svg(),
        annotated.to_html(),
    ];
    for view in views {
        assert!(
            ["%newline", "%indent", "%dedent"].iter().all(|name| view.contains(name)),
            "{view}"
        );
    }
    assert_eq!(tree.node_at(9).map(|node| node.text()), Some("a"));
}

#[test]
fn a_built_tree_needs_no_layout() {
    use blocks::scheduled::build::{block, file, name, nested, simple, tree};

    let built = tree("", file(vec![nested(block(vec![simple(vec![name("a")], "")]))]));
    let tokens = built.root().descendants().filter(|node| node.is_token());
    let expected = ["\"match\"", "\":\"", "%newline", "%indent", "id", "%newline", "%dedent"];
    assert_eq!(Vec::from_iter(tokens.map(|token| token.symbol())), expected);
}

#[grammar]
mod lines {
    rules! {
        token id = r"[a-z]+";
        skip nested "/*" "*/";
        soft %newline;

        File -> Line* {}
        Line -> id ++ "+" %newline {}
    }
}

#[test]
fn without_indent_only_line_ends_count() {
    check(
        |text| symbols(lines::parse(text)),
        &[
            ("  a\n\tb\n c", "id %newline id %newline id %newline"),
            ("a /*\n*/ + b", "id + id %newline"),
            // A soft line end is left out where the line cannot end.
            ("a +\n\n b\nc", "id + id %newline id %newline"),
            ("\n\n", ""),
        ],
    );
}
