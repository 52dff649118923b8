//! Words the faults in the syntax of rules.

use attrgram_engine::Span;

use super::syntax::{MAX_HEIGHT, Rule, RuleKind};
use super::tokens::{Block, Placed, Token};
use crate::Fault;
use crate::read::builtins;
use crate::read::faults::shown;
use crate::read::names::MAX_NAME;

/// The most brackets and `if`s that may be open at one place.
pub const MAX_NESTING: usize = 24;

const NOT_A_RULE: &str = "a rule is `X.a = value`, or an action such as `print(X.a)`";

/// Finds the faults that need no grammar: stray characters, and brackets without a partner.
pub fn check(text: &str, tokens: &[Placed]) -> Result<(), Box<Fault>> {
    let mut open: Vec<(&str, Span)> = vec![];
    let unclosed = |(bracket, span): (&str, Span)| {
        let help = format!("close it, or write `'{bracket}'` for the character");
        Fault::error(span, format!("this `{bracket}` is not closed")).help(help)
    };
    for (index, (token, span)) in tokens.iter().enumerate() {
        let is_long = |name: &str| name.chars().count() > MAX_NAME;
        let fault = match token {
            Token::Unclosed => unclosed_quote(*span),
            Token::Stray(c) => {
                stray(*c, *span, index.checked_sub(1).map(|before| &tokens[before].0))
            }
            Token::Name(name) if is_long(name) => too_long(*span),
            Token::Attribute(mention) if is_long(&mention.attribute) => too_long(*span),
            Token::Sign("-") if text[span.end..].starts_with('>') => {
                Fault::error(Span::new(span.start, span.end + 1), "an arrow cannot stand in a rule")
                    .help("start each production on a line of its own; an attribute is `X.a`")
            }
            Token::Sign(bracket @ ("(" | "[" | "{")) => {
                open.push((bracket, *span));
                continue;
            }
            Token::Sign(close @ (")" | "]" | "}")) => match open.pop() {
                Some((bracket, _))
                    if matches!((bracket, *close), ("(", ")") | ("[", "]") | ("{", "}")) =>
                {
                    continue;
                }
                Some(other) if other.0 != "{" => unclosed(other),
                _ => Fault::error(*span, format!("this `{close}` closes nothing"))
                    .help(format!("leave it out, or write `'{close}'` for the character")),
            },
            _ => continue,
        };
        return Err(fault.into());
    }
    open.pop().map_or(Ok(()), |bracket| Err(unclosed(bracket).into()))
}

fn too_long(span: Span) -> Fault {
    Fault::error(span, format!("a name has at most {MAX_NAME} characters"))
}

pub fn unclosed_quote(span: Span) -> Fault {
    Fault::error(Span::new(span.start, span.start + 1), "this quote is not closed")
        .help("close it on the same line; a prime goes straight after its name, as in `E'.val`")
}

pub fn stray(c: char, span: Span, before: Option<&Token>) -> Fault {
    let help = match c {
        '$' => {
            "name the symbol and its attribute: for `$$ = $1 + $3`, write `E.val = E1.val + T.val`"
        }
        '#' => "a comment after a rule starts with `//`",
        '|' => {
            "`||` joins texts, `or` is logical, and `abs(x)` and `length(x)` measure; an alternative starts outside the braces"
        }
        '&' => "write `and`, or `||` to join texts",
        '∪' => "`merge(a, b)` joins two lists",
        '→' | '⟶' => "start each production on a line of its own",
        '.' if matches!(before, Some(Token::Attribute(_))) => {
            "a value has no fields; give each its own attribute, such as `L.width` for `L.type.width`"
        }
        '.' => "an attribute is a symbol, a dot and a name, as in `E1.val`",
        _ => "put it in quotes if it is text",
    };
    Fault::error(span, format!("{} means nothing in a rule", shown(&c.to_string()))).help(help)
}

/// The fault of the token at `at`, with which no rule can go on.
pub fn in_rules(text: &str, tokens: &[Placed], at: usize, block: &Block) -> Fault {
    let is_plain = |(token, _): &Placed| {
        !token.assigns() && !matches!(token, Token::Attribute(_) | Token::Sign("if"))
    };
    let is_command =
        |(token, _): &Placed| matches!(token, Token::Name(name) if builtins::named(name).is_some());
    let has_call =
        tokens.windows(2).any(|pair| matches!(pair, [(Token::Name(_), _), (Token::Sign("("), _)]));
    if block.is_braced && tokens.iter().all(is_plain) && !tokens.iter().any(is_command) && !has_call
    {
        return Fault::error(block.span, "these braces hold no rule")
            .note(NOT_A_RULE)
            .help("a brace that is a terminal goes in quotes, as in `'{'`; for repetition, write a recursive production");
    }
    unexpected(text, tokens, at, block)
}

pub fn in_function(text: &str, tokens: &[Placed], at: usize, block: &Block) -> Fault {
    let body = tokens.iter().position(|(token, _)| token.assigns());
    let is_complete = at > 0 && tokens[at - 1].0.ends_value();
    match tokens.get(at) {
        _ if body.is_none_or(|body| at <= body) => {
            Fault::error(block.span, "a helper has a name, parameters and one value")
                .help("write it as in `function square(x) = x * x`")
        }
        Some((Token::Sign(";"), _))
            if is_complete && !lacks_else(&tokens[..at]) && at + 1 < tokens.len() =>
        {
            Fault::error(
                tokens[at + 1].1,
                "this comes after a helper, so it belongs to no production",
            )
            .help("a helper is one value; put it above or below a production with all its rules")
        }
        _ => unexpected(text, tokens, at, block),
    }
}

