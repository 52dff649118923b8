//! Warns of strings that hold a line break, since rustfmt indents every line of a `rules!` block.

use proc_macro2::{TokenStream, TokenTree};

use crate::fault::Faults;

/// Whether an attribute is `#[rustfmt::skip]`.
pub(crate) fn is_skip(attribute: &syn::Attribute) -> bool {
    let names = attribute.path().segments.iter().map(|segment| segment.ident.to_string());
    names.eq(["rustfmt", "skip"])
}

pub(crate) fn warn_of_line_breaks(block: &TokenStream, faults: &mut Faults) {
    let mut pending = vec![block.clone()];
    while let Some(tokens) = pending.pop() {
        let mut after_hash = false;
        for token in tokens {
            match &token {
                // A doc comment is a string in an attribute.
                TokenTree::Group(group) if !after_hash => pending.push(group.stream()),
                TokenTree::Literal(literal) if keeps_indentation(&literal.to_string()) => {
                    let message = "this string has a line break, so `cargo fmt` can change it by indenting the next line";
                    faults
                        .warning(literal.span(), message)
                        .help("write the break as `\\n`, or put `#[rustfmt::skip]` on `rules!`");
                }
                _ => {}
            }
            after_hash = matches!(token, TokenTree::Punct(punct) if punct.as_char() == '#');
        }
    }
}

/// Whether blanks at the start of a literal's later lines would mean something.
fn keeps_indentation(literal: &str) -> bool {
    let Some((prefix, contents)) = literal.split_once('"') else { return false };
    // A regular expression with this flag ignores them.
    if contents.starts_with("(?x)") {
        return false;
    }
    if prefix.contains('r') {
        return contents.contains('\n');
    }
    let mut characters = contents.chars().peekable();
    while let Some(character) = characters.next() {
        if character == '\n' {
            return true;
        }
        // A backslash at the end of a line takes away the break and the blanks after it.
        if character == '\\' && matches!(characters.next(), Some('\n' | '\r')) {
            while characters.next_if(char::is_ascii_whitespace).is_some() {}
        }
    }
    false
}
