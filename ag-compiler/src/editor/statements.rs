//! Cuts a body into statements by their first tokens alone, so that any of them may be half typed.

use attrgram_format::editor::Verb;
use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenTree};

use crate::notation::editing;
use crate::notation::syntax::Name;

/// A statement, as far as its first tokens tell.
pub enum Statement<'a> {
    /// `X.a(p, q) = ...` or `(X.a, Y.b) = ...`, with all its tokens.
    Equation { occurrence: Name, parameters: Vec<Ident>, tokens: &'a [TokenTree] },
    /// `let t: T = ...`
    Local { name: Name, ty: &'a [TokenTree], value: &'a [TokenTree] },
    /// `child W: S = ...`
    Child { name: Name, symbol: Name, value: &'a [TokenTree] },
    /// `for X { ... }`
    Each { occurrence: Name, block: &'a Group },
    /// What follows `..` or `share`.
    Occurrences(&'a [TokenTree]),
    /// `%declares X as ...` or one of its three fellows.
    Editor { verb: Verb, occurrence: Option<&'a TokenTree>, value: &'a [TokenTree] },
    /// Anything else.
    Check(&'a [TokenTree]),
}

pub fn is_punct(token: Option<&TokenTree>, c: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == c)
}

pub fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

pub fn is_group(token: Option<&TokenTree>, delimiter: Delimiter) -> bool {
    matches!(token, Some(TokenTree::Group(group)) if group.delimiter() == delimiter)
}

fn name(token: Option<&TokenTree>) -> Option<Name> {
    if let Some(TokenTree::Ident(ident)) = token { Some(Name::of(ident)) } else { None }
}

/// The statements of a production whose occurrences have these names.
pub fn split<'a>(body: &'a [TokenTree], names: &[String]) -> Vec<Statement<'a>> {
    let mut statements = vec![];
    for piece in body.split(|token| is_punct(Some(token), ';')) {
        let mut start = 0;
        for at in 1..=piece.len() {
            if at == piece.len() || starts_anew(&piece[start..at], &piece[at..], names) {
                statements.push(classify(&piece[start..at]));
                start = at;
            }
        }
    }
    statements
}

/// Whether `rest` starts a statement, though no `;` ends the one `before` it.
fn starts_anew(before: &[TokenTree], rest: &[TokenTree], names: &[String]) -> bool {
    let last = before.last();
    if is_word(last, "override") {
        return false;
    }
    if before.len() == 3 && is_each(before) {
        return true;
    }
    let is_condition = is_word(last, "if") || is_word(last, "while") || is_punct(last, '&');
    let is_equation = target(rest).is_some_and(|(name, _)| names.contains(&name.text));
    let follows_block = is_group(last, Delimiter::Brace) && occurrences(rest).is_some();
    is_equation
        || follows_block
        || is_each(rest)
        || is_child(rest)
        || (is_group(last, Delimiter::Brace) && for_editor(rest).is_some())
        || is_word(rest.first(), "override")
        || (is_word(rest.first(), "let") && !is_condition)
}

fn classify(mut tokens: &[TokenTree]) -> Statement<'_> {
    if is_word(tokens.first(), "override") {
        tokens = &tokens[1..];
    }
    if let Some((occurrence, parameters)) = target(tokens) {
        return Statement::Equation { occurrence, parameters, tokens };
    }
    if let Some(statement) = for_editor(tokens) {
        return statement;
    }
    if let Some(rest) = occurrences(tokens) {
        return Statement::Occurrences(rest);
    }
    let Some(second) = name(tokens.get(1)) else { return Statement::Check(tokens) };
    if is_each(tokens)
        && let TokenTree::Group(block) = &tokens[2]
    {
        return Statement::Each { occurrence: second, block };
    }
    let (ty, value) = around_equals(tokens.get(3..).unwrap_or_default());
    if is_word(tokens.first(), "let") && is_punct(tokens.get(2), ':') {
        return Statement::Local { name: second, ty, value };
    }
    match name(ty.first()) {
        Some(symbol) if is_child(tokens) => Statement::Child { name: second, symbol, value },
        _ => Statement::Check(tokens),
    }
}

/// The statement for an editor that the tokens start with.
pub fn for_editor(tokens: &[TokenTree]) -> Option<Statement<'_>> {
    let verb = editing::verb(tokens.get(1)?).filter(|_| is_punct(tokens.first(), '%'))?;
    let value = tokens.get(4..).unwrap_or_default();
    Some(Statement::Editor { verb, occurrence: tokens.get(2), value })
}

fn is_each(tokens: &[TokenTree]) -> bool {
    is_word(tokens.first(), "for")
        && name(tokens.get(1)).is_some()
        && is_group(tokens.get(2), Delimiter::Brace)
}

fn is_child(tokens: &[TokenTree]) -> bool {
    is_word(tokens.first(), "child")
        && name(tokens.get(1)).is_some()
        && is_punct(tokens.get(2), ':')
}

fn occurrences(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    if is_punct(tokens.first(), '.') && is_punct(tokens.get(1), '.') {
        return Some(&tokens[2..]);
    }
    (is_word(tokens.first(), "share") && name(tokens.get(1)).is_some()).then(|| &tokens[1..])
}

/// The `X` and the parameters of `X.a(p, q) =` or `(X.a, Y.b) =`, if the tokens start so. The `a`
/// may be missing.
fn target(tokens: &[TokenTree]) -> Option<(Name, Vec<Ident>)> {
    if let [TokenTree::Group(tuple), rest @ ..] = tokens {
        let start: Vec<TokenTree> = tuple.stream().into_iter().take(2).collect();
        let occurrence = name(start.first())?;
        return (is_punct(start.get(1), '.') && is_assigned(rest)).then_some((occurrence, vec![]));
    }
    let occurrence = name(tokens.first()).filter(|_| is_punct(tokens.get(1), '.'))?;
    let mut at = 2 + usize::from(name(tokens.get(2)).is_some());
    let mut parameters = vec![];
    if let Some(TokenTree::Group(list)) = tokens.get(at) {
        let ident = |token| if let TokenTree::Ident(ident) = token { Some(ident) } else { None };
        parameters.extend(list.stream().into_iter().filter_map(ident));
        at += 1;
    }
    is_assigned(&tokens[at..]).then_some((occurrence, parameters))
}

/// Whether the tokens start with a `=` that is not part of `==` or `=>`.
fn is_assigned(tokens: &[TokenTree]) -> bool {
    let Some(TokenTree::Punct(sign)) = tokens.first() else { return false };
    let goes_on = is_punct(tokens.get(1), '=') || is_punct(tokens.get(1), '>');
    sign.as_char() == '=' && !(goes_on && sign.spacing() == Spacing::Joint)
}

/// The two sides of `Type = value`. A type may have a `=` of its own, in angle brackets.
fn around_equals(tokens: &[TokenTree]) -> (&[TokenTree], &[TokenTree]) {
    let mut depth = 0_usize;
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Punct(sign) = token else { continue };
        match sign.as_char() {
            '<' => depth += 1,
            '>' if !is_punct(tokens.get(at.wrapping_sub(1)), '-') => {
                depth = depth.saturating_sub(1);
            }
            '=' if depth == 0 => return (&tokens[..at], &tokens[at + 1..]),
            _ => {}
        }
    }
    (tokens, &[])
}
