//! The language of `examples/extension`, whose parts are crates of their own.

use tiny_base::base::{self, Type};
use tiny_joined::joined;

const PLAIN: [&str; 5] = [
    "",
    "let a = 1; print a + 2 < 4; print [a, (a + 1)][0];",
    "let a = [[1], [2]]; { let a = a[0]; print a; } print a;",
    "let i = 0; while i < len([1, 2]) { i = i + 1; print i; }",
    "let größe = 1 + (2 + 3); {} print größe;",
];
const FAULTY: [&str; 6] = [
    "print a; b = 1;",
    "{ let a = 1; } print a;",
    "let a = 1; a = [a]; while a { print a[0] + len(a); }",
    "print [1, 1 < 2];",
    "print [1] < 2;",
    "print 1",
];
const LOOPS: [&str; 4] = [
    "for n in [1, 2] { print n; }",
    "let n = 1 < 2; for n in [n, n] {} print n;",
    "for row in [[1], [2, 3]] { for n in row { let big = 1 < n; print big; } print row; }",
    "let x = [[1]]; for x in x { for x in x { print x; } print x; } print x;",
];

#[test]
fn the_base_behaves_the_same_with_and_without_its_extensions() {
    for text in PLAIN.into_iter().chain(FAULTY) {
        macro_rules! outcome {
            ($($spec:ident)::+) => {
                $($spec)::+::run(text).map(|output| output.prints).map_err(|error| error.to_string())
            };
        }
        let expected = outcome!(base);
        assert_eq!(expected.is_ok(), PLAIN.contains(&text), "{text}");
        assert_eq!(outcome!(tiny_foreach::foreach), expected, "{text}");
        assert_eq!(outcome!(tiny_report::report), expected, "{text}");
        assert_eq!(outcome!(tiny_printer::printer), expected, "{text}");
        assert_eq!(outcome!(joined), expected, "{text}");
    }
}

#[test]
fn the_base_gains_neither_the_loop_nor_its_keywords() {
    assert!(LOOPS.iter().all(|text| base::parse(text).is_err()));
    assert!(base::run("let for = 1;").is_ok());
    assert!(joined::run("let for = 1;").is_err());
}

#[test]
fn printed_source_parses_back_and_gives_the_same_result() {
    for text in PLAIN.into_iter().chain(LOOPS) {
        let first = joined::run(text).unwrap();
        assert_eq!(base::run(&first.source).unwrap().prints, first.prints, "{text}");
        let second = joined::run(&first.source).unwrap();
        assert_eq!((&second.source, &second.declared), (&first.source, &first.declared), "{text}");
    }
}

#[test]
fn the_loop_gets_the_passes_of_the_other_extensions() {
    let output = joined::run("for n in [7] { print n; }").unwrap();
    let list = Type::List(Box::new(Type::Int));
    assert_eq!(output.declared, [("_list", list), ("_index", Type::Int), ("n", Type::Int)]);
    assert_eq!(
        Vec::from_iter(output.source.split_whitespace()).join(" "),
        "{ let _list = [7]; let _index = 0; while (_index < len(_list)) \
         { let n = _list[_index]; { print n; } _index = (_index + 1); } }"
    );
}

#[test]
fn the_base_checks_the_loop_at_the_places_of_its_text() {
    let error = |text| joined::run(text).unwrap_err().to_string();
    assert_eq!(error("for n in [1] { print n[0]; }"), "1:22: int has no items");
    assert_eq!(error("for n in [1] {} print n;"), "1:23: `n` is not declared");
    assert!(error("for n in 5 {}").starts_with("1:10: int has no "));
}
