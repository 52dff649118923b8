//! The standard spec `conversions`, against the answers of javac (see `data/README.md`).

use attrgram_specs::conversions::{self, node};

fn rows<const N: usize>(table: &str) -> Vec<[&str; N]> {
    table.lines().skip(1).map(|row| Vec::from_iter(row.split('\t')).try_into().unwrap()).collect()
}

fn trees(text: &str) -> String {
    conversions::run(text).unwrap().assignments.to_string()
}

/// What each error underlines, and what it says.
fn errors(text: &str) -> Vec<String> {
    let Err(error) = conversions::run(text) else { return Vec::new() };
    let all = error.diagnostics().iter();
    all.map(|found| format!("{}: {}", &text[found.span.range()], found.message)).collect()
}

#[test]
fn assignments_and_casts_agree_with_javac() {
    let rows = rows(include_str!("data/java_conversions.tsv"));
    assert_eq!(rows.len(), 64);
    for [from, to, implicit, cast] in rows {
        let source = if from == to { "id:x".into() } else { format!("({from}_to_{to} id:x)") };
        for (text, allowed) in [
            (format!("{from} x; {to} y; y = x;"), implicit),
            (format!("{from} x; {to} y = x;"), implicit),
            (format!("{from} x; {to} y; y = ({to}) x;"), cast),
        ] {
            match allowed {
                "yes" => assert_eq!(trees(&text), format!("(= id:y {source})")),
                _ => assert_eq!(errors(&text).len(), 1, "{text}"),
            }
        }
    }
}

#[test]
fn promotion_agrees_with_javac() {
    let rows = rows(include_str!("data/java_promotion.tsv"));
    assert_eq!(rows.len(), 64);
    for [left, right, result] in rows {
        for operator in ["+", "-", "*", "/", "%"] {
            let text = format!("{left} l; {right} r; double d = l {operator} r;");
            if result == "error" {
                let message = format!("{operator}: `{operator}` needs numbers, not a boolean");
                assert_eq!(errors(&text), [message]);
                continue;
            }
            let tree = conversions::parse(&text).unwrap();
            let annotated = conversions::annotate(&tree).unwrap();
            assert!(annotated.diagnostics().is_empty(), "{text}");
            let whole = annotated.nodes::<node::E>().next().unwrap();
            assert_eq!(whole.r#type().to_string(), result, "{text}");
        }
    }
}

#[test]
fn the_annotated_tree_shows_each_conversion() {
    let tree = conversions::parse("byte b; long l; short s = (short) (b * l);").unwrap();
    let annotated = conversions::annotate(&tree).unwrap();
    let shown = annotated.view().only(["conversion"]).to_string();
    let shown = shown.lines().filter_map(|line| Some(line.split_once("↓conversion=")?.1));
    let shown: Vec<_> = shown.filter(|&conversion| conversion != "none").collect();
    assert_eq!(shown, ["narrow long to short", "widen byte to long"]);
}

#[test]
fn only_a_constant_that_fits_narrows_by_itself() {
    for text in [
        "byte b = 127, c = -128, d = 'a', e = (short) 5, f = 1000 / 10;",
        "char c = 65535, d = (byte) 1, e = 'é' + '\\n';",
        "byte b = (int) 1.5, c = 65536 * 65536, d = (int) (0.0 / 0);",
        "int i = -2147483648; long l = -9223372036854775808L;",
    ] {
        assert_eq!(errors(text), [""; 0], "{text}");
    }
    for (text, error) in [
        ("byte b = -129;", "-129: -129 does not fit in a byte without a cast"),
        ("char c = -1;", "-1: -1 does not fit in a char without a cast"),
        ("byte b = 1L;", "1L: narrowing long to byte needs a cast"),
        ("byte b = 1 / 0;", "1 / 0: narrowing int to byte needs a cast"),
        ("int i = 1; byte b = i;", "i: narrowing int to byte needs a cast"),
        ("byte b = 2147483648;", "2147483648: this number is out of the range of int"),
        ("int i = -(2147483648);", "2147483648: this number is out of the range of int"),
        ("float f = 1e39f;", "1e39f: this number is out of the range of float"),
        ("double d = 1e-400;", "1e-400: this number is out of the range of double"),
    ] {
        assert_eq!(errors(text), [error]);
    }
}

#[test]
fn good_samples_give_their_trees() {
    let widening = trees(include_str!("../specs/samples/conversions/widening.java"));
    assert_eq!(
        Vec::from_iter(widening.lines()),
        [
            "(= id:b (int_to_byte num:100))",
            "(= id:c char:'a')",
            "(= id:i (+ (byte_to_int id:b) (char_to_int id:c)))",
            "(= id:l (* (int_to_long id:i) num:2L))",
            "(= id:f (long_to_float id:l))",
            "(= id:d (+ (float_to_double (/ id:f (int_to_float num:2))) num:0.5))",
        ]
    );
    let narrowing = trees(include_str!("../specs/samples/conversions/narrowing.java"));
    assert!(narrowing.ends_with("\n(= id:b (double_to_byte (+ (byte_to_double id:b) id:d)))"));
}

#[test]
fn each_mistake_gives_one_error() {
    assert_eq!(
        errors(include_str!("../specs/samples/conversions/bad_narrowing.java")),
        [
            "128: 128 does not fit in a byte without a cast",
            "1.5: narrowing double to float needs a cast",
            "b + b: narrowing int to byte needs a cast",
            "b: narrowing byte to char needs a cast",
        ]
    );
    assert_eq!(
        errors(include_str!("../specs/samples/conversions/bad_booleans.java")),
        [
            "ok: boolean cannot be converted to int",
            "(int) ok: boolean cannot be cast to int",
            "+: `+` needs numbers, not a boolean",
            "missing: `missing` is not declared",
        ]
    );
    assert_eq!(errors("int a; byte a; a = 1000;"), ["a: `a` is declared twice"]);
    assert_eq!(errors("boolean b; b += 1;"), ["+=: `+=` needs numbers, not a boolean"]);
    assert_eq!(errors("byte b = -true;"), ["-: `-` needs a number, not a boolean"]);
}

#[test]
fn long_and_deep_programs_run() {
    const N: usize = 50_000;
    let long: String = (0..N).map(|n| format!("long v{n} = {n};\n")).collect();
    assert_eq!(conversions::run(&long).unwrap().assignments.0.len(), N);
    let deep = format!("long l = {}1;", "(long) (int) ".repeat(N));
    assert_eq!(conversions::run(&deep).unwrap().assignments.0[0].size(), 2 * N + 2);
}
