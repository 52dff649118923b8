//! Equations over lists are shown with the user's names, even where equal lists share a symbol.

#[allow(dead_code)]
mod support;

fn merges(productions: &str) -> Vec<String> {
    let declaration = "syn v: u32 on S, A = 0, merge u32::max;";
    let compiled =
        support::rules(&format!(r#"{declaration} {productions} A -> "a" {{ A.v = 1; }}"#));
    let (grammar, ..) = compiled.checked().unwrap_or_else(|| panic!("{:#?}", compiled.faults));
    let merges = grammar.rules().filter(|(_, rule)| rule.origin.generator() == Some("merge"));
    merges.map(|(id, rule)| grammar.show_rule(id, rule)).collect()
}

#[test]
fn equal_lists_keep_their_own_names() {
    assert_eq!(merges(r#"S -> A1* ";" A2*"#), ["S.v = merge(0, A1.v, A2.v)"]);
    assert_eq!(
        merges(r#"S -> "<" x:A ** "," | ">" y:A ** ",""#),
        ["S.v = merge(0, x.v)", "S.v = merge(0, y.v)"]
    );
    assert_eq!(
        merges(r#"S -> A1+ ("<" A2+ ("=" A3)?)* ";" ("<" A4+ ("=" A5)?)* "." A6"#),
        ["S.v = merge(0, A1.v, A2.v, A3.v, A4.v, A5.v, A6.v)"]
    );
}
