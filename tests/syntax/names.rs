//! The names of variants, and those that give way to the user's.

#[attrgram::grammar]
mod spelled {
    rules! {
        token long_id = r"[x-z]+";

        S -> "a" "b"
           | "aB"
           | "a_b"
           | "c" as a_b
           | "a" "b" "2"
           | "self"
           | "loop" as r#loop
           | "0"
           | "λ" "->" long_id
           | "do" long_id* ("until" Of)?
           | ("+" | "-") Vec
           | %empty
        Of -> "of" Option
        Option -> "?" Node?
        Node -> "node"
        Vec -> usize+
        usize -> "u"
    }
}

#[test]
fn a_variant_is_named_by_as_or_after_its_symbols() {
    use spelled::node::syntax::S;
    let texts = [
        "a b",
        "aB",
        "a_b",
        "c",
        "a b 2",
        "self",
        "loop",
        "0",
        "λ->x",
        "do x until of ?",
        "-u",
        "",
    ];
    for (index, text) in texts.into_iter().enumerate() {
        let found = match spelled::parse(text).unwrap().typed_root().syntax() {
            S::AB3 => 0,
            S::AB4 => 1,
            S::AB5 => 2,
            S::AB => 3,
            S::AB2 => 4,
            S::Self_ => 5,
            S::Loop => 6,
            S::_0 => 7,
            S::U03BBMinusGtLongId(_) => 8,
            S::DoLongIdListUntilOfOption(..) => 9,
            S::PlusOrMinusVec(..) => 10,
            S::Empty => 11,
        };
        assert_eq!(found, index, "{text}");
    }
}

#[attrgram::grammar]
mod taken {
    pub mod syntax {
        pub const OWN: u8 = 7;
    }

    rules! {
        syn syntax: u8 on S;
        syn parent: u8 on S;

        S -> inner:syntax { S.syntax = self::syntax::OWN; S.parent = 8; }
        syntax -> "a"
    }
}

#[test]
fn new_names_give_way() {
    use taken::node::syntax_::{S, syntax};
    let annotated = taken::annotate(&taken::parse("a").unwrap()).unwrap();
    let root = annotated.root();
    assert_eq!((*root.syntax(), *root.parent(), (*root).parent()), (7, 8, None));
    let S::Syntax(inner) = root.syntax_();
    assert!(matches!(inner.syntax(), syntax::A));
}
