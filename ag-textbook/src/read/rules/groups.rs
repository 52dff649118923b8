//! Turns `begin`, `end` and `end if` into brackets, and leaves one `;` between two rules.
//!
//! ```text
//! if c then a; b else d end if    ─►    if c then { a; b } else { d }
//! x = if c then 1 else 2 end if   ─►    x = ( if c then 1 else 2 )
//! if c then begin a; b end        ─►    if c then { a; b }
//! ```

use attrgram_engine::Span;

use super::tokens::{Placed, Token};

/// An `if` that an `end if` may yet close, with the `else if`s that go on with it.
struct Open {
    at: usize,
    /// Whether it chooses between values, and not between rules.
    is_value: bool,
    /// Where each branch starts, and where it ends if it has.
    branches: Vec<(usize, Option<usize>)>,
    has_else: bool,
}

/// What is open inside one pair of brackets.
#[derive(Default)]
struct Level {
    ifs: Vec<Open>,
    is_begin: bool,
    is_round: bool,
}

#[derive(Default)]
struct Groups {
    /// Each token, with the brackets that are to go before it.
    tokens: Vec<(Vec<&'static str>, Placed)>,
    level: Level,
    outer: Vec<Level>,
}

pub fn regroup(text: &str, tokens: Vec<Placed>) -> Vec<Placed> {
    let mut groups = Groups::default();
    let mut rest = &tokens[..];
    while !rest.is_empty() {
        rest = &rest[groups.step(text, rest)..];
    }
    let bracketed = groups.tokens.into_iter().flat_map(|(brackets, (token, span))| {
        let place = Span::new(span.start, span.start);
        brackets.into_iter().map(move |sign| (Token::Sign(sign), place)).chain([(token, span)])
    });
    tidy(bracketed)
}

impl Groups {
    fn last(&self) -> &Token {
        self.tokens.last().map_or(&Token::Sign(";"), |(_, (token, _))| token)
    }

    fn push(&mut self, token: Token, span: Span) {
        self.tokens.push((vec![], (token, span)));
    }

    fn enter(&mut self, level: Level) {
        self.outer.push(std::mem::replace(&mut self.level, level));
    }

    /// Whether a rule may start here.
    fn is_rule_start(&self) -> bool {
        let in_value = self.level.ifs.last().is_some_and(|open| open.is_value);
        !self.level.is_round
            && !in_value
            && matches!(self.last(), Token::Sign(";" | "{" | "}" | "then" | "else" | ")"))
    }

    /// Takes some tokens, and tells how many.
    fn step(&mut self, text: &str, rest: &[Placed]) -> usize {
        let (token, span) = rest[0].clone();
        let next = rest.get(1).map_or(&Token::Sign(";"), |(token, _)| token);
        let may_end = !next.assigns()
            && (self.last().ends_value()
                || matches!(self.last(), Token::Sign(";" | "{" | "}" | "++")));
        let is_end = may_end && token.is_word("end");
        let is_closer = may_end && (token.is_word("endif") || token.is_word("fi"));
        let at = self.tokens.len();
        match token {
            _ if is_end && self.level.is_begin => {
                self.level = self.outer.pop().unwrap_or_default();
                self.push(Token::Sign("}"), span);
                return 1;
            }
            _ if (is_closer || is_end)
                && let Some(open) = self.level.ifs.pop() =>
            {
                let later = rest[1..].iter().find(|(token, _)| *token != Token::Sign(";"));
                self.end_if(open, span, matches!(later, Some((Token::Sign("else"), _))));
                return 1;
            }
            // Each `if` of a chain may have its own `end if`, and the first of those closed them all.
            _ if is_closer && self.is_just_closed() => return 1,
            _ if token.is_word("begin") && !next.assigns() && self.is_rule_start() => {
                self.enter(Level { is_begin: true, ..Level::default() });
                self.push(Token::Sign("{"), span);
                return 1;
            }
            Token::Sign("(" | "[") => self.enter(Level { is_round: true, ..Level::default() }),
            Token::Sign("{") => self.enter(Level::default()),
            Token::Sign(")" | "]" | "}") => self.level = self.outer.pop().unwrap_or_default(),
            Token::Sign("if") => {
                let is_value = !self.is_rule_start();
                self.level.ifs.push(Open { at, is_value, branches: vec![], has_else: false });
            }
            Token::Sign("then") => {
                self.level
                    .ifs
                    .last_mut()
                    .into_iter()
                    .for_each(|open| open.branches.push((at + 1, None)));
            }
            Token::Sign("else") => {
                // An `if` on the line below starts a branch, and has an `end if` of its own.
                let is_chain =
                    *next == Token::Sign("if") && !text[span.start..rest[1].1.start].contains('\n');
                self.otherwise(is_chain);
                if is_chain {
                    self.push(token, span);
                    self.push(Token::Sign("if"), rest[1].1);
                    return 2;
                }
            }
            Token::Sign(";") if !["end", "endif", "fi"].iter().any(|word| next.is_word(word)) => {
                while self.level.ifs.pop_if(|open| open.is_value).is_some() {}
            }
            _ => {}
        }
        self.push(token, span);
        1
    }

