//! Damages the exercises, and checks that each gives faults at real places or reads back the same.

use std::panic::catch_unwind;

use attrgram_textbook::Fault;
use attrgram_textbook::read::read;
use fastrand::Rng;

use crate::common::{assert_reads_back, exercises, on_small_stack};

#[rustfmt::skip]
const PIECES: [&str; 72] = [
    " ", "  ", "\t", "\n", "\r\n", "\u{feff}", "\u{1b}", "é", "ε", "∈", "₁", "_", "1", "0.5", "'", "′", "\"", "`", "\\",
    "(", ")", "[", "]", "{", "}", "<", ">", "|", "||", ";", ",", ".", "..", ":", "?", "#", "%", "$", "-", "+", "^", "=",
    ":=", "<-", "->", "//", "/*", "*/", "<br>", "|--|--|\n", " if ", " then ", " else ", " end ", " end if ", " begin ",
    " not ", " new ", " print ", "Predicate:", "\nfunction f(x) = ", "\n%left ", "\n%token ", " %prec ",
    " S ", " E1 ", " id ", " E.val ", " t = ", "'''", " aB ", " <a b> ",
];

/// Forms that the exercises lack.
const MORE: [&str; 3] = [
    "%left +\nE→E+E {E.v=E.v+E.v} | -E %prec + {print -} | (E) | a {E.v=a.val?1:2}",
    "S -> id\n if x then\n  f(1); g(+)\n elif y then begin t = 1; n++ end\n else S.a := if z then 1 else [2] end if\n end if",
    "A → LM'x  L.i = f(A.i), M'.i = L.s, and A.s = x.val\n<a b> ::= <c>[1] id₁ 'A' | 0A_1 | ∈\n  <a b>.list <- 1..2",
];

fn damage(text: &str, rng: &mut Rng) -> String {
    let mut text = text.to_string();
    for _ in 0..rng.usize(1..=3) {
        let mut part = |text: &str| {
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let longest = if rng.bool() { 3 } else { 60 };
            start..text.floor_char_boundary(start + rng.usize(..=longest))
        };
        let (here, there) = (part(&text), part(&text));
        let copied = text[there].to_string();
        let piece = PIECES[rng.usize(..PIECES.len())];
        match rng.u8(..5) {
            0 => text.replace_range(here, ""),
            1 => text.replace_range(here, piece),
            2 => text.insert_str(here.start, &copied),
            _ => text.insert_str(here.start, piece),
        }
    }
    text
}

fn check(text: &str) {
    let (definition, faults) = read(text);
    assert_eq!(definition.is_none(), faults.iter().any(Fault::is_error));
    assert!(faults.is_sorted_by_key(|fault| fault.span.start));
    for fault in &faults {
        let mut places = fault.labels.iter().map(|(span, _)| span).chain([&fault.span]);
        assert!(places.all(|span| text.get(span.range()).is_some()), "{fault:?}");
        let mut words = fault.notes.iter().chain(&fault.help).chain([&fault.message]);
        assert!(words.all(|text| !text.contains(char::is_control)), "{fault:?}");
    }
    let Some(definition) = definition else { return };
    for production in &definition.productions {
        let rules = production.rules.iter().map(|rule| rule.span);
        assert!(rules.chain([production.span]).all(|span| text.get(span.range()).is_some()));
    }
    assert_reads_back(&definition, text);
}

#[test]
fn damaged_definitions() {
    let number =
        |name, usual| std::env::var(name).map_or(usual, |text| text.parse::<u64>().unwrap());
    let (first, rounds) = (number("FUZZ_SEED", 0), number("FUZZ_ROUNDS", 300));
    assert!(MORE.iter().all(|text| read(text).0.is_some()));
    on_small_stack(move || {
        let files: Vec<String> = exercises().into_iter().map(|(_, text)| text).collect();
        let failing = |&seed: &u64| {
            let mut rng = Rng::with_seed(seed);
            let valid = if rng.bool() {
                &files[rng.usize(..files.len())]
            } else {
                MORE[rng.usize(..MORE.len())]
            };
            let text = damage(valid, &mut rng);
            catch_unwind(|| check(&text)).inspect_err(|_| println!("seed {seed}:\n{text}")).is_err()
        };
        assert_eq!((first..first + rounds).filter(failing).take(10).collect::<Vec<_>>(), []);
    });
}
