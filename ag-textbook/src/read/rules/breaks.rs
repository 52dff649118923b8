//! Decides which commas and line ends end a rule, and puts a `;` in the place of each.

use attrgram_engine::Span;

use super::tokens::{Placed, Token};

pub fn divide(mut tokens: Vec<Placed>) -> Vec<Placed> {
    tokens.dedup_by(|next, last| next.0 == Token::LineEnd && last.0 == Token::LineEnd);
    let mut divided: Vec<Placed> = Vec::with_capacity(tokens.len());
    let mut depth = 0;
    for (index, (token, span)) in tokens.iter().enumerate() {
        let before = divided.last().map(|(token, _)| token);
        let after = tokens.get(index + 1).map(|(token, _)| token);
        match token {
            Token::Sign("(" | "[") => depth += 1,
            Token::Sign(")" | "]") => depth -= 1,
            Token::LineEnd
                if depth > 0 || before.is_some_and(needs_more) || after.is_some_and(goes_on) =>
            {
                continue;
            }
            Token::LineEnd | Token::Sign(",") if depth == 0 => {
                divided.push((Token::Sign(";"), *span));
                continue;
            }
            // Text from a PDF may have two equations on a line, with only blanks between them.
            Token::Attribute(_)
                if depth == 0
                    && before.is_some_and(Token::ends_value)
                    && after.is_some_and(Token::assigns) =>
            {
                divided.push((Token::Sign(";"), Span::new(span.start, span.start)));
            }
            _ => {}
        }
        divided.push((token.clone(), *span));
    }
    divided
}

/// Whether a rule cannot end with a token.
fn needs_more(token: &Token) -> bool {
    (goes_on(token) && *token != Token::Sign("++"))
        || matches!(token, Token::Sign("if" | "not" | "new"))
}

/// Whether a rule cannot start with a token.
fn goes_on(token: &Token) -> bool {
    token.is_infix() || token.assigns() || matches!(token, Token::Sign("then" | "else" | ":"))
}
