//! Tokens that compete only where the parser can take them.

use attrgram::grammar;

use crate::common::both;
use crate::{check, symbols};

both!(fields {
    rules! {
        token id = r"[a-z]+";
        soft "map" "option" ">>";
        describe id "a name";
        describe Type "a type";

        syn shown: String on File, Field, Type;

        File -> Field* { File.shown = Field.shown.join(" "); }
        Field -> Type id ";" { Field.shown = format!("{}:{}@{}", id.text, Type.shown, Field.span.start); }
            | "option" id ";" { Field.shown = format!("+{}", id.text); }
            | "shift" id1 ">>" id2 ";" { Field.shown = format!("{}/{}", id1.text, id2.text); }
        Type -> id { Type.shown = id.text.into(); }
            | "map" "<" Type1 ">" { Type.shown = format!("[{}]", Type1.shown); }
    }
});

fn field_symbols(text: &str) -> String {
    fields::agree(text);
    symbols(fields::scheduled::parse(text))
}

#[test]
fn a_soft_keyword_is_a_name_where_it_cannot_be_taken() {
    check(field_symbols, &[("int map;", "id id ;"), ("option option;", "option id ;")]);
    assert!(fields::scheduled::parse("int shift;").is_err());
}

#[test]
fn the_token_after_decides_between_a_keyword_and_a_name() {
    check(
        field_symbols,
        &[
            ("map<map> map;", "map < id > id ;"),
            ("map m;", "id id ;"),
            ("\u{feff}map\r\n\t<a>m;", "map < id > id ;"),
            // It fits both.
            ("option a;", "option id ;"),
        ],
    );
}

#[test]
fn a_refused_token_leaves_its_text_to_shorter_ones() {
    check(
        field_symbols,
        &[("map<map<a>> m;", "map < map < id > > id ;"), ("shift a >> b;", "shift id >> id ;")],
    );
    let output = fields::scheduled::run("map<map<a>> m; map map;").unwrap();
    assert_eq!(output.shown, "m:[[a]]@0 map:map@15");
}

#[test]
fn descriptions_stand_for_tokens() {
    check(
        field_symbols,
        &[
            ("a;", r#"1:2: unexpected ";"; expected a name"#),
            ("map<;", r#"1:5: unexpected ";"; expected a type"#),
            ("a b c", r#"1:5: unexpected name "c"; expected ";""#),
        ],
    );
}

#[grammar(ignore_case)]
mod treeless {
    /// `run` would hide a fault here, by starting again with a tree.
    pub fn without_a_tree(text: &str) -> Option<String> {
        __grammar::run(text).map(|((shown,), _)| shown)
    }

    rules! {
        token id = r"[a-z]+";
        token long = r"\[=*\[" then crate::ends::long_bracket;
        soft "as";

        syn shown: String on S;

        S -> id word:"as" long { S.shown = format!("{} {} {}", id.text, word.text, long.span.end); }
    }
}

#[test]
fn run_needs_no_tree() {
    assert_eq!(treeless::without_a_tree("as Aſ [[a]]").unwrap(), "as Aſ 12");
}

#[grammar]
mod script {
    rules! {
        token id = r"[a-z]+";
        token regex = r"/[^/\n]+/";
        token head = r#""[^"$]*\$\{"#;
        token middle = r#"\}[^"$]*\$\{"#;
        token tail = r#"\}[^"$]*""#;
        token note = r"#[a-z]*";
        skip r"#[^\n]*";
        soft regex middle tail note;

        E -> E1 "/" T {} | T {}
        T -> id {} | regex {} | "{" E "}" {} | head E ++ middle tail {} | "@" note {}
    }
}

#[test]
fn strings_nest_and_a_regex_stands_beside_division() {
    check(
        |text| symbols(script::parse(text)),
        &[
            (r#""a${ {x} }b""#, "head { id } tail"),
            (r#""${"${x}"} ${ {y}}}""#, "head head id tail middle { id } tail"),
            ("a /b/ c", "id / id / id"),
            ("/b/ / /c/", "regex / regex"),
        ],
    );
}

#[test]
fn skips_always_compete() {
    check(
        |text| symbols(script::parse(text)),
        &[("a #b", "id"), ("@ #b", "@ note"), ("@ #b is longer\n#c", "@ note")],
    );
}

#[grammar]
mod ties {
    rules! {
        token id = r"[a-z]+";
        token hex = r"[0-9a-f]+";
        soft hex ">>";

        S -> "#" hex {} | "?" id {} | "!" id "." {} | "!" hex "," {} | "def" {}
            // After `*` the two contexts share a state, which reduces on `>>` in both.
            | "(" X ">>" {} | "<" X ">" ">" {}
        X -> "*" {}
    }
}

#[test]
fn a_soft_token_wins_a_tie_against_one_that_cannot_be_taken() {
    check(
        |text| symbols(ties::parse(text)),
        &[
            ("#abc", "# hex"),
            ("#def", "# hex"),
            ("?abc", "? id"),
            ("!abc.", "! id ."),
            ("!abc,", "! hex ,"),
        ],
    );
}

#[test]
fn a_reserved_word_is_no_name_beside_a_soft_token() {
    assert_eq!(symbols(ties::parse("!def,")), "! hex ,");
    assert!(ties::parse("!def.").is_err());
}

#[test]
fn merged_states_do_not_blur_what_can_be_taken() {
    check(|text| symbols(ties::parse(text)), &[("(*>>", "( * >>"), ("<*>>", "< * > >")]);
}

#[grammar]
mod new_words {
    rules! {
        token then = r"[0-9]";

        soft -> brackets describe {}
        brackets -> then {}
        describe -> then {}
    }
}

#[test]
fn the_new_words_are_still_names() {
    assert_eq!(symbols(new_words::parse("1 2")), "then then");
}