    fn otherwise(&mut self, is_chain: bool) {
        let at = self.tokens.len();
        while self.level.ifs.pop_if(|open| open.has_else).is_some() {}
        let Some(open) = self.level.ifs.last_mut() else { return };
        open.branches.last_mut().into_iter().for_each(|(_, end)| *end = Some(at));
        if !is_chain {
            open.has_else = true;
            open.branches.push((at + 1, None));
        }
    }

    /// Whether the last token but for a `;` is a bracket that stands for an `end if`.
    fn is_just_closed(&self) -> bool {
        let mut last = self.tokens.iter().rev().take(2).map(|(_, placed)| placed);
        let last = last.find(|(token, _)| *token != Token::Sign(";"));
        matches!(last, Some((Token::Sign(")" | "}"), span)) if span.len() > 1)
    }

    /// Closes an `if`, so that an `else` after it belongs to an outer one.
    fn end_if(&mut self, open: Open, span: Span, is_before_else: bool) {
        let is_break = |(before, (token, _)): &mut (Vec<_>, Placed)| {
            before.is_empty() && *token == Token::Sign(";")
        };
        while self.tokens.pop_if(is_break).is_some() {}
        if open.is_value {
            self.tokens[open.at].0.push("(");
            return self.push(Token::Sign(")"), span);
        }
        if !open.branches.is_empty() {
            self.push(Token::Sign("}"), span);
            let last = self.tokens.len() - 1;
            for (start, end) in open.branches {
                self.tokens[start.min(last)].0.insert(0, "{");
                end.into_iter().for_each(|end| self.tokens[end].0.push("}"));
            }
        }
        if is_before_else {
            self.tokens[open.at].0.push("{");
            self.push(Token::Sign("}"), span);
        }
    }
}

/// Leaves a `;` only between two rules, and adds the one that a closing brace implies.
fn tidy(tokens: impl Iterator<Item = Placed>) -> Vec<Placed> {
    let mut tidied: Vec<Placed> = vec![];
    let is_break = |(token, _): &mut Placed| *token == Token::Sign(";");
    for (token, span) in tokens {
        let last = tidied.last().map_or(&Token::Sign(";"), |(token, _)| token);
        match (last, &token) {
            (Token::Sign(";" | "{"), Token::Sign(";")) => continue,
            (_, Token::Sign("}" | "else")) => _ = tidied.pop_if(is_break),
            (Token::Sign("}"), next) if *next != Token::Sign(";") => {
                tidied.push((Token::Sign(";"), Span::new(span.start, span.start)));
            }
            _ => {}
        }
        tidied.push((token, span));
    }
    tidied.pop_if(is_break);
    tidied
}
