//! Tells where rules without braces start, by looking at the next few tokens.
//!
//! ```text
//! S → id = E ;   S.code = E.code
//!     │          └ `X.a =` starts a rule anywhere
//!     └ `v =` would need a gap before it, and no bare nonterminal after it
//! ```

use std::collections::HashSet;

use attrgram_engine::Span;

use super::written::Alternative;
use crate::read::builtins;
use crate::read::names::{Name, class_of};
use crate::read::rules::{Mention, Token};
use crate::read::scanner::Scanner;

/// How far ahead it looks, which keeps the time for a line linear.
const MAX_BYTES: usize = 400;
const MAX_TOKENS: usize = 40;

/// What stands between the right side so far and the place in question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    /// At most one blank.
    Near,
    /// A gap, after which the right side may yet go on.
    Gap,
    /// The end of a line that the right side cannot run over.
    Line,
}

pub struct Lookahead<'s, 'a> {
    pub text: &'a str,
    pub tokens: &'s Scanner<'a, Token>,
    /// The nonterminals, without primes and subscripts.
    pub left_sides: &'s HashSet<String>,
}

impl Lookahead<'_, '_> {
    /// Whether a rule starts `rest`, which follows the words that `alternative` has so far.
    pub fn starts_rule(&self, rest: Span, distance: Distance, alternative: &Alternative) -> bool {
        let mut tokens = self.ahead(rest);
        let Some((first, first_span)) = tokens.next() else { return false };
        let (second, second_span) = tokens.next().unwrap_or((Token::LineEnd, rest));
        let later = tokens.map(|(token, _)| token);
        let is_apart = distance != Distance::Near;
        let is_call = second == Token::Sign("(");
        let is_attribute = |token: &Token| matches!(token, Token::Attribute(mention) if self.is_attribute(mention, alternative));
        match &first {
            Token::Attribute(_) if second.assigns() => is_attribute(&first),
            Token::Attribute(mention) if !is_call => {
                is_apart && is_attribute(&first) && class_of(&mention.attribute).is_none()
            }
            _ if first.is_predicate() && second == Token::Sign(":") => {
                is_apart
                    || (first_span.end == second_span.start && !self.has_bare_nonterminal(rest))
            }
            Token::Name(_) | Token::Attribute(_) | Token::Sign("if") if is_call => {
                let is_builtin = builtins::named(&self.text[first_span.range()]).is_some();
                let is_tight = first_span.end == second_span.start;
                in_brackets(later).any(|token| is_attribute(&token))
                    || distance == Distance::Line
                    || (is_apart && is_tight && (is_builtin || self.is_functional(rest)))
                    || (is_apart && (is_tight || is_builtin) && self.reads_as_rule(rest))
                    || (is_apart && first == Token::Sign("if") && self.is_conditional(rest))
            }
            Token::Sign("if") if is_apart => {
                distance == Distance::Line || self.is_conditional(rest)
            }
            Token::Sign("if") => {
                is_attribute(&second) && { later }.any(|token| token == Token::Sign("then"))
            }
            Token::Name(name) if builtins::is_command(name) && !second.assigns() => {
                let is_read =
                    is_attribute(&second) && !{ later }.next().is_some_and(|token| token.assigns());
                is_read
                    || distance == Distance::Line
                    || (is_apart && second != Token::LineEnd && self.reads_as_rule(rest))
            }
            Token::Name(name) if second.assigns() && is_apart && *name == alternative.left.text => {
                true
            }
            Token::Name(name) if second.assigns() => {
                distance == Distance::Line
                    || (is_apart
                        && class_of(&Name::new(name).base).is_none()
                        && self.reads_as_rule(rest))
            }
            Token::Name(name) if name == "begin" => distance == Distance::Line,
            _ => false,
        }
    }

    /// Whether `rest` starts with an action that lacks its gap, such as `print('a')`.
    pub fn may_be_action(&self, rest: Span) -> bool {
        let mut tokens = self.ahead(rest).map(|(token, _)| token);
        matches!(tokens.next(), Some(Token::Name(name)) if builtins::is_command(&name))
            && matches!(
                tokens.find(|token| *token != Token::Sign("(")),
                Some(Token::Text(_) | Token::Number(_))
            )
            && self.reads_as_rule(rest)
    }

