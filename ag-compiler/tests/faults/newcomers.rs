//! What a newcomer types from a textbook or from another language gets one message, with the fix.

use attrgram_compiler::Compiled;

use crate::support::{assert_faults, file, rules};

const NUM: &str = r#"token num = r"[0-9]+" { lexval: i64 = text.parse()? }"#;

#[track_caller]
fn assert_one(compiled: &Compiled, message: &str, help: &str) {
    assert_faults(compiled, &[message]);
    let fault = &compiled.faults[0];
    assert!(fault.help.as_ref().is_some_and(|own| own.contains(help)), "{fault:?}");
    assert!(!format!("{} {:?}", fault.message, fault.help).contains("__"), "{fault:?}");
}

#[track_caller]
fn slip(text: &str, message: &str, help: &str) {
    assert_one(&rules(&format!("{NUM} {text}")), message, help);
}

fn with_items(items: &str, text: &str) -> Compiled {
    file(&format!("#[grammar] mod spec {{ {items} rules! {{ {NUM} {text} }} }}"))
}

#[test]
fn an_operator_that_reads_as_notation() {
    for (right, sign) in [
        ("E1 + T", "+"),
        ("E1+T", "+"),
        ("E1 * T", "*"),
        ("E + E", "+"),
        ("T + E1", "+"),
        ("E1 *", "*"),
        ("E1 ** num", "**"),
        ("E1 || T", "||"),
        ("E1 ? E2 : E3", "?"),
    ] {
        let message = format!("error at {}: without quotes, this `{sign}`", &sign[..1]);
        slip(&format!("E -> {right} | T; T -> num"), &message, &format!("write `\"{sign}\"`"));
    }
    let sum = "syn v: i64 on E, T; T -> num { T.v = num.lexval; } E -> T { ..T }";
    slip(&format!("{sum} | E1 + T {{ E.v = E1.v + T.v; }}"), "makes a list of `E1`", "`(E1)+`");
    slip(&format!("{sum} | E1 || T {{ E.v = E1.v | T.v; }}"), "an empty alternative", "\"||\"");
    let pair = "syn v: i64 on S; S -> num1 * num2 { S.v = num1.lexval * num2.lexval; }";
    slip(pair, "error at *: without quotes", "\"*\"");
    slip("D -> num : T; T -> \"t\"", "warning at :: without quotes", "\":\"");
}

