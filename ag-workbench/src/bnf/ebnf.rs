//! Warns of brackets and signs that were meant as EBNF, since plain BNF takes them for terminals.
//!
//! `S -> S S *` and `F -> ( E )` are plain BNF, so a sign alone proves nothing. What does is its
//! shape, as in `( a | b )` or `( , id )*`, or that it is bare where other terminals are quoted.

use attrgram_engine::Span;

use super::faults::Faults;
use super::lines::Written;
use super::names::Names;
use super::words::{Placed, Word};

const BRACKETS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];
const REPEATS: [&str; 3] = ["*", "+", "?"];

/// Warns once, at the first sign of EBNF.
pub fn check(rules: &[Written], names: &Names, faults: &mut Faults) {
    let is_quoting = is_quoting(rules, names);
    let found = rules.chunk_by(|a, b| a.left.1 == b.left.1).find_map(|alternatives| {
        let mut signs = alternatives.iter().flat_map(|rule| {
            let repeat = repetition(rule, names, is_quoting);
            [group(&rule.right, is_quoting), repeat, range(&rule.right)]
        });
        choice(alternatives).or_else(|| signs.find_map(|span| span))
    });
    if let Some(span) = found {
        faults.warning(span, "this looks like EBNF, but in plain BNF its signs are terminals; add `--syntax ebnf` to read it as EBNF, or put the terminals in quotes");
    }
}

/// Whether the grammar quotes terminals that need no quotes, and leaves bare only signs of EBNF.
fn is_quoting(rules: &[Written], names: &Names) -> bool {
    let words = || rules.iter().flat_map(|rule| &rule.right).map(|(word, _)| word);
    let is_of_ebnf = |sign: &str| sign.len() == 1 && "()[]{}*+?,.;-".contains(sign);
    words().all(|word| !matches!(word, Word::Sign(sign) if !is_of_ebnf(sign)))
        && words().any(|word| matches!(word, Word::Quoted(text) if !names.needs_quotes(text)))
}

/// The bracket that closes this word, if it opens a group.
fn closer(word: &Word) -> Option<&'static str> {
    BRACKETS.iter().find(|(open, _)| *word == Word::Sign(open)).map(|(_, close)| *close)
}

fn is_closer(word: &Word) -> bool {
    BRACKETS.iter().any(|(_, close)| *word == Word::Sign(close))
}

fn is_repeat(word: &Word) -> bool {
    matches!(word, Word::Sign(sign) if REPEATS.contains(sign))
}

/// A bracket that opens in one alternative and closes in a later one, as in `( a | b )`.
fn choice(alternatives: &[Written]) -> Option<Span> {
    let mut open = vec![];
    for (index, rule) in alternatives.iter().enumerate() {
        // `P -> ( | )` lists the brackets.
        for (word, span) in rule.right.iter().filter(|_| rule.right.len() > 1) {
            if let Some(close) = closer(word) {
                open.push((close, *span, index));
            } else if is_closer(word) {
                let (_, start, opened_in) =
                    open.pop().filter(|last| *word == Word::Sign(last.0))?;
                if opened_in < index {
                    return Some(start.to(*span));
                }
            }
        }
    }
    None
}

/// An option or a repetition in brackets, as in `T { + T }`, `[ else S ]` or `D { D }`.
fn group(right: &[Placed], is_quoting: bool) -> Option<Span> {
    let mut open = vec![];
    for (index, (word, span)) in right.iter().enumerate() {
        let Some(start) = open.pop_if(|&mut at: &mut usize| closer(&right[at].0) == word.bare())
        else {
            open.extend(closer(word).map(|_| index));
            continue;
        };
        let before = start.checked_sub(1).map(|at| &right[at].0);
        let is_shaped = match &right[start + 1..index] {
            [(Word::Sign("," | ";" | "+" | "*") | Word::Name("else"), _), _, ..] => {
                before.is_some()
            }
            [(only, _)] => *word == Word::Sign("}") && before == Some(only),
            _ => false,
        };
        // Round brackets group nothing in `F -> ( E )`, so there they are terminals.
        let is_ebnf = match word {
            Word::Sign(")") => {
                is_quoting && index > start + 2 && matches!(right[start + 1].0, Word::Quoted(_))
            }
            _ => is_quoting || is_shaped,
        };
        if is_ebnf {
            return Some(right[start].1.to(*span));
        }
    }
    None
}

/// A `*`, `+` or `?` that follows its operand.
fn repetition(
    Written { left, right, .. }: &Written,
    names: &Names,
    is_quoting: bool,
) -> Option<Span> {
    // `R -> R*` and `R -> (R)*` describe regular expressions.
    let is_recursive = right.iter().any(|(word, _)| *word == left.0);
    (1..right.len()).find_map(|index| {
        let (operand, before) = &right[index - 1];
        let (sign, span) = &right[index];
        let next = right.get(index + 1);
        let is_last = next.is_none_or(|(next, _)| is_closer(next));
        let is_attached =
            before.end == span.start && next.is_none_or(|(_, next)| span.end < next.start);
        let is_named =
            operand.name().is_some_and(|name| names.is_nonterminal(name) || name.len() > 1);
        let is_bracketed_sequence = is_closer(operand) && right.len() > 4;
        let is_postfix = match is_quoting {
            true => is_last || is_attached || is_closer(operand) || *sign == Word::Sign("?"),
            false if is_bracketed_sequence => is_last || is_attached,
            false => is_attached && !is_recursive && (is_named || is_closer(operand)),
        };
        let has_operand = is_closer(operand) || !matches!(operand, Word::Sign(_));
        (is_repeat(sign) && has_operand && is_postfix).then(|| before.to(*span))
    })
}

/// A range of characters, as in `[a-z]` or `0..9`.
fn range(right: &[Placed]) -> Option<Span> {
    let is_end = |word: &Word| match word {
        Word::Name(text) => text.len() == 1 && !text.contains(char::is_uppercase),
        Word::Quoted(text) => text.len() == 1,
        _ => false,
    };
    match right {
        [(first, start), (Word::Sign(".." | "..." | "…"), _), (last, end)] => {
            (is_end(first) && is_end(last)).then(|| start.to(*end))
        }
        _ => right.windows(4).find_map(|words| match words {
            [
                (Word::Sign("["), start),
                (Word::Name("a" | "A" | "0" | "1"), _),
                (Word::Sign("-"), dash),
                (Word::Name(_), end),
            ] => (dash.end == end.start).then(|| start.to(*end)),
            _ => None,
        }),
    }
}
