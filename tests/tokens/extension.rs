//! An extension inherits all that its base says of tokens.

use attrgram::grammar;

use crate::{check, symbols};

#[grammar(extensible, ignore_case)]
mod base {
    /// Private, so the extension must call it through the base.
    fn to_bar(_: &str, rest: &str) -> Result<Option<usize>, &'static str> {
        rest.find('|').map(|at| Some(at + 1)).ok_or("no bar follows")
    }

    rules! {
        token id = r"[a-z]+";
        token barred = r"\|" then to_bar;
        soft "let";
        brackets "(" ")";
        describe id "a name";
        describe Value "a value";

        File -> Stmt* {}
        Stmt -> "let" id "=" Value %newline {} | "!" Value %newline {}
        Value -> id {} | barred {} | "(" Value1* ")" {}
    }
}

#[grammar(extends(base))]
mod extended {
    rules! {
        token long = r"\[=*\[" then crate::ends::long_bracket;
        soft "while";
        describe Value "an operand";

        Stmt -> "while" Value %newline %indent Stmt1+ %dedent {}
        Value -> long {}
    }
}

#[test]
fn tokens_are_inherited() {
    check(
        |text| symbols(extended::parse(text)),
        &[
            ("LET let = (|a\n|\n while)", "let id = ( barred id ) %newline"),
            ("While [[|]]\n ! |[[|", "while long %newline %indent ! barred %newline %dedent"),
            ("! |", "1:3: no bar follows"),
            ("let =", r#"1:5: unexpected "="; expected a name"#),
            ("! =", r#"1:3: unexpected "="; expected an operand"#),
        ],
    );
}

#[test]
fn the_base_is_as_it_was() {
    check(
        |text| symbols(base::parse(text)),
        &[
            ("! a\n  ! b", "! id %newline ! id %newline"),
            ("! =", r#"1:3: unexpected "="; expected a value"#),
        ],
    );
}
