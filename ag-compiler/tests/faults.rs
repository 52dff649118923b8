//! Faulty specs get each of their faults, and no other.

#[path = "faults/editing.rs"]
mod editing;
#[path = "faults/extras.rs"]
mod extras;
#[path = "faults/newcomers.rs"]
mod newcomers;
mod support;
#[path = "faults/tokens.rs"]
mod tokens;

use support::{assert_faults, file, rules};

#[track_caller]
fn refuse(text: &str, expected: &[&str]) {
    assert_faults(&rules(text), expected);
}

#[test]
fn a_module_must_be_inline_and_have_productions() {
    assert_faults(&file("#[grammar] mod m;"), &["error at m: `#[grammar]` cannot read a module"]);
    assert_faults(&file("#[grammar] mod m {}"), &["error at m: this grammar has no productions"]);
    let conditional = r#"#[grammar] mod m { #[cfg(test)] rules! { S -> "a" } }"#;
    assert_faults(&file(conditional), &["only doc comments"]);
}

#[test]
fn too_many_productions() {
    let alternatives = (0..=attrgram_compiler::MAX_PRODUCTIONS).map(|n| format!("N{n} -> %empty;"));
    refuse(&alternatives.collect::<String>(), &["has 65537 productions"]);
}

#[test]
fn faults_of_all_passes_come_together_in_source_order() {
    let text = r#"
        syn v: u32 on E; syn w: u32 on E;
        E -> E1 "+" E2 { E.v = E1.v; E.w = E2.nothing; }
           | "x" { E.v = 1; }
           | "y" { E.v = E.w; E.w = E.v; }
        token bad = r"(";
    "#;
    refuse(
        text,
        &["conflict", "no attribute `nothing`", "no equation for `E.w`", "circular", r#"at r"(""#],
    );
}

#[test]
fn an_unreadable_declaration_is_not_missed() {
    refuse(r#"syn v u32 on S; S -> "a" { S.v = 1; }"#, &["error at u32: expected `:`"]);
    refuse(r#"token id r"a"; S -> id"#, &["expected `=`"]);
    refuse(r#"syn v: u32 on S; S -> "a" { S.v = 1 +; }"#, &["expected an expression"]);
}

#[test]
fn a_plus_after_a_type_is_not_part_of_it() {
    refuse(r#"token n = r"0" { v: u32 += 1 } S -> n"#, &["error at +"]);
    refuse(r#"syn v: u32 + on S; S -> "a" { S.v = 1; }"#, &["error at +"]);
    refuse(r#"syn v(n: u32 +): u32 on S; S -> "a" { S.v(n) = n; }"#, &["error at +"]);
    refuse(r#"syn v: u32 on S; S -> "a" { let t: u32 += 1; S.v = t; }"#, &["error at +"]);
}

#[test]
fn a_refused_production_is_not_missed() {
    refuse(
        r#"left "+"; S -> S "+" Trem | Term; Term -> "x""#,
        &["error at Trem: `Trem` is neither"],
    );
    refuse(r#"S -> T missing; T -> "x""#, &["`missing` is neither"]);
    refuse(r#"left MINUS; E -> E "-" E %prec MINSU | "x""#, &["`MINSU` has no precedence"]);
}

#[test]
fn equations_are_complete_and_unique() {
    refuse(r#"syn v: u8 on S; S -> "a""#, &["no equation for `S.v`"]);
    refuse(r#"syn v: u8 on S; S -> "a" { S.v = 1; S.v = 2; }"#, &["defined twice"]);
    refuse(r#"syn v: u8 on S; S -> "a" { if true { S.v = 1; } }"#, &["directly in the body"]);
    refuse(r#"context c: u8 on T; S -> T; T -> "a" { drop(T.c); }"#, &["has no value on a path"]);
}

#[test]
fn useless_parts() {
    refuse(r#"S -> "a" S"#, &["error at S: `S` derives no input"]);
    refuse(r#"left "a"; S -> "a""#, &[r#"warning at "a": the precedence"#]);
    refuse(r#"syn v: u8 on T; S -> T; T -> "a" { T.v = 1; }"#, &["warning at v: nothing reads"]);
}

#[test]
fn items_that_clash_with_generated_ones() {
    let with = |items: &str, more: &str| {
        file(&format!(r#"#[grammar] mod m {{ {items} rules! {{ S -> "a"; {more} }} }}"#))
    };
    let clashing = [
        ("fn parse() {}", "parse"),
        ("struct r#Tree;", "r#Tree"),
        ("mod build {}", "build"),
        ("use a::{b, c::Output};", "Output"),
        ("use a::b as run;", "run"),
        ("use a::node::{self};", "node"),
    ];
    for (item, name) in clashing {
        assert_faults(&with(item, ""), &[&format!("error at {name}: ")]);
    }
    let harmless = "mod parse {} fn node() {} fn build() {} struct Input; fn run_with() {} fn parse_recovering() {}
        use a::run::{self}; use a::Tree as Other; use a::*; struct Error;";
    assert_faults(&with(harmless, ""), &[]);
    let input = "inh n: u8 on S; syn m: u8 on S; S -> \"a\" { S.m = S.n; }";
    assert_faults(
        &with("fn run() {} fn run_with() {} struct Input;", input),
        &["`run_with` clashes", "`Input` clashes"],
    );
    assert_faults(
        &with("fn parse_recovering() {}", "S -> %error"),
        &["`parse_recovering` clashes"],
    );
}

#[test]
fn an_extension_needs_its_base() {
    let source = "#[grammar(extends(base))] mod m { rules! { S -> FromBase } }";
    assert_faults(&file(source), &["the source of this base was not given"]);
}

#[test]
fn a_read_of_a_name_that_both_sides_have() {
    let negation = |body: &str| {
        format!(
            r#"syn v: u8 on E; context d: u8 on E = 0; E -> "!" E {{ {body} }} | "1" {{ E.v = E.d; }}"#
        )
    };
    refuse(
        &negation("E.v = 1; drop(E.v + E.v);"),
        &["warning at E: this reads the left side's `v`"],
    );
    refuse(&negation("E.v = E.d;"), &[]);
}

#[test]
fn a_value_that_is_changed_in_place() {
    let spec = |body: &str| {
        format!(
            r#"token id = r"a"; syn v: Vec<u8> on S; syn log: Log on S; collect c: Vec<u8> on S;
            S -> id+ {{ S.v = vec![]; S.log = Log::new(); {body} }}"#
        )
    };
    refuse(&spec("S.v.push(1);"), &["`S.v` is defined once, and cannot be changed"]);
    refuse(&spec("if true { id.text.sort_unstable(); }"), &["`id.text` is defined once"]);
    refuse(&spec("let t: String = String::new(); t.push('a');"), &["`t` is defined once"]);
    refuse(&spec("S.c += 1;"), &["`S.c` is collected, and is added to through a reference"]);
    refuse(&spec("{ let mut all = S.v; all.push(1); } drop(id.text.pop()); S.log.push(1);"), &[]);
}

#[test]
fn optional_parts_that_multiply_over_the_whole_grammar() {
    let (parts, tail) =
        (String::from_iter((0..10).map(|n| format!("\"k{n}\"? "))), "\"x\" ".repeat(300));
    let productions = (0..100).map(|n| format!("S -> \"p{n}\" {parts} {tail};"));
    refuse(&String::from_iter(productions), &["has grown to more than 1000000 symbols"]);
}

#[test]
fn misused_choices() {
    let check = |productions: &str, expected: &str| {
        let tokens = r#"token id = "[a-z]+"; token num = "[0-9]+" { _v: u8 = 0 }"#;
        assert_faults(&rules(&format!("{tokens} {productions}")), &[expected]);
    };
    check(
        r#"S -> ("a" | T) T -> "t""#,
        "at T: `T` is a nonterminal, and a choice holds only tokens",
    );
    check(r#"S -> ("a" "b" | "c")*"#, r#"at "b": each alternative in brackets must be one token"#);
    check(r#"S -> ("a" | "b"?)"#, "at ?: each alternative in brackets must be one token");
    check(r#"S -> ("a" | %error)"#, "at %: each alternative in brackets must be one token");
    check(r#"S -> ("a" | %empty)"#, "at %: a choice cannot have an empty alternative");
    check(r#"S -> ("a" | )"#, "a choice cannot have an empty alternative");
    check(r#"S -> (+ | -)"#, "at +: expected a token");
    check(
        r#"S -> (x:"a" | "b")"#,
        "at :: a choice is one occurrence, so its tokens have no labels",
    );
    check(r#"S -> ("a" | "b" | "a")"#, r#"`"a"` is in this choice twice"#);
    check("S -> (id | num) { f(id.text); }", "at id: `id` is one token of a choice");
    check("S -> x:(id | num) { f(x._v); }", "at x: `(id | num)` has no attribute `_v`");
    check("S -> x:(id | num) { f(x._v); } | num", "at x: `(id | num)` has no attribute `_v`");
    check(r#"S -> id ++ ("," | ";") | id ++ ",""#, "must be restated with all its tokens");
    check("S -> x:(id | num) { let x: u8 = 1; } | num", "`x` already names something");
    check("S -> (id | num) as atom | num", "`build::atom` could not tell from a text");
    check(
        r#"syn v: u8 on S; S -> ("a" | "b") { S.v = 1; } | "b" { S.v = 2; }"#,
        r#"`S.v` is defined twice in `S -> "b"`"#,
    );
    let many = r#"("a" | "b" | "c" | "d") "#.repeat(40);
    check(&format!("S -> {many}"), "can be read in more than 4096 ways");
    check(&format!("S -> {many} | {}", r#""a" "#.repeat(40)), "can be read in more than 4096 ways");
}

#[test]
fn misused_equations_for_several_attributes() {
    let check = |body: &str, expected: &str| {
        let text = format!(
            r#"syn a: u8 on S = 0; syn b: u8 on S = 0; lazy syn c: u8 on S = 0; context _d: u8 on T = 0;
            S -> T* {{ {body} }} T -> "t""#
        );
        refuse(&text, &[expected]);
    };
    check("(S.a, _) = f();", "at _: each part on the left of this equation must be an attribute");
    check(
        "(S.a, (S.b, S.c)) = f();",
        "each part on the left of this equation must be an attribute",
    );
    check("(S.a) = f();", "an equation for one attribute has no brackets on its left");
    check("(S.a, S.a) = f();", "at S: `S.a` is defined twice");
    check("S.b = 1; (S.a, S.b) = f();", "at S: `S.b` is defined twice");
    check("(S.a, S.e) = f();", "at S: `S` has no attribute `e`");
    check("(S.a, S.c) = f();", "`S.c` is evaluated only where it is read");
    check(
        "(S.a, T._d) = f();",
        "at T: `T._d` is defined for each element of a list or an option, and `S.a` is not",
    );
    check("(S.a, S.b) = (1, S.a);", "S.a");
    check("if f() { (S.a, S.b) = g(); }", "is defined once");
    check("(S.a, S.span) = f();", "`S.span` is built in");
}

#[test]
fn misused_ensure_with_else() {
    let check = |call: &str, expected: &str| {
        refuse(&format!(r#"syn a: u8 on S; S -> "x" {{ S.a = {call}; }}"#), &[expected]);
    };
    let usage = "at ensure: `ensure!` with `else` takes a `Result`, a place, and the value";
    check("ensure!(f(), else 0)", usage);
    check("ensure!(f(), S else 0)", usage);
    check("ensure!(f(), S, else)", usage);
    check(r#"ensure!(f(), S, "bad", else 0)"#, usage);
    check("ensure!(f(), S1, else 0)", "at S1: this production has no `S1`");
}
