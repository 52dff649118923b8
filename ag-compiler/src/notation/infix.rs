//! Notes the signs that are notation but might be meant as tokens, as the `+` of `E -> E1 + T`.

use proc_macro2::Delimiter;
use syn::buffer::Cursor;

use super::punctuation::signs;
use super::syntax::{Infix, Name};

/// Those of the right side that starts at `cursor`, outside its groups.
pub(super) fn find(lhs: &Name, mut cursor: Cursor) -> Vec<Infix> {
    let mut found: Vec<Infix> = vec![];
    let mut is_first = true;
    while let Some((_, next)) = cursor.token_tree() {
        if let Some((body, ..)) = cursor.group(Delimiter::Brace) {
            for infix in &mut found {
                infix.operands = operands(infix, body);
            }
            break;
        }
        if cursor.punct().is_some_and(|(sign, _)| ";|-".contains(sign.as_char())) {
            break;
        }
        if let Some((before, rest)) = cursor.ident()
            && let Some(signs) = signs(rest)
            && ["+", "*", "?", "++", "**", "||", ":"].contains(&signs.text.as_str())
        {
            // The name before an arrow starts the next production.
            let is_symbol = |(word, rest): &(syn::Ident, Cursor)| {
                word != "as" && rest.punct().is_none_or(|(sign, _)| sign.as_char() != '-')
            };
            let after = signs.rest.ident().filter(is_symbol).map(|(word, _)| Name::of(&word));
            // Only in `c ? a : b` is a `?` likelier to be a token than to make an option.
            let colon = signs.rest.ident().and_then(|(_, rest)| rest.punct());
            let is_option =
                signs.text == "?" && colon.is_none_or(|(sign, _)| sign.as_char() != ':');
            if !is_option {
                found.push(Infix {
                    lhs: lhs.text.clone(),
                    before: Name::of(&before),
                    sign: signs.text,
                    place: signs.place,
                    after,
                    is_first,
                    operands: None,
                });
            }
        }
        is_first = false;
        cursor = next;
    }
    found
}

/// The `x` and `y` of a statement `S.a = A.x + B.y;` in the body of `S -> A + B`.
fn operands(infix: &Infix, mut body: Cursor) -> Option<[String; 2]> {
    let after = &infix.after.as_ref()?.text;
    let mut statement = vec![];
    loop {
        let token = body.token_tree();
        match token.as_ref().map(|(token, _)| token.to_string()) {
            Some(text) if text != ";" => statement.push(text),
            _ => {
                let words: Vec<&str> = statement.iter().map(String::as_str).collect();
                if let [lhs, ".", _, "=", left, ".", x, sign, right, ".", y] = words[..]
                    && [lhs, left, sign, right]
                        == [&infix.lhs, &infix.before.text, &infix.sign, after]
                {
                    return Some([x.to_string(), y.to_string()]);
                }
                statement.clear();
            }
        }
        body = token?.1;
    }
}
