//! Finds the rules in the lines of plain BNF.

use attrgram_engine::Span;

use super::faults::Faults;
use super::words::{Placed, Word};

/// One alternative, as it was written.
pub struct Written<'a> {
    pub left: Placed<'a>,
    pub right: Vec<Placed<'a>>,
    /// The number at the start of its line, if it is the first alternative there.
    pub number: Option<(usize, Span)>,
}

const SEMICOLON: Word = Word::Sign(";");

/// A line without its number, as in `1.`, `1)` or `(1)`.
fn unnumbered<'l, 'a>(line: &'l [Placed<'a>]) -> (Option<(usize, Span)>, &'l [Placed<'a>]) {
    let opened =
        line.strip_prefix(&line[..usize::from(matches!(line, [(Word::Sign("(" | "["), _), ..]))]);
    let Some([(Word::Name(digits), span), rest @ ..]) = opened else { return (None, line) };
    let rest =
        if let [(Word::Sign("." | ")" | "]" | ":"), _), rest @ ..] = rest { rest } else { rest };
    match digits.parse() {
        Ok(number) if !matches!(rest, [(Word::Arrow, _), ..]) => (Some((number, *span)), rest),
        _ => (None, line),
    }
}

fn starts_rule(words: &[Placed]) -> bool {
    matches!(words, [(Word::Name(_) | Word::Angled(_), _), (Word::Arrow, _), ..])
}

pub fn rules<'a>(words: &[Placed<'a>], faults: &mut Faults) -> Vec<Written<'a>> {
    let mut rules: Vec<Written> = vec![];
    // The index of the last alternative of each rule.
    let mut ends = vec![];
    let mut may_be_title = true;
    for line in words.split(|(word, _)| *word == Word::LineEnd) {
        let (mut number, mut rest) = unnumbered(line);
        match rest {
            [] | [(Word::Sign("#"), _), ..] => continue,
            _ if starts_rule(rest) => {}
            [(Word::Bar | SEMICOLON, _), ..] if !rules.is_empty() => {}
            [(_, first), ..] => {
                let has_arrow = rest.iter().any(|(word, _)| *word == Word::Arrow);
                let is_title = std::mem::take(&mut may_be_title);
                let span = first.to(rest[rest.len() - 1].1);
                if has_arrow {
                    faults.error(span, "a rule has one name before its arrow; a name of several words goes in `<` and `>`");
                } else if !is_title {
                    faults.error(span, "this line is not a rule; write `Name -> symbols`, or start with `|` to go on with the rule above");
                }
                continue;
            }
        }
        may_be_title = false;
        while let [first, later @ ..] = rest {
            let is_new = starts_rule(rest)
                && (rest.len() == unnumbered(line).1.len() || ends_in_semicolon(&rules));
            rest = if is_new { &rest[2..] } else { later };
            let left = match (&first.0, rules.last_mut()) {
                _ if is_new => {
                    ends.extend(rules.len().checked_sub(1));
                    first.clone()
                }
                (Word::Bar, Some(last)) => last.left.clone(),
                (Word::Arrow, _) => {
                    faults.error(first.1, "this rule already has an arrow; start a new line for a new rule, or put a terminal in quotes");
                    continue;
                }
                (Word::Unclosed, _) => {
                    faults.error(first.1, "this quote or comment is not closed; a prime goes straight after its name, as in `E'`");
                    break;
                }
                (_, last) => {
                    last.into_iter().for_each(|last| last.right.push(first.clone()));
                    continue;
                }
            };
            rules.push(Written { left, right: vec![], number: number.take() });
        }
    }
    ends.extend(rules.len().checked_sub(1));
    drop_terminators(&mut rules, &ends, faults);
    rules
}

fn ends_in_semicolon(rules: &[Written]) -> bool {
    rules.last().and_then(|rule| rule.right.last()).is_some_and(|(word, _)| *word == SEMICOLON)
}

/// A `;` at the end of a rule closes it, unless the grammar plainly uses `;` as a terminal.
fn drop_terminators(rules: &mut [Written], ends: &[usize], faults: &mut Faults) {
    let closing = |&end: &usize| match &rules[end].right[..] {
        [before @ .., (SEMICOLON, _)] => Some((end, before.len())),
        _ => None,
    };
    let closings: Vec<_> = ends.iter().filter_map(closing).collect();
    let count =
        rules.iter().flat_map(|rule| &rule.right).filter(|(word, _)| *word == SEMICOLON).count();
    if closings.len() < ends.len() && count > closings.len() {
        return;
    }
    if let Some(&(end, at)) = closings.first().filter(|_| closings.len() < ends.len()) {
        faults.warning(rules[end].right[at].1, "this `;` is taken to end the rule, though other rules have none; if it is a terminal, write `\";\"`");
    }
    closings.into_iter().for_each(|(end, at)| _ = rules[end].right.remove(at));
}
