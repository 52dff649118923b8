//! Changes the tokens whose meaning depends on their neighbours.
//!
//! | written | is |
//! |---|---|
//! | `mknode(+, a, b)`, `print *` | the text of the sign |
//! | `top.get(`, `And(`, `new If(` | a name that is called |
//! | the range `1..n` | `1 \|\| '..' \|\| n` |
//! | `elif` | `else if` |
//! | `end if` | one word |
//! | `, and` and a final full stop | the end of a rule |

use super::tokens::{Placed, Token, keyword};
use crate::read::builtins;

pub fn reclassify(text: &str, tokens: &[Placed]) -> Vec<Placed> {
    let mut changed: Vec<Placed> = Vec::with_capacity(tokens.len());
    let mut depth = 0;
    for (index, (token, span)) in tokens.iter().enumerate() {
        let before = changed.last().map_or(&Token::LineEnd, |(token, _)| token);
        let (after, after_span) = tokens.get(index + 1).cloned().unwrap_or((Token::LineEnd, *span));
        let written = &text[span.range()];
        let is_keyword = keyword(written).is_some();
        let is_called = after == Token::Sign("(");
        let is_tight = is_called && after_span.start == span.end;
        depth += i32::from(*token == Token::Sign("(")) - i32::from(*token == Token::Sign(")"));
        let token = match token {
            Token::Name(name)
                if name == "new"
                    && (matches!(after, Token::Name(_))
                        || is_constructor(text, &tokens[index + 1..])) =>
            {
                Token::Sign("new")
            }
            Token::Sign("if") if before.is_word("end") => {
                let start = changed.pop().map_or(*span, |(_, end)| end);
                changed.push((Token::Name("endif".into()), start.to(*span)));
                continue;
            }
            _ if is_keyword && *before == Token::Sign("new") => Token::Name(written.into()),
            Token::Sign("and") if *before == Token::Sign(",") && depth == 0 => continue,
            Token::Sign("..") => {
                changed.extend([(Token::Sign("||"), *span), (Token::Text("..".into()), *span)]);
                Token::Sign("||")
            }
            Token::Stray('.') if after == Token::LineEnd && before.ends_value() => continue,
            _ if is_lone_sign(before, token, &after, depth > 0) => Token::Text(written.into()),
            Token::Sign("and" | "or" | "div" | "mod")
                if is_keyword && is_tight && starts_value(before) =>
            {
                Token::Name(written.into())
            }
            Token::Sign("if" | "not")
                if matches!(written, "If" | "Not") && is_tight && starts_value(before) =>
            {
                Token::Name(written.into())
            }
            Token::Attribute(mention) if is_tight || (is_called && mention.occurrence == "top") => {
                Token::Name(format!("{}.{}", mention.occurrence, mention.attribute))
            }
            _ if ["elif", "elsif", "elseif"].iter().any(|word| token.is_word(word)) => {
                changed.push((Token::Sign("else"), *span));
                Token::Sign("if")
            }
            _ => token.clone(),
        };
        changed.push((token, *span));
    }
    changed
}

/// Whether the tokens start with a keyword that is called, as in `new If(`.
fn is_constructor(text: &str, tokens: &[Placed]) -> bool {
    matches!(tokens, [(_, name), (Token::Sign("("), bracket), ..]
        if name.end == bracket.start && keyword(&text[name.range()]).is_some())
}

/// Whether a whole value or an argument comes after a token.
fn starts_value(before: &Token) -> bool {
    before.assigns() || matches!(before, Token::Sign("(" | "," | "["))
}

/// Whether a sign is all of an argument or of a value.
fn is_lone_sign(before: &Token, token: &Token, after: &Token, in_brackets: bool) -> bool {
    let is_operator = token.is_infix() && *token != Token::Sign("?");
    let is_sign = is_operator
        || matches!(token, Token::Stray(_) | Token::Sign("not" | "if" | ":=" | "?" | ":"));
    if in_brackets {
        return is_sign
            && matches!(before, Token::Sign("(" | ","))
            && matches!(after, Token::Sign("," | ")"));
    }
    let is_printed =
        matches!(before, Token::Name(name) if builtins::is_command(name)) && !token.assigns();
    let is_last = matches!(after, Token::LineEnd | Token::Sign(";" | "," | "}" | "else"));
    is_last && ((is_printed && is_sign) || (before.assigns() && is_operator))
}
