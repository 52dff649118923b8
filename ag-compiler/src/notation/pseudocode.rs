//! Explains the pseudocode of textbooks, where an equation has failed to parse as Rust.

use proc_macro2::Delimiter;
use syn::buffer::Cursor;

use super::escape::plain;
use super::punctuation::{error, signs};

/// Operators that are spelt as words, each with Rust's.
const WORDS: [(&str, &str); 4] = [("and", "&&"), ("or", "||"), ("div", "/"), ("mod", "%")];
const AS_IT_IS: &str = "an `.sdd` file takes it as it is";

/// The error for `X.a := ...` or `X.a <- ...`. Rust would read the second as a comparison.
pub(super) fn assignment(statement: Cursor) -> Option<syn::Error> {
    let (occurrence, rest) = statement.ident()?;
    let (_, rest) = rest.punct().filter(|(dot, _)| dot.as_char() == '.')?;
    let (attribute, rest) = rest.ident()?;
    let rest = rest.group(Delimiter::Parenthesis).map_or(rest, |(_, _, after)| after);
    let signs = signs(rest)?;
    let sign = [":=", "<-"].into_iter().find(|sign| signs.text.starts_with(sign))?;
    let help = format!("write `{}.{} = ...;`; {AS_IT_IS}", plain(&occurrence), plain(&attribute));
    Some(error(signs.place, &format!("an equation is written with `=`, not `{sign}`"), &help))
}

/// The error for the first known slip before the next `;`.
pub(super) fn explain(statement: Cursor) -> Option<syn::Error> {
    search(statement, false)
}

fn search(mut cursor: Cursor, is_inner: bool) -> Option<syn::Error> {
    // What has been seen of the current expression.
    let mut question = None;
    let mut has_if = false;
    let mut after_operand = false;
    while let Some((_, next)) = cursor.token_tree() {
        if let Some((inside, ..)) = cursor.any_group() {
            if let Some(error) = search(inside, true) {
                return Some(error);
            }
            after_operand = true;
        } else if let Some(signs) = signs(cursor) {
            match signs.text.as_str() {
                text if text.starts_with(';') && !is_inner => return None,
                text if text.starts_with([';', ',']) => question = None,
                text if text.starts_with(":=") => {
                    return Some(error(signs.place, "Rust has no `:=`", "write `=`"));
                }
                ":" | ":-" | ":!" | ":&" if question.is_some() => {
                    let help = format!("write `if c {{ a }} else {{ b }}`; {AS_IT_IS}");
                    return Some(error(question?, "Rust has no `c ? a : b`", &help));
                }
                "?" | "?-" | "?!" | "?&" => question = question.or(Some(signs.place)),
                _ => {}
            }
            after_operand = false;
            cursor = signs.rest;
            continue;
        } else if let Some((word, _)) = cursor.ident() {
            let text = word.to_string();
            if after_operand && has_if && text == "then" {
                let help = format!("write `if c {{ a }} else {{ b }}`; {AS_IT_IS}");
                return Some(error(word.span().into(), "Rust's `if` has no `then`", &help));
            }
            if after_operand && let Some((_, sign)) = WORDS.iter().find(|(own, _)| *own == text) {
                let message = format!("Rust has no operator `{text}`");
                return Some(error(
                    word.span().into(),
                    &message,
                    &format!("write `{sign}`; {AS_IT_IS}"),
                ));
            }
            has_if |= text == "if";
            after_operand = !["if", "let", "mut", "fn", "in", "for", "match"].contains(&&*text);
        } else {
            after_operand = true;
        }
        cursor = next;
    }
    None
}
