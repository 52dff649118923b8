//! Recognises a grammar whose first rule is the one that an LR construction adds.
//!
//! That rule is the start symbol's only one, has one nonterminal on its right side, and shows its
//! purpose: by a prime (`S' -> S`), a zero (`S0 -> S`, `0. Z -> S`) or an end marker (`S -> E $`).
//! A plain `S -> E` is an ordinary rule, which a textbook would augment too.

use attrgram_textbook::spelling::PRIMES;

use super::lines::Written;
use super::names::Names;
use super::words::Word;
use crate::grammar::Augmentation;

const END_MARKERS: [&str; 2] = ["$", "⊣"];
/// These are end markers only in a rule that shows its purpose otherwise.
const OTHER_END_MARKERS: [&str; 3] = ["#", "eof", "EOF"];

/// Takes any end marker off the first rule, since it is the end of input and no terminal.
pub fn recognise(rules: &mut [Written], names: &Names) -> Option<Augmentation> {
    let (first, others) = rules.split_first_mut()?;
    let start = first.left.0.name()?;
    let (inner, marker) = match &first.right[..] {
        [(inner, _)] => (inner.name()?, None),
        [(inner, _), (marker, _)] => (inner.name()?, Some(text_of(marker)?)),
        _ => return None,
    };
    let is_elsewhere = others.iter().any(|rule| {
        let mut words = rule.right.iter().chain([&rule.left]).map(|(word, _)| word);
        words.any(|word| word.name() == Some(start) || marker.is_some() && text_of(word) == marker)
    });
    let number = first.number.map(|(number, _)| number);
    let is_named = start.trim_end_matches(['>', '⟩']).ends_with(|c| PRIMES.contains(c))
        || matches!(start.strip_prefix(inner), Some("0" | "_0" | "₀"))
        || number == Some(0);
    let shows_purpose = match marker {
        Some(marker) if names.is_nonterminal(marker) => false,
        Some(marker) => {
            END_MARKERS.contains(&marker) || is_named && OTHER_END_MARKERS.contains(&marker)
        }
        None => is_named,
    };
    if is_elsewhere || inner == start || !names.is_nonterminal(inner) || !shows_purpose {
        return None;
    }
    let end_marker = marker.map(String::from);
    first.right.truncate(1);
    Some(Augmentation { end_marker, first_number: usize::from(number == Some(1)) })
}

fn text_of<'w>(word: &'w Word) -> Option<&'w str> {
    if let Word::Quoted(text) = word { Some(text) } else { word.bare() }
}
