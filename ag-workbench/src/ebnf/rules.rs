//! Finds where each rule starts. The W3C's have no terminator, so only the next `::=` tells.

use attrgram_engine::Span;

use super::expression::{self, Expression};
use super::names::Names;
use super::words::{Placed, Refusal, Word};
use crate::bnf::Faults;

pub struct Rule {
    pub name: String,
    pub span: Span,
    pub right: Expression,
}

/// A rule's name, and the indexes of its first word and of its `=`.
struct Head {
    name: String,
    first: usize,
    definer: usize,
}

pub fn read(text: &str, words: &[Placed], faults: &mut Faults) -> Result<Vec<Rule>, Refusal> {
    let definers = (0..words.len()).filter(|&at| words[at].word == Word::Defines);
    let heads = definers.map(|at| head(text, words, at)).collect::<Result<Vec<_>, _>>()?;
    let starts = Vec::from_iter(heads.iter().map(|head| before_number(words, head.first)));
    if starts.first() != Some(&0) {
        let span = words.first().map_or(Span::default(), |word| word.span);
        return Err((span, "expected a rule, such as `name ::= a b` or `name = a, b ;`".into()));
    }
    let names = Names {
        defined: heads.iter().map(|head| head.name.as_str()).collect(),
        longest: heads.iter().map(|head| head.name.split(' ').count()).max().unwrap_or(1),
        has_commas: words.iter().any(|placed| placed.word == Word::Sign(',')),
    };
    let ends = starts[1..].iter().copied().chain([words.len()]);
    let mut rules = Vec::new();
    for (head, end) in heads.iter().zip(ends) {
        let mut right = &words[head.definer + 1..end];
        if let [before @ .., Placed { word: Word::Sign(';' | '.'), .. }] = right {
            right = before;
        }
        let span = Span::new(words[head.first].span.start, words[head.definer - 1].span.end);
        let right = expression::read(right, &names, faults)?;
        rules.push(Rule { name: head.name.clone(), span, right });
    }
    Ok(rules)
}

/// The name is all the words before the `=` if they begin a line or follow a terminator, and else
/// the last of them.
fn head(text: &str, words: &[Placed], definer: usize) -> Result<Head, Refusal> {
    let word = |at: usize| words.get(at).map(|placed| &placed.word);
    let last = definer.wrapping_sub(1);
    match word(last) {
        Some(Word::Angled(name)) => return Ok(Head { name: name.clone(), first: last, definer }),
        Some(Word::Name(_) | Word::Number(_)) => {}
        _ => {
            let span = words[definer].span;
            let sign = &text[span.start..span.end];
            let message = format!("no rule's name comes before this; the terminal is `\"{sign}\"`");
            return Err((span, message));
        }
    }
    let mut first = last;
    while !words[first].starts_line && matches!(word(first.wrapping_sub(1)), Some(Word::Name(_))) {
        first -= 1;
    }
    let before = word(first.wrapping_sub(1));
    if !words[first].starts_line && !matches!(before, Some(Word::Sign(';' | '.'))) {
        first = last;
    }
    let parts = words[first..definer].iter().map(|part| &text[part.span.start..part.span.end]);
    Ok(Head { name: Vec::from_iter(parts).join(" "), first, definer })
}

/// Where a rule starts, with any `1.` or `1` that begins its line.
fn before_number(words: &[Placed], first: usize) -> usize {
    let is_number = |placed: &Placed| placed.starts_line && matches!(placed.word, Word::Number(_));
    match &words[..first] {
        _ if words[first].starts_line => first,
        [.., number, Placed { word: Word::Sign('.' | ')'), .. }] if is_number(number) => first - 2,
        [.., number] if is_number(number) => first - 1,
        _ => first,
    }
}
