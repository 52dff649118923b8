//! What the macro puts in the place of a module.

use attrgram_compiler::expand;

/// The expansion without its blanks, after checking that it is Rust.
fn expanded(arguments: &str, item: &str) -> String {
    let tokens = expand(arguments.parse().unwrap(), item.parse().unwrap());
    syn::parse2::<syn::File>(tokens.clone()).expect("the expansion is Rust");
    tokens.to_string().replace(' ', "")
}

#[test]
fn the_users_items_and_attributes_are_kept() {
    let text =
        expanded("", r#"#[outer] pub mod m { #![inner] fn helper() {} rules! { S -> "a" } }"#);
    let start = "#[allow(clippy::module_inception)]#[outer]pubmodm{#![inner]fnhelper(){}";
    assert!(text.starts_with(start), "{text}");
    assert!(!text.contains("compile_error"), "{text}");
}

#[test]
fn an_error_has_its_labels_and_help() {
    let text = expanded("", "mod m { rules! { syn v: u8 on S; S -> {\nS.v = 1;\nS.v = 2; } } }");
    assert!(
        text.contains(r"definedtwicein`S->%empty`\nline2:thefirstequationishere\nhelp:"),
        "{text}"
    );
}

#[test]
fn each_step_of_a_cycle_is_an_error() {
    let text = expanded(
        "",
        "mod m { rules! { syn v: u8 on S; syn w: u8 on S; S -> { S.v = S.w; S.w = S.v; } } }",
    );
    assert_eq!(text.matches("compile_error").count(), 3, "{text}");
}

#[test]
fn a_warning_is_a_deprecation() {
    let text = expanded("", r#"mod m { rules! { S -> "a"; U -> "b" } }"#);
    assert!(text.contains("#[deprecated(note=\"`U`cannotbereached"), "{text}");
}

#[test]
fn a_clashing_name_is_not_defined_again() {
    let text = expanded("", r#"mod m { fn parse() {} rules! { S -> "a" } }"#);
    assert_eq!(text.matches("compile_error").count(), 1, "{text}");
    assert_eq!(text.matches("fnparse").count(), 1, "{text}");
}

#[test]
fn anything_but_an_inline_module_is_kept_and_refused() {
    for item in ["struct S;", "mod m;"] {
        let text = expanded("", item);
        assert!(
            text.starts_with(&format!("{}::core::compile_error!", item.replace(' ', ""))),
            "{text}"
        );
    }
}

#[test]
fn a_bar_that_opens_a_production_on_a_new_line_is_a_warning() {
    let text = expanded("", "mod m { rules! { S ->\n | \"a\" } }");
    assert!(text.contains("#[deprecated(note=\"a`|`beforethefirstalternative"), "{text}");
    assert!(!expanded("", r#"mod m { rules! { S -> | "a" } }"#).contains("deprecated"));
}

#[test]
fn rustc_gets_nothing_that_is_for_an_editor() {
    let text = expanded("", "mod m { rules! { syn v: u8 on S; S -> { S.v = 1; } } }");
    assert!(!text.contains("__production") && !text.contains("unstable"), "{text}");
}
