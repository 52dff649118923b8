//! Specs whose meaning or cost would not be what they seem to say.

mod support;

use attrgram_compiler::{compile_extension, find_specs};
use support::{assert_faults, file, rules};

const COUNTER: &str = r#"V -> "v" { V.n = V.n + 1; }"#;
const READER: &str = r#"K -> "k" { ensure!(K.n < 9, K, "many"); }"#;
const TWO_WAYS: &str = "could run once, or once for each element";

#[test]
fn an_equation_in_a_group_cannot_hang_on_a_reader() {
    for (chain, group) in [
        ("chain n: u32 on V", "(K V)*"),
        ("chain n: u32 on K, V", "(K V)*"),
        ("chain n: u32 on K, V", "(K V)?"),
        ("chain n: u32 on V", "(K V*)+"),
        ("reverse chain n: u32 on V", "(V K)*"),
    ] {
        let text = format!("{chain} = 0; S -> {group} {{ V.n = 100; }} {READER} {COUNTER}");
        assert_faults(&rules(&text), &[TWO_WAYS]);
    }
    let after = format!("chain n: u32 on V = 0; S -> (V K)* {{ V.n = 100; }} {READER} {COUNTER}");
    assert_faults(&rules(&after), &[]);
    let changed = r#"K -> "k" { K.n = K.n * 2; }"#;
    let text = format!("chain n: u32 on V = 0; S -> (K V)* {{ V.n = 100; }} {changed} {COUNTER}");
    assert_faults(&rules(&text), &[]);
}

#[test]
fn a_restart_cannot_leak_because_of_a_reader() {
    let spec = |inner: &str, other: &str| {
        let block = format!(r#"B -> "(" V* ")" {{ V.n = 0; {inner} }} | {other}"#);
        rules(&format!("chain n: u32 on V = 0; S -> B V; {block}; {COUNTER}"))
    };
    assert_faults(&spec("", r#""b""#), &[]);
    let reads = r#""b" { ensure!(B.n < 9, B, "many"); }"#;
    assert_faults(&spec("", reads), &["starts the chain `n` anew, and does not say what goes out"]);
    assert_faults(&spec("B.n = B.n;", reads), &[]);
    assert_faults(&spec("B.n = V.n;", reads), &[]);
}

#[test]
fn an_extension_cannot_change_how_often_an_equation_of_its_base_runs() {
    let base = format!(
        r#"#[grammar(extensible)] mod base {{ rules! {{
            chain n: u32 on V = 0; S -> (K V)* {{ V.n = 100; }} K -> "k"; {COUNTER}
        }} }}"#
    );
    let base = file(&base).base().unwrap();
    for added in [READER, r#"K -> "k" { K.n = K.n + 1; }"#] {
        let text = format!("#[grammar(extends(base))] mod ext {{ rules! {{ {added} }} }}");
        let spec = find_specs(&syn::parse_file(&text).unwrap()).remove(0);
        let compiled = compile_extension(spec.arguments, spec.module, std::slice::from_ref(&base));
        assert_faults(
            &compiled,
            &[&format!("error at base: `V.n = ...` in `S -> (K V)*` {TWO_WAYS}")],
        );
    }
}

#[track_caller]
fn sugar(body: &str, expected: &[&str]) {
    let text = format!(
        r#"
        context inside: bool on S = false;
        chain _n: u32 on S = 0;
        syn size: usize on S = 1;
        syn seen: bool on S = false;
        S -> "x" {{ S.seen = S.inside; }} | "(" S1* ")" as block {{ S.seen = S1.seen.contains(&true); }}
           | "once" S1 S2* ";" {{ {body} ..W }}
        "#
    );
    assert_faults(&rules(&text), expected);
}

#[test]
fn an_equation_for_an_original_that_changes_nothing_is_pointed_out() {
    let idle = "warning at S1: this equation for `S1.inside` has no effect";
    sugar("S1.inside = true; child W: S = build::block(vec![S1]);", &[idle]);
    sugar("S1.inside = true; child W: S = build::block(vec![S1]); S.size = S1.size;", &[idle]);
    sugar("S2._n = 1; child W: S = build::block(S2);", &["`S2._n` has no effect"]);
    let read = "share S1; S1.inside = true; child W: S = build::block(vec![S1]);";
    sugar(&format!("{read} S.size = S1.seen.into();"), &[]);
}

#[test]
fn work_that_would_double_is_pointed_out() {
    let choice = "child W: S = build::block(if S1.seen { vec![S1] } else { vec![] });";
    sugar(choice, &["reading `S1.seen` doubles the work"]);
    sugar(&format!("share S1; {choice}"), &[]);
    sugar(&choice.replace("S1.seen", "S1.size > 1"), &[]);
    sugar("share S1; child W: S = build::block(S2);", &["error at S1: `S1` is not copied"]);
}