fn unexpected(text: &str, tokens: &[Placed], at: usize, block: &Block) -> Fault {
    let (earlier, later) = tokens.split_at(at.min(tokens.len()));
    let (before, before_span) = earlier.last().cloned().unwrap_or((Token::Sign(";"), block.span));
    let (found, span) = later.first().cloned().unwrap_or((Token::Sign(";"), before_span));
    let written = shown(&text[span.range()]);
    let rule = earlier.rsplit(|(token, _)| *token == Token::Sign(";")).next().unwrap_or_default();
    let is_end = matches!(found, Token::Sign(";" | "}" | ")" | "]"));
    let is_code = rule
        .iter()
        .any(|(token, _)| matches!(token, Token::Name(name) if builtins::is_command(name)));
    if is_end && before.ends_value() && lacks_else(rule) {
        let start = rule
            .iter()
            .rfind(|(token, _)| *token == Token::Sign("if"))
            .map_or(span, |(_, span)| *span);
        return Fault::error(start, "this `if` is not complete")
            .help("a value is `if c then a else b`, and a rule is `if c then X.a = b`; in an instruction, write `'if'`");
    }
    let fault = |span, message: String, help: &str| Fault::error(span, message).help(help);
    match found {
        Token::Sign("else") if before.ends_value() || before == Token::Sign("}") => fault(
            span,
            "this `else` has no `if` just before it".into(),
            "put the rules of a branch in `{ }`, as in `if c then { a; b } else { d }`",
        ),
        Token::Sign("←") if text[span.range()] == *"<-" => fault(
            span,
            "`<-` sets an attribute, and cannot stand here".into(),
            "to compare with a negative number, write `< -`",
        ),
        _ if is_end && !before.ends_value() && !earlier.is_empty() => fault(
            before_span,
            format!("something is missing after {}", shown(&text[before_span.range()])),
            "complete the rule; a sign that is text goes in quotes",
        ),
        Token::Sign(";") => fault(
            span,
            "the rule ends here, inside brackets".into(),
            "arguments have commas between them",
        ),
        Token::Sign(_) if is_code && rule.len() > 1 => fault(
            span,
            format!("{written} cannot stand here"),
            "a sign or a keyword that is text goes in quotes, as in `gen(x ':=' y)`",
        ),
        _ if rule.is_empty() => {
            fault(span, format!("a rule cannot start with {written}"), NOT_A_RULE)
        }
        _ if found.assigns() => fault(
            span,
            format!("{written} cannot stand here"),
            "only an attribute or a variable can be set, as in `E.val := 1`; put `;` between two rules",
        ),
        _ if matches!(rule, [(Token::Name(_), _)] | [(Token::Name(_), _), (Token::Sign("("), _), .., (Token::Sign(")"), _)] if !is_code) =>
        {
            let help =
                format!("{NOT_A_RULE}; there are no loops, but a `function` may call itself");
            fault(rule[0].1.to(span), "this is not a rule".into(), &help)
        }
        _ if before.ends_value() && found != Token::Sign("then") => fault(
            span,
            format!("an operator or a `;` is missing before {written}"),
            "`||` joins texts, `*` multiplies, and `;` divides two rules; a comment starts with `//`",
        ),
        _ => fault(
            span,
            format!("{written} cannot stand here"),
            "a value is a number, a text in quotes, an attribute, a name or a call",
        ),
    }
}

fn lacks_else(tokens: &[Placed]) -> bool {
    let count = |sign| tokens.iter().filter(|(token, _)| *token == Token::Sign(sign)).count();
    count("if") > count("else")
}

pub fn chained(span: Span) -> Fault {
    Fault::error(span, "one comparison cannot follow another")
        .help("write `a < b and b < c`; in an instruction, signs go in quotes, as in `gen(x '=' a '<' b)`")
}

pub fn too_deep(span: Span) -> Fault {
    Fault::error(span, format!("brackets and `if`s are nested more than {MAX_NESTING} deep here"))
        .help("give a part a name, as in `t = ...`, and use that")
}

pub fn too_high(span: Span) -> Fault {
    Fault::error(span, format!("this has more than {MAX_HEIGHT} operators or branches in a chain"))
        .help("give a part a name, as in `t = ...`, and use that")
}

/// Refuses a rule that is indented as a part of a branch, which has room for only one.
pub fn check_indentation(text: &str, rules: &[Rule]) -> Result<(), Box<Fault>> {
    // The column of what starts its line.
    let indent = |at: usize| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        before.ends_with('\n').then_some(at - before.len())
    };
    for (index, rule) in rules.iter().enumerate() {
        let RuleKind::If(_, then, otherwise) = &rule.kind else { continue };
        check_indentation(text, then)?;
        check_indentation(text, otherwise)?;
        let mut last = rule;
        while let RuleKind::If(_, then, otherwise) = &last.kind
            && let Some(inner) = otherwise.last().or(then.last())
        {
            last = inner;
        }
        let Some(next) = rules.get(index + 1).filter(|_| last.span.end == rule.span.end) else {
            continue;
        };
        let (Some(branch), Some(after)) = (indent(last.span.start), indent(next.span.start)) else {
            continue;
        };
        let column =
            text[..rule.span.start].rsplit('\n').next().map_or(0, |line| line.chars().count());
        if after == branch && branch > column {
            let fault = Fault::error(
                next.span,
                "this rule is indented as a part of the `if` above, but stands after it",
            );
            return Err(fault
                .help("put the rules of the branch in `{ }`, or line this one up with the `if`")
                .into());
        }
    }
    Ok(())
}