    /// The `X.a` that starts `rest`, if it does not look like three symbols.
    pub fn stray_attribute(&self, rest: Span) -> Option<Span> {
        let (Token::Attribute(mention), span) = self.ahead(rest).next()? else { return None };
        let is_symbol = self.is_nonterminal(&mention.attribute)
            || class_of(&Name::new(&mention.attribute).base).is_some()
            || !mention.attribute.starts_with(char::is_lowercase);
        (!mention.is_spaced && !is_symbol).then_some(span)
    }

    pub fn is_nonterminal(&self, word: &str) -> bool {
        self.left_sides.contains(&Name::new(word).base)
    }

    fn ahead(&self, rest: Span) -> impl Iterator<Item = (Token, Span)> {
        let end = self.text.floor_char_boundary(rest.end.min(rest.start + MAX_BYTES));
        self.tokens.all(Span::new(rest.start, end)).take(MAX_TOKENS)
    }

    /// Whether `X.a` is an attribute, and not three symbols as in `N → L . L`.
    fn is_attribute(&self, mention: &Mention, alternative: &Alternative) -> bool {
        let base = Name::new(&mention.occurrence).base;
        let mut words = alternative.right.iter().chain([&alternative.left]);
        let mut is_present =
            || words.any(|word| word.text.len() < MAX_BYTES && word.text.contains(&base));
        let is_symbol = self.is_nonterminal(&mention.attribute);
        if mention.is_spaced {
            !is_symbol && class_of(&Name::new(&mention.attribute).base).is_none() && is_present()
        } else {
            !is_symbol || is_present()
        }
    }

    /// Whether nothing in `rest` belongs only on a right side: a bare nonterminal, or a brace.
    fn reads_as_rule(&self, rest: Span) -> bool {
        let tokens = self.ahead(rest).map(|(token, _)| token);
        let mut own =
            tokens.take_while(|token| !matches!(token, Token::Attribute(_) | Token::Stray('|')));
        !own.any(|token| token == Token::Sign("{")) && !self.has_bare_nonterminal(rest)
    }

    /// Whether `rest` starts as `val(E) =` does, which is how some books write an attribute.
    fn is_functional(&self, rest: Span) -> bool {
        let tokens: Vec<Token> = self.ahead(rest).map(|(token, _)| token).take(5).collect();
        matches!(&tokens[..], [Token::Name(name), _, Token::Name(_), Token::Sign(")"), sign]
            if sign.assigns() && class_of(name).is_none() && !self.is_nonterminal(name))
    }

    /// Whether `rest` starts with words that may be a rule in prose, as `add the name` is.
    pub fn may_be_prose(&self, rest: Span) -> bool {
        let is_word = |(token, _): &(Token, Span)| matches!(token, Token::Name(word) if word.len() > 1 && class_of(word).is_none());
        self.ahead(rest).take_while(is_word).count() >= 3 && self.reads_as_rule(rest)
    }

    /// Whether an `if` leads to an assignment or an action.
    fn is_conditional(&self, rest: Span) -> bool {
        let is_telling = |token: Token| match token {
            Token::Attribute(_) | Token::Sign("==" | "!=" | "<" | ">" | "<=" | ">=") => true,
            Token::Name(name) => builtins::is_command(&name),
            _ => token.assigns(),
        };
        // In `if (found) {`, nothing up to the brace or the end of the line looks like a symbol.
        let is_symbol = |token: &Token| matches!(token, Token::Name(name) if class_of(&Name::new(name).base).is_some());
        let tokens = || self.ahead(rest).map(|(token, _)| token);
        let last =
            tokens().take_while(|token| !is_symbol(token) && *token != Token::Sign("{")).last();
        let opens_group = last == Some(Token::Sign(")"));
        !self.has_bare_nonterminal(rest) && (opens_group || tokens().any(is_telling))
    }

    /// Whether a nonterminal without a dot comes before the first attribute.
    fn has_bare_nonterminal(&self, rest: Span) -> bool {
        let tokens = self.ahead(rest).map(|(token, _)| token);
        let mut own =
            tokens.take_while(|token| !matches!(token, Token::Attribute(_) | Token::Stray('|')));
        own.any(|token| matches!(token, Token::Name(name) if self.is_nonterminal(&name)))
    }
}

/// The tokens up to the bracket that closes one that is open.
fn in_brackets(tokens: impl Iterator<Item = Token>) -> impl Iterator<Item = Token> {
    let mut depth = 1;
    tokens.take_while(move |token| {
        depth += i32::from(*token == Token::Sign("(")) - i32::from(*token == Token::Sign(")"));
        depth > 0 && *token != Token::Sign("{")
    })
}
