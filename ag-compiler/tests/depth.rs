//! Very deep Rust is refused before anything recurses over it, and long flat Rust is not.

mod support;

use support::{assert_faults, rules};

fn equation(code: &str) -> attrgram_compiler::Compiled {
    rules(&format!(r#"syn v: u32 on S; S -> "a" {{ S.v = {code}; }}"#))
}

#[test]
fn long_chains_are_refused() {
    let refused = ["more than 1000 operators are chained here"];
    for link in [".a", "->a", ".a()", "?", "[0]", " + 1", " as u32", " = x"] {
        let chain = format!("x{}", link.repeat(50_000));
        assert_faults(&equation(&chain), &refused);
        assert_faults(&rules(&format!(r#"syn v: u32 on S = {chain}; S -> "a""#)), &refused);
    }
    for prefix in ["-", "&", "|| ", "return ", "if a { 1 } else "] {
        assert_faults(&equation(&format!("{}{{ 1 }}", prefix.repeat(50_000))), &refused);
    }
    let nested = format!("{}u8{}", "Vec<".repeat(50_000), ">".repeat(50_000));
    assert_faults(&rules(&format!(r#"syn v: {nested} on S; S -> "a""#)), &refused);
}

#[test]
fn chains_add_up_through_brackets() {
    let chain = format!("{}x{}", "(".repeat(10), format!("{})", ".a".repeat(200)).repeat(10));
    assert_faults(&equation(&chain), &["operators are chained"]);
}

#[test]
fn long_flat_code_is_accepted() {
    assert_faults(&equation(&format!("[{}].len()", "-1 + 2, ".repeat(2000))), &[]);
    assert_faults(&equation(&format!("{{ {} 1 }}", "if a.b { c() } ".repeat(2000))), &[]);
    assert_faults(&equation(&format!("match x {{ {} }}", "-1 => { 2 } ".repeat(2000))), &[]);
}
