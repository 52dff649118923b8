//! Grammars that separate the classes.

mod support;

use attrgram_compiler::Compiled;
use attrgram_compiler::analysis::Class;
use support::{assert_faults, rules};

#[track_caller]
fn verdict(class: Class, faults: &[&str], text: &str) -> Compiled {
    let compiled = rules(text);
    assert_faults(&compiled, faults);
    assert_eq!(compiled.analysis.as_ref().map(|analysis| analysis.class), Some(class));
    compiled
}

#[test]
fn binary_integers_are_s_attributed() {
    let text = r#"
        syn v: u32 on L, B;
        L -> L1 B { L.v = 2 * L1.v + B.v; } | B { L.v = B.v; }
        B -> "0" { B.v = 0; } | "1" { B.v = 1; }
    "#;
    verdict(Class::SAttributed, &[], text);
}

#[test]
fn typed_declarations_are_l_attributed() {
    let text = r#"
        token id = r"[a-z]+";
        syn t: Type on T; inh ty: Type on V; syn out: Vec<(&'src str, Type)> on D, V;
        D -> T V { V.ty = T.t; D.out = V.out; }
        T -> "int" { T.t = Type::Int; }
        V -> V1 "," id { V1.ty = V.ty; V.out = [V1.out, vec![(id.text, V.ty)]].concat(); }
           | id { V.out = vec![(id.text, V.ty)]; }
    "#;
    verdict(Class::LAttributed, &[], text);
}

#[test]
fn binary_fractions_are_ordered() {
    let text = r#"
        syn v: f64 on N, L, B; syn len: i32 on L; inh scale: i32 on L, B;
        N -> L1 "." L2 { L1.scale = 0; L2.scale = -L2.len; N.v = L1.v + L2.v; }
        L -> L1 B { L1.scale = L.scale + 1; B.scale = L.scale; L.len = L1.len + 1; L.v = L1.v + B.v; }
           | B { B.scale = L.scale; L.len = 1; L.v = B.v; }
        B -> "0" { B.v = 0.0; } | "1" { B.v = 2f64.powi(B.scale); }
    "#;
    verdict(Class::Ordered, &[], text);
}

#[test]
fn an_order_that_kastens_misses() {
    let text = r#"
        syn r: u32 on S; inh i: u32 on X, Y; syn s: u32 on X, Y; syn t: u32 on X, Y;
        S -> X Y { X.i = Y.s; Y.i = X.s; S.r = X.t + Y.t; }
        X -> "x" { X.s = 1; X.t = 10 * X.i; }
        Y -> "y" { Y.s = 2; Y.t = 100 * Y.i; }
    "#;
    verdict(Class::StronglyNonCircular, &[], text);
}

#[test]
fn two_parents_that_need_opposite_orders() {
    let text = r#"
        syn r: u32 on S; inh i1: u32 on X; inh i2: u32 on X; syn s1: u32 on X; syn s2: u32 on X;
        S -> "a" X { X.i1 = 1; X.i2 = X.s1; S.r = X.s2; }
           | "b" X { X.i2 = 1; X.i1 = X.s2; S.r = X.s1; }
        X -> "x" { X.s1 = X.i1 + 1; X.s2 = 10 * X.i2; }
    "#;
    verdict(Class::StronglyNonCircular, &[], text);
}

#[test]
fn a_cycle_that_no_one_tree_has() {
    let text = r#"
        syn r: u32 on S; inh i1: u32 on X; inh i2: u32 on X; syn s1: u32 on X; syn s2: u32 on X;
        S -> X { X.i1 = X.s1; X.i2 = X.s2; S.r = X.s1 + X.s2; }
        X -> "a" { X.s1 = 1; X.s2 = X.i1 + 10; }
           | "b" { X.s2 = 2; X.s1 = X.i2 + 20; }
    "#;
    verdict(Class::NonCircular, &[], text);
}

#[test]
fn a_cycle_through_two_levels() {
    let text = r#"
        syn r: u32 on S; inh i: u32 on A, B; syn s: u32 on A, B;
        S -> A { A.i = A.s; S.r = A.s; }
        A -> B { B.i = A.i; A.s = B.s; }
        B -> "p" { B.s = 7; } | "q" { B.s = B.i; }
    "#;
    let compiled = verdict(Class::Circular, &["the grammar is circular"], text);
    let fault = &compiled.faults[0];
    assert_eq!(fault.notes, ["the cycle occurs on the input: `q`"]);
    assert!(fault.is_path);
    assert_eq!(fault.labels.len(), 4);
}

#[test]
fn cycles_in_useless_productions_do_not_count() {
    let unreachable = "U -> B { B.i = B.s; }";
    let unproductive = r#"S -> B W { B.i = B.s; S.r = B.s; } W -> "w" W"#;
    let (u, w, b) = ("`U` cannot be reached", "`W` derives no input", "`B` cannot be reached");
    let both = format!("{unreachable} {unproductive}");
    for (dead, warnings) in
        [(unreachable, &[u, b][..]), (unproductive, &[w, b]), (&both, &[u, w, b])]
    {
        let text = format!(
            r#"syn r: u32 on S; inh i: u32 on B; syn s: u32 on B;
            S -> "x" {{ S.r = 1; }} {dead} B -> "q" {{ B.s = B.i; }}"#
        );
        assert!(!verdict(Class::SAttributed, warnings, &text).has_errors());
    }
}
