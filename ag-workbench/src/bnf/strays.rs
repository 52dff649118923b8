//! Warns of what a page prints around its rules, since plain BNF takes it for terminals.

use attrgram_engine::Span;
use attrgram_textbook::spelling::is_epsilon_alone;

use super::faults::Faults;
use super::lines::Written;
use super::remarks::is_set_apart;
use super::vocabulary::is_usual;
use super::words::{Placed, Word};

/// Gives each warning at most once.
pub fn check(text: &str, rules: &[Written], faults: &mut Faults) {
    let found = [
        (
            ellipsis(rules),
            "these dots are taken for a terminal; write out the alternatives that they stand for, or put them in quotes",
        ),
        (
            number(rules),
            "this number and its brackets are taken for terminals; a production's number goes at the start of its line",
        ),
        (
            comment(text, rules),
            "the rest of this line is taken for symbols; write `//` for a comment, or put a terminal in quotes",
        ),
        (
            punctuation(rules),
            "this sign ends each rule, but is taken for a terminal; leave it out, or put it in quotes",
        ),
        (
            slash(rules),
            "`/` is taken for a terminal; write `|` between alternatives, or `\"/\"` for the terminal",
        ),
    ];
    for (span, message) in found {
        span.into_iter().for_each(|span| faults.warning(span, message));
    }
}

fn words<'r, 'a>(rules: &'r [Written<'a>]) -> impl Iterator<Item = &'r Placed<'a>> {
    rules.iter().flat_map(|rule| &rule.right)
}

/// `D -> 0 | 1 | ... | 9`
fn ellipsis(rules: &[Written]) -> Option<Span> {
    rules.windows(2).find_map(|pair| match (&pair[0].right[..], &pair[1].right[..]) {
        (
            [(Word::Name(_) | Word::Quoted(_), _)],
            [(Word::Sign(".." | "..." | "…" | "⋯"), span), ..],
        ) => (pair[0].left == pair[1].left).then_some(*span),
        _ => None,
    })
}

/// `E -> E + T  (1)`
fn number(rules: &[Written]) -> Option<Span> {
    (1_usize..).zip(rules).find_map(|(ours, rule)| match &rule.right[..] {
        [
            ..,
            (_, last),
            (Word::Sign("(" | "["), open),
            (Word::Name(digits), theirs),
            (Word::Sign(")" | "]"), close),
        ] => {
            let is_label = last.end < open.start && open.end == theirs.start;
            (is_label && digits.parse() == Ok(ours)).then(|| open.to(*close))
        }
        _ => None,
    })
}

/// `E -> E + T   -- a sum`, or `(* a sum *)`
fn comment(text: &str, rules: &[Written]) -> Option<Span> {
    rules.iter().find_map(|Written { right, .. }| {
        right.windows(3).find_map(|words| match words {
            [(_, last), (Word::Sign("#" | "%" | "--"), span), (_, next)] => {
                // A grammar that is set in columns has wide gaps on both sides.
                let is_apart = is_set_apart(text, *span) && !is_set_apart(text, *next);
                is_apart.then(|| Span::new(span.start.max(last.end), right[right.len() - 1].1.end))
            }
            [(Word::Sign("("), open), (Word::Sign("*"), star), (_, next)] => {
                (open.end == star.start && star.end < next.start).then(|| open.to(*star))
            }
            _ => None,
        })
    })
}

/// `S -> a A,` above `A -> b.`
fn punctuation(rules: &[Written]) -> Option<Span> {
    let is_stop = |(word, _): &&Placed| matches!(word, Word::Sign("," | "."));
    let by_rule = rules.chunk_by(|a, b| a.left.1 == b.left.1);
    let ends =
        Vec::from_iter(by_rule.map(|alternatives| words(alternatives).last().filter(is_stop)));
    let (last, others) = ends.split_last()?;
    let is_regular = others.iter().all(Option::is_some) && (others.len() > 1 || last.is_some());
    others.first()?.filter(|_| is_regular).map(|(_, span)| *span)
}

/// `S -> a S / b`
fn slash(rules: &[Written]) -> Option<Span> {
    const SLASH: Word = Word::Sign("/");
    let (_, span) = words(rules).find(|(word, _)| *word == SLASH)?;
    let has_bar = rules.windows(2).any(|pair| pair[0].left.1 == pair[1].left.1);
    let is_empty = |word: &Word| *word == Word::Empty || word.bare().is_some_and(is_epsilon_alone);
    let mut pairs = rules.iter().flat_map(|rule| rule.right.windows(2));
    let is_beside_empty = pairs.any(|pair| {
        pair.iter().any(|(word, _)| *word == SLASH) && pair.iter().any(|(word, _)| is_empty(word))
    });
    let has_only_letters = words(rules).all(|(word, _)| match word {
        Word::Name(name) => name.len() <= 2 && !is_usual(name),
        _ => matches!(*word, SLASH | Word::Empty),
    });
    // In `E -> E+T / T`, nothing but the `/` could end the recursion.
    let never_ends = rules.chunk_by(|a, b| a.left.0 == b.left.0).any(|alternatives| {
        let has = |rule: &Written, wanted: &Word| rule.right.iter().any(|(word, _)| word == wanted);
        alternatives.iter().all(|rule| has(rule, &rule.left.0) && has(rule, &SLASH))
    });
    (is_beside_empty || !has_bar && (has_only_letters || never_ends)).then_some(*span)
}
