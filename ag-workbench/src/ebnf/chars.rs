//! Classes of characters: how they are read and written, and how they are cut into disjoint parts.

use std::collections::{BTreeSet, HashMap};

use chumsky::prelude::*;
use regex_syntax::hir::ClassUnicodeRange;

pub use regex_syntax::hir::ClassUnicode as Chars;

pub fn between(low: char, high: char) -> Chars {
    Chars::new([ClassUnicodeRange::new(low, high)])
}

/// The only member of a class.
pub fn single(chars: &Chars) -> Option<char> {
    match chars.ranges() {
        [only] if only.start() == only.end() => Some(only.start()),
        _ => None,
    }
}

/// The class that has this between its brackets. `None` if a code is no character, or a range runs
/// backwards. With `escapes`, `\n`, `\t` and the like are what they are in C.
pub fn read(inside: &str, escapes: bool) -> Option<Chars> {
    let (is_negated, inside) = match inside.strip_prefix('^') {
        Some(rest) if !rest.is_empty() => (true, rest),
        _ => (false, inside),
    };
    let mut chars = Chars::empty();
    for (low, high) in ranges(escapes).parse(inside).into_output()? {
        let high = high.unwrap_or(low);
        // A range may begin or end among the surrogates, which are no characters.
        let first = char::from_u32(low).or((low <= 0xdfff).then_some('\u{e000}'))?;
        let last = char::from_u32(high).or((high <= 0xdfff).then_some('\u{d7ff}'))?;
        if low > high {
            return None;
        } else if first <= last {
            chars.push(ClassUnicodeRange::new(first, last));
        }
    }
    if is_negated {
        chars.negate();
    }
    Some(chars)
}

fn ranges<'a>(escapes: bool) -> impl Parser<'a, &'a str, Vec<(u32, Option<u32>)>> {
    let hex = |most: usize| {
        let digits = any().filter(char::is_ascii_hexdigit).repeated().at_least(1).at_most(most);
        digits.to_slice().map(|digits| u32::from_str_radix(digits, 16).unwrap_or(u32::MAX))
    };
    let escape = just('\\').filter(move |_| escapes).ignore_then(choice((
        just('x').ignore_then(hex(2)),
        just('u').ignore_then(hex(4)),
        just('n').to(0x0a),
        just('r').to(0x0d),
        just('t').to(0x09),
        one_of("\\]").map(|c: char| u32::from(c)),
    )));
    let member =
        choice((just("#x").ignore_then(hex(8)), escape, any().map(|c: char| u32::from(c))));
    member.then(just('-').ignore_then(member).or_not()).repeated().collect()
}

/// A class as the W3C writes it.
pub fn spell(chars: &Chars) -> String {
    write(chars, |c| match c {
        '!'..='~' if !"#-[]^".contains(c) => c.into(),
        _ => format!("#x{:X}", u32::from(c)),
    })
}

/// A class as a regular expression.
pub fn regex(chars: &Chars) -> String {
    write(chars, |c| match c {
        '!'..='~' => regex_syntax::escape(&c.to_string()),
        _ => format!(r"\x{{{:X}}}", u32::from(c)),
    })
}

fn write(chars: &Chars, member: impl Fn(char) -> String) -> String {
    let mut others = chars.clone();
    others.negate();
    let is_negated = chars.ranges().last().is_some_and(|last| last.end() == char::MAX)
        && !others.ranges().is_empty();
    let range = |range: &ClassUnicodeRange| match range.start() == range.end() {
        true => member(range.start()),
        false => format!("{}-{}", member(range.start()), member(range.end())),
    };
    match is_negated {
        true => format!("[^{}]", String::from_iter(others.iter().map(range))),
        false => format!("[{}]", String::from_iter(chars.iter().map(range))),
    }
}

/// Cuts classes into the fewest disjoint parts. Each comes with the indexes of the classes it is in.
///
/// `[a-z]`, `[a-f0-9]` and `[e]` give `[0-9]`, `[a-df]`, `[e]` and `[g-z]`.
pub fn partition(classes: &[Chars]) -> Vec<(Chars, Vec<usize>)> {
    // At each of these characters a class begins or ceases.
    let mut changes = Vec::new();
    for (index, class) in classes.iter().enumerate() {
        for range in class.iter() {
            changes.push((range.start(), index));
            changes.extend((range.end()..=char::MAX).nth(1).map(|next| (next, index)));
        }
    }
    changes.sort_unstable();
    let mut parts = Vec::<(Vec<ClassUnicodeRange>, Vec<usize>)>::new();
    let mut numbers = HashMap::new();
    let mut open = BTreeSet::new();
    for (at, &(first, class)) in changes.iter().enumerate() {
        if !open.remove(&class) {
            open.insert(class);
        }
        let last = match changes.get(at + 1) {
            Some(&(next, _)) => (first..next).next_back(),
            None => Some(char::MAX),
        };
        let Some(last) = last.filter(|_| !open.is_empty()) else { continue };
        let owners = Vec::from_iter(open.iter().copied());
        let number = *numbers.entry(owners.clone()).or_insert(parts.len());
        if number == parts.len() {
            parts.push((Vec::new(), owners));
        }
        parts[number].0.push(ClassUnicodeRange::new(first, last));
    }
    parts.into_iter().map(|(ranges, owners)| (Chars::new(ranges), owners)).collect()
}