#[test]
fn real_lists_stay_accepted() {
    for text in [
        "S -> A+ B; A -> num; B -> \"b\"",
        "S -> num1+ num2",
        "S -> S1? num",
        "S -> \"(\" S1* \")\" | num",
        "S -> num+ \"x\" S1 | num",
        "E -> E1+ num; E1 -> \"a\"",
        "S -> first:A; A -> num",
        "syn v: i64 on S; chain n: i64 on A = 0; A -> num { A.n = A.n + 1; } S -> A+ num { S.v = A.n + num.lexval; }",
    ] {
        let start = &text[text.rfind("S ->").or(text.find("E ->")).unwrap()..][..1];
        let source = format!("#[grammar(start = {start})] mod m {{ rules! {{ {NUM} {text} }} }}");
        assert_faults(&file(&source), &[]);
    }
    // A crate may let a list be added to a type of its own.
    let sum = "syn v: Sum on S, A; S -> A + num { S.v = A.v + num.v; } A -> \"a\" { A.v = f(); }";
    let spec = rules(&format!(r#"token num = "1" {{ v: Sum = f() }} {sum}"#));
    assert_one(&spec, "warning at +", "`(A)+`");
}

#[test]
fn other_punctuation() {
    for (right, sign) in [
        ("E1 - num", "-"),
        ("- E1", "-"),
        ("+ E1", "+"),
        ("E1 / num", "/"),
        ("E1 % E2", "%"),
        ("E1 <= num", "<="),
        ("E1 && num", "&&"),
        ("E1 , num", ","),
        ("num = E1", "="),
        ("num := E1", ":="),
        ("num += E1", "+="),
        ("num ++", "++"),
        ("num :", ":"),
        ("num (, num)*", ","),
    ] {
        let help = format!("write `\"{sign}\"`");
        slip(&format!("E -> {right} | num"), &format!("`{sign}` needs quotes"), &help);
    }
    slip("E -> ( E1 ) | num", "a group needs", "write `\"(\"` and `\")\"`");
    slip("E -> num [ E1 ] | num", "these brackets need quotes", "`\"[\"`");
    slip("B -> { L } L -> num; B -> L", "these braces hold equations", "`\"{\"`");
    slip("S -> num ; S1 { }", "`S1` starts neither", "`\";\"`");
    slip("E -> <T>", "no angle brackets", "write `T`");
    slip("<E> ::= num", "no angle brackets", "write `E`");
    slip("E -> E1 ** T | T; T -> num", "a separator must be a token", "`\"**\"`");
}

#[test]
fn other_arrows() {
    for arrow in ["::=", "-->", "=>", "<-", ":=", ":", "="] {
        let message = format!("the arrow of a production is `->`, not `{arrow}`");
        slip(&format!("E {arrow} num"), &message, "write `E -> ...`");
    }
    slip("E ::= num", "not `::=`", "an `.sdd` file takes `::=`");
    slip("E -> T T ::= num", "`::=` needs quotes", "its arrow is `->`");
    // What is left of `E → num` when rustc has dropped the arrow.
    slip("E num", "starts neither", "`E -> symbols");
}

#[test]
fn textbook_symbols() {
    slip("E -> E_1 \"+\" num | num", "error at E_1: a subscript", "write `E1`; an `.sdd` file");
    slip("E -> num | ε", "error at ε", "write `%empty`; an `.sdd` file");
    slip("E -> T'x", "cannot have a prime", "`TRest`");
    let body = "syn v: i64 on E; E -> E1 num { E.v = E_1.v; } | num { E.v = 0; }";
    slip(body, "this production has no `E_1`", "`E1`");
}

#[test]
fn an_action_in_the_middle() {
    for rest in ["R", "R { }", "R | num", "\"x\" R { } | num { }", "R R;", "{ }"] {
        let text = format!("R -> num {{ f(); }} {rest} S -> R");
        slip(&text, "a body cannot stand in the middle", "an `.sdd` file takes actions anywhere");
    }
    slip("S -> num { } sin v: i64 on S;", "`sin` starts neither", "did you mean `syn`");
    slip("S -> num { } attr v: i64 on S;", "`attr` starts neither", "a production is written");
}

#[test]
fn pseudocode() {
    let condition = "`=` assigns, and cannot be a condition";
    for (body, message, help) in [
        ("E.v = if num.lexval = 3 { 1 } else { 2 };", condition, "`==`"),
        ("E.v = if true && (num.lexval = 3) { 1 } else { 2 };", condition, "`==`"),
        ("E.v = match 1 { n if n = 3 => 1, _ => 2 };", condition, "`==`"),
        ("E.v = 1; if num.lexval = 3 { error!(\"three\"); }", condition, "`==`"),
        ("E.v = 1; ensure!(num.lexval = 3, \"not three\");", condition, "`==`"),
        ("E.v := num.lexval;", "not `:=`", "write `E.v = ...;`"),
        ("E.v <- num.lexval;", "not `<-`", "write `E.v = ...;`"),
        ("let t: i64 := 1; E.v = t;", "Rust has no `:=`", "`=`"),
        ("E.v = num.lexval > 0 ? 1 : 2;", "error at ?: Rust has no `c ? a : b`", "if c { a }"),
        ("E.v = f((true) ? -1 : (2));", "Rust has no `c ? a : b`", "if c { a }"),
        ("E.v = if true then 1 else 2;", "has no `then`", "if c { a }"),
        ("E.v = num.lexval div 2;", "no operator `div`", "`/`"),
        ("E.v = num.lexval mod 2;", "no operator `mod`", "`%`"),
    ] {
        slip(&format!("syn v: i64 on E; E -> num {{ {body} }}"), message, help);
    }
    slip(r#"token b = "b" { v: u8 = true ? 1 : 0 } S -> b num"#, "`c ? a : b`", "if c");
}

#[test]
fn joining_with_bars() {
    let spec = |ty: &str, value: &str| {
        format!("syn c: {ty} on E; E -> E1 num {{ E.c = {value}; }} | num {{ E.c = todo!(); }}")
    };
    for value in ["E1.c || num.text", "E1.c || \"+\" || f()", "f() || g()", "f(E1.c || g())"] {
        slip(&spec("String", value), "does not join texts", "format!(\"{}{}\", a, b)");
    }
    slip(&spec("Vec<u8>", "E1.c || f()"), "does not join lists", "[a, b].concat()");
    for (ty, value) in [("bool", "E1.c || num.text == \"1\""), ("String", "f(|| E1.c)")] {
        assert_faults(&rules(&format!("{NUM} {}", spec(ty, value))), &[]);
    }
}

#[test]
fn a_dot_for_an_arrow() {
    let spec = |value: &str| {
        let text = format!(
            "syn v: i64 on S, L; L -> num {{ L.v = 1; }}
             S -> L+ {{ let env: Env<u8, node::L> = f(); let one: node::L = f(); S.v = {value}; }}"
        );
        file(&format!(
            "#[grammar(start = S)] mod m {{ use attrgram::Env; rules! {{ {NUM} {text} }} }}"
        ))
    };
    for value in [
        "L.iter().map(|l| l.v).sum()",
        "L.iter().rev().fold(0, |sum, &l| sum + l.v)",
        "{ let mut n = 0; for l in &L { n += l.v; } n }",
        "match env.get(&1) { Some(l) => l.v, None => 0 }",
        "if let Some(l) = L.first() { f(format!(\"{}\", l.v)) } else { 0 }",
    ] {
        assert_one(&spec(value), "are read with `->`", "write `l->v`");
    }
    for value in ["L[0].v", "one.v", "root.v"] {
        assert_one(&spec(value), "are read with `->`", "->v`");
    }
    for value in [
        "L.iter().map(|l| l->v).sum()",
        "L.iter().map(f).map(|l| l.v).sum()",
        "L.iter().fold(f(), |sum, l| sum.v)",
        "L.iter().map(|l| { let (l, _) = f(l); l.v }).sum()",
    ] {
        assert!(!spec(value).has_errors(), "{value}");
    }
}

#[test]
fn types_of_other_languages() {
    let syn = |ty: &str| format!("syn v: {ty} on E; E -> num {{ E.v = f(); }}");
    for (ty, own) in [
        ("int", "i64"),
        ("float", "f64"),
        ("double", "f64"),
        ("string", "String"),
        ("boolean", "bool"),
        ("Vec<(u8, Integer)>", "i64"),
        ("List<u8>", "Vec<...>"),
    ] {
        slip(&syn(ty), "Rust has no type", &format!("write `{own}`"));
    }
    slip("E -> num { let t: int = 1; f(t); }", "error at int", "i64");
    slip("syn v(n: int): u8 on E; E -> num { E.v(n) = 1; }", "error at int", "i64");
    slip(r#"token b = "b" { v: int = 1 } S -> b num"#, "error at int", "i64");
    for items in ["type int = i32;", "use super::*;", "use super::int;", "define!();"] {
        assert_faults(&with_items(items, &syn("int")), &[]);
    }
}

#[test]
fn missing_lifetimes() {
    let syn = |ty: &str| format!("syn v: {ty} on E; E -> num {{ E.v = f(); }}");
    for ty in ["&str", "Vec<(&str, u8)>", "Option<&mut str>"] {
        slip(&syn(ty), "error at &: this reference needs a lifetime", "`&'src str`");
    }
    slip(&syn("&[u8]"), "this reference needs a lifetime", "remove the `&`");
    slip(&syn("&'a str"), "no lifetime `'a`", "`'src`");
    slip(&syn("Name<'_>"), "no lifetime `'_`", "`'src`");
    slip(&syn("Cow<str>"), "`Cow` needs a lifetime", "`Cow<'src, ...>`");
    let name = with_items("struct Name<'a>(&'a str);", &syn("Name"));
    assert_one(&name, "`Name` needs a lifetime", "`Name<'src>`");
    for ty in ["&'static str", "fn(&str) -> &str", "Rc<dyn Fn(&str)>", "Rc<dyn for<'a> T<&'a u8>>"]
    {
        assert_faults(&with_items("", &syn(ty)), &[]);
    }
}

#[test]
fn a_type_that_cannot_be_printed() {
    let text = "syn v: Vec<T> on E; syn w: T on E; E -> num { E.v = f(); E.w = f(); }";
    for items in ["#[derive(Clone)] enum T {}", "#[derive(Clone)] pub struct T;"] {
        assert_one(&with_items(items, text), "warning at T: this module gives", "add `Debug`");
    }
    for items in [
        "#[derive(Clone, Debug)] enum T {}",
        "#[derive(Clone)] enum T {} impl fmt::Display for T {}",
        "#[derive(Clone)] struct T;",
    ] {
        assert_faults(&with_items(items, text), &[]);
    }
}
