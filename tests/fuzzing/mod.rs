//! What the fuzzers of all packages share: the rounds, and damage to a text.
//!
//! Each round has its own seed. `FUZZ_ROUNDS` sets how many run, and `FUZZ_SEED` the first.

#![allow(dead_code, reason = "no fuzzer needs every kind of damage")]

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

/// Characters that trouble a reader or a view.
const AWKWARD: &str =
    "\0\t\r\n \x1b\"'`\\<>&{}()[]/*#%|;$09_aEé\u{301}ß語🦀\u{feff}\u{2028}\u{85}\u{202e}";

fn variable(name: &str) -> Option<u64> {
    Some(std::env::var(name).ok()?.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

/// Checks a case for each seed, and fails with the shortest case of each kind of panic.
///
/// `check` tells whether its case was accepted. Some must be and some not, or little was tested.
pub fn run<Case: AsRef<[u8]>>(
    quick_rounds: u64,
    make: impl Fn(&mut Rng) -> Case,
    check: impl Fn(&Case, &mut Rng) -> bool,
) {
    let (first, rounds) =
        (variable("FUZZ_SEED").unwrap_or(0), variable("FUZZ_ROUNDS").unwrap_or(quick_rounds));
    let (mut accepted, mut failures) = (0, BTreeMap::<String, Vec<_>>::new());
    for seed in first..first + rounds {
        let rng = &mut Rng::with_seed(seed);
        let case = make(rng);
        match catch_unwind(AssertUnwindSafe(|| check(&case, rng))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(panic) => {
                let message = panic.downcast_ref::<String>().map(String::as_str);
                let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("");
                let kind = message.chars().take_while(|&c| c != '\n').filter(|c| !c.is_numeric());
                let text = String::from_utf8_lossy(case.as_ref()).into_owned();
                let alike = failures.entry(kind.collect()).or_default();
                alike.push((text.len(), seed, message.to_string(), text));
            }
        }
    }
    println!("{accepted} of {rounds} cases were accepted");
    for (_, seed, message, text) in failures.values().filter_map(|alike| alike.iter().min()) {
        println!("\nFUZZ_SEED={seed} FUZZ_ROUNDS=1: {message}\nthe case:\n{text}");
    }
    assert!(failures.is_empty(), "{} kinds of failure", failures.len());
    assert!(rounds < quick_rounds || (rounds / 50..rounds - rounds / 50).contains(&accepted));
}

pub fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.usize(..items.len())]
}

/// Drops, repeats, moves or replaces a few items. New ones come from `spare`, and are mostly of the
/// same `kind` as the old, so that the damage gets past the first check.
pub fn mutate<T: Clone, Kind: PartialEq>(
    rng: &mut Rng,
    items: &mut Vec<T>,
    spare: &[T],
    kind: impl Fn(&T) -> Kind,
) {
    if items.is_empty() {
        return items.push(pick(rng, spare).clone());
    }
    let (at, other) = (rng.usize(..items.len()), rng.usize(..=items.len()));
    let end = items.len().min(at + *pick(rng, &[1, 1, 1, 2, 3, 5, 9]));
    match rng.u8(..12) {
        0 | 1 => _ = items.drain(at..end),
        2 => _ = items.splice(at..at, items[at..end].to_vec()),
        3 => _ = items.splice(other..other, items[at..end].to_vec()),
        4 => items.swap(at, other.saturating_sub(1)),
        5 => {
            let from = spare[rng.usize(..spare.len())..].iter();
            items.splice(at..at, from.take(end - at).cloned());
        }
        6 => items[at] = pick(rng, spare).clone(),
        _ => {
            let wanted = kind(&items[at]);
            let alike = (0..100).map(|_| pick(rng, spare)).find(|item| kind(item) == wanted);
            items[at] = alike.unwrap_or(&items[at]).clone();
        }
    }
}

/// Tells numbers, names by their case, blanks and signs apart.
fn class(c: char) -> [bool; 4] {
    [c.is_numeric(), c.is_alphabetic(), c.is_uppercase(), c.is_whitespace()]
}

/// The runs of letters and digits, and each other character, with the spaces that follow.
fn words(text: &str) -> Vec<&str> {
    let (mut words, mut rest) = (vec![], text);
    while let Some(first) = rest.chars().next() {
        let run = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        let after = rest[run.max(first.len_utf8())..].trim_start_matches(' ');
        words.push(&rest[..rest.len() - after.len()]);
        rest = after;
    }
    words
}

/// The text with a few of its bytes, characters, words or lines damaged. `extra` has words to add.
pub fn damage(rng: &mut Rng, text: &str, extra: &str) -> String {
    let mut text = text.to_string();
    for _ in 0..*pick(rng, &[1, 1, 1, 2, 3, 6]) {
        text = match rng.u8(..16) {
            0 => {
                let mut bytes = text.into_bytes();
                mutate(rng, &mut bytes, &Vec::from_iter(0..=u8::MAX), |_| ());
                String::from_utf8_lossy(&bytes).into_owned()
            }
            1 | 2 => {
                let mut characters = Vec::from_iter(text.chars());
                mutate(rng, &mut characters, &Vec::from_iter(AWKWARD.chars()), |_| ());
                String::from_iter(characters)
            }
            3 => text[..text.floor_char_boundary(rng.usize(..=text.len()))].into(),
            4..=6 => {
                let mut lines = Vec::from_iter(text.split_inclusive('\n'));
                let spare = [&lines[..], &["\n"]].concat();
                mutate(rng, &mut lines, &spare, |_| ());
                lines.concat()
            }
            _ => {
                let (mut words, mut spare) = (words(&text), words(&text));
                if spare.is_empty() || rng.bool() {
                    spare.extend(extra.split_inclusive(' '));
                }
                mutate(rng, &mut words, &spare, |word| word.chars().next().map(class));
                words.concat()
            }
        };
    }
    text
}
