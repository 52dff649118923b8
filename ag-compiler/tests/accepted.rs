//! Specs that compile with no fault.

mod support;

use support::{assert_faults, file, rules};

#[track_caller]
fn accept(text: &str) {
    assert_faults(&rules(text), &[]);
}

#[test]
fn calculator() {
    let source = r#"
        #[grammar]
        pub mod calc {
            rules! {
                token num = r"[0-9]+" { lexval: i64 = text.parse()? }

                syn val: i64 on L, E, T, F;

                L -> E "$"      { L.val = E.val; }
                E -> E1 "+" T   { E.val = E1.val + T.val; }
                   | T          { E.val = T.val; }
                T -> T1 "*" F   { T.val = T1.val * F.val; }
                   | F          { T.val = F.val; }
                F -> "(" E ")"  { F.val = E.val; }
                   | num        { F.val = num.lexval; }
            }
        }
    "#;
    assert_faults(&file(source), &[]);
}

#[test]
fn declarations() {
    let source = r#"
        #[grammar]
        pub mod decl {
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub enum Type { Integer, Real }

            rules! {
                token id = r"[a-z][a-z0-9]*";

                syn type: Type on T;
                inh in: Type on L;
                syn symbols: Vec<(&'src str, Type)> on D, L;

                D -> T L        { L.in = T.type; D.symbols = L.symbols; }
                T -> "int"      { T.type = Type::Integer; }
                   | "real"     { T.type = Type::Real; }
                L -> L1 "," id  { L1.in = L.in;
                                  L.symbols = { let mut s = L1.symbols; s.push((id.text, L.in)); s }; }
                   | id         { L.symbols = vec![(id.text, L.in)]; }
            }
        }
    "#;
    assert_faults(&file(source), &[]);
}

#[test]
fn precedence() {
    accept(
        r#"
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        nonassoc "<"; left "+" "-"; left "*"; right NEG;
        syn val: i64 on E;
        E -> E1 "+" E2 { E.val = E1.val + E2.val; }
           | E1 "-" E2 { E.val = E1.val - E2.val; }
           | E1 "*" E2 { E.val = E1.val * E2.val; }
           | E1 "<" E2 { E.val = (E1.val < E2.val).into(); }
           | "-" E1 as negate %prec NEG { E.val = -E1.val; }
           | num { E.val = num.lexval; }
    "#,
    );
}

#[test]
fn a_precedence_word_stated_twice_is_not_idle() {
    accept(
        r#"
        left "+" SUM; left "*"; left SUM "-";
        E -> E "+" E | E "-" E | E "*" E | "x"
    "#,
    );
}

#[test]
fn dangling_else() {
    accept(
        r#"
        right "then" "else";
        S -> "if" "c" "then" S1 ("else" S2)? | "x"
    "#,
    );
}

#[test]
fn locals_and_checks() {
    accept(
        r#"
        token id = r"[a-z]+";
        skip r"//[^\n]*";
        skip nested "(*" "*)";
        syn out: String on S;
        S -> a:id "=" b:id {
            S.out = format!("{n} {}", a.text);
            let n: usize = a.text.len() + b.text.len();
            ensure!(n < 9, S, "{n} is too long");
            if a.text == b.text { warning!(b, "the same name"); }
        }
    "#,
    );
}

#[test]
fn stand_ins() {
    accept(
        r#"
        syn val: u32 on S, E, T;
        inh base: u32 on E, T;
        S -> E { E.base = 1; }
        E -> "(" E1 ")" { ..E1 } | T
        T -> "x" { T.val = T.base; }
    "#,
    );
}

#[test]
fn lists_and_options() {
    accept(
        r#"
        token id = r"[a-z]+";
        syn names: Vec<String> on S;
        syn name: String on Item;
        inh position: usize on Item;
        S -> "[" Item ** "," "]" ("as" id)? {
            Item.position = Item.index;
            S.names = Item.name;
            for Item { ensure!(Some(&*Item.name) != id.text, Item, "taken"); }
        }
        Item -> id+ { Item.name = format!("{}{}", id.text.concat(), Item.position); }
    "#,
    );
}

#[test]
fn contexts() {
    accept(
        r#"
        context depth: usize on Leaf = 0;
        syn deepest: usize on S, Leaf = 0, merge usize::max;
        S -> Item*
        Item -> "(" S ")" { S.depth = Item.depth + 1; } | Leaf
        Leaf -> "x" { Leaf.deepest = Leaf.depth; }
    "#,
    );
}

#[test]
fn chains() {
    accept(
        r#"
        chain offset: usize on Decl = 0;
        reverse chain left: usize on Decl = 0;
        Program -> Block+
        Block -> "{" Decl* "}"
        Decl -> "int" { Decl.offset = Decl.offset + 4; Decl.left = Decl.left + 1; } | ";"
    "#,
    );
}

#[test]
fn merges_and_defaults() {
    accept(
        r#"
        syn size: usize on E = 0, merge |a, b| a + b;
        syn constant: bool on E = false;
        E -> "(" E1 E2 ")" | "x" { E.size = 1; } | "1" { E.constant = true; }
    "#,
    );
}

#[test]
fn references_and_recovery() {
    accept(
        r#"
        syn all: Vec<node::Stmt> on S;
        S -> Stmt* { S.all = Stmt; }
        Stmt -> "x" ";" | %error ";"
    "#,
    );
}

#[test]
fn options() {
    for options in [
        "extensible",
        "evaluator = on_demand",
        "start = S, parser = slr, whitespace = false, crate = ::ag",
    ] {
        let source = format!(
            r#"#[grammar({options})] mod m {{ rules! {{ syn n: u8 on S; S -> "a" {{ S.n = 1; }} }} }}"#
        );
        assert_faults(&file(&source), &[]);
    }
}

#[test]
fn specs_are_found_at_any_depth() {
    let source = "#[grammar] mod a {} mod b { #[attrgram::grammar(start = S)] mod c {} #[other::grammar] mod d {} }";
    let specs = attrgram_compiler::find_specs(&syn::parse_file(source).unwrap());
    let found: Vec<_> =
        specs.iter().map(|spec| format!("{}({})", spec.path, spec.arguments)).collect();
    assert_eq!(found, ["a()", "b::c(start = S)"]);
}
