//! Tests of the tables. Those of the examples for conflicts are in `examples`.

mod examples;
mod oracle;
mod support;

use super::*;
use crate::bits::Bits;
use oracle::Canonical;
use support::{Parse, all_inputs, grammar, large_grammar, parse, random_grammar, spell, terminals};

const METHODS: [Method; 4] = [Method::Minimal, Method::Slr, Method::Lalr, Method::Canonical];

/// A grammar, its [`counts`] for LALR(1) and canonical LR(1) as measured with GNU Bison 3.8.2, and
/// whether it is SLR(1), which is not from Bison.
const BISON: [(&str, [usize; 4], [usize; 4], bool); 10] = [
    ("E -> E + T | T; T -> T * F | F; F -> ( E ) | id", [13, 0, 0, 0], [23, 0, 0, 0], true),
    ("E -> E + E | E * E | ( E ) | id", [11, 4, 0, 2], [19, 8, 0, 4], false),
    (
        "S -> if E then S | if E then S else S | other; E -> cond",
        [11, 1, 0, 1],
        [18, 1, 0, 1],
        false,
    ),
    ("S -> L = R | R; L -> * R | id; R -> L", [11, 0, 0, 0], [15, 0, 0, 0], false),
    ("S -> a A d | b B d | a B e | b A e; A -> c; B -> c", [14, 0, 2, 1], [15, 0, 0, 0], false),
    (
        "E -> T Ep; Ep -> + T Ep | ; T -> F Tp; Tp -> * F Tp | ; F -> ( E ) | id",
        [17, 0, 0, 0],
        [31, 0, 0, 0],
        true,
    ),
    (
        "S -> ( X | E ] | F ); X -> E ) | F ]; E -> A; F -> A; A ->",
        [14, 0, 2, 1],
        [15, 0, 0, 0],
        false,
    ),
    ("S -> a S a | b S b |", [9, 2, 0, 2], [21, 6, 0, 6], false),
    ("S -> A S b | x; A ->", [7, 2, 0, 2], [11, 3, 0, 3], false),
    ("S -> A a | b; A -> S c | d", [8, 0, 0, 0], [8, 0, 0, 0], true),
];

/// States, shift/reduce conflicts, reduce/reduce conflicts and states with conflicts. Bison has one
/// state more than the textbook, since it shifts the end of input.
fn counts(cfg: &Cfg, method: Method) -> [usize; 4] {
    let Tables { actions, conflicts, .. } = build(cfg, method).unwrap();
    [
        actions.len() + 1,
        conflicts.iter().filter(|conflict| !conflict.shifts.is_empty()).count(),
        conflicts.iter().map(|conflict| conflict.reductions.len() - 1).sum(),
        conflicts.chunk_by(|a, b| a.state == b.state).count(),
    ]
}

fn accepts(cfg: &Cfg, method: Method, text: &str) -> bool {
    let tables = build(cfg, method).unwrap();
    assert_eq!(tables.conflicts, []);
    matches!(parse(cfg, &tables, &terminals(cfg, text)), Parse::Accepted(_))
}

#[test]
fn counts_agree_with_bison() {
    for (text, lalr, canonical, is_slr) in BISON {
        let cfg = grammar(text);
        assert_eq!(counts(&cfg, Method::Lalr), lalr, "{text}");
        assert_eq!(counts(&cfg, Method::Canonical), canonical, "{text}");
        assert_eq!(counts(&cfg, Method::Slr)[3] == 0, is_slr, "{text}");
        let minimal = if lalr[2] > 0 { canonical } else { lalr };
        assert_eq!(counts(&cfg, Method::Minimal), minimal, "{text}");
    }
}

#[test]
fn precedence_does_not_leak_between_contexts() {
    let cfg = grammar("left a; S -> a A a | b A b; A -> a | a a");
    assert!(!accepts(&cfg, Method::Lalr, "b a a b"));
    assert!(accepts(&cfg, Method::Minimal, "b a a b"));
    assert_eq!(counts(&cfg, Method::Minimal)[0], counts(&cfg, Method::Lalr)[0] + 1);
}

#[test]
fn precedence_groups_operators_and_is_credited() {
    let cfg = grammar("nonassoc <; left +; right ^; left id; E -> E < E | E + E | E ^ E | id");
    let tables = build(&cfg, Method::Minimal).unwrap();
    let parse = |text| parse(&cfg, &tables, &terminals(&cfg, text));
    assert_eq!(parse("id + id + id"), Parse::Accepted(vec![3, 3, 1, 3, 1]));
    assert_eq!(parse("id ^ id ^ id"), Parse::Accepted(vec![3, 3, 3, 2, 2]));
    assert_eq!(parse("id < id + id"), Parse::Accepted(vec![3, 3, 3, 1, 0]));
    assert_eq!(parse("id < id < id"), Parse::Rejected(3));
    assert_eq!(spell(&cfg, tables.deciding_terminals.iter()), "< + ^");
    assert_eq!(tables.deciding_rules.iter().collect::<Vec<_>>(), [0, 1, 2]);
}

#[test]
fn unrelated_levels_settle_nothing() {
    let mut cfg = grammar("left +; left *; E -> E + E | E * E | id");
    cfg.precedence.tighter_than[1] = Bits::new(2);
    assert_eq!(counts(&cfg, Method::Minimal)[1], 2);
}

#[test]
fn the_level_of_a_last_token_does_not_choose_between_reductions() {
    let cfg = grammar("left x; left a; S -> A x | B x | a x; A -> a; B -> a");
    let conflicts = build(&cfg, Method::Minimal).unwrap().conflicts;
    assert_eq!((&conflicts[0].shifts[..], &conflicts[0].reductions[..]), (&[][..], &[3, 4][..]));
}

/// A grammar in which some rules have a `%prec` with a level.
fn with_prec(text: &str, levels: &[(usize, usize)]) -> Cfg {
    let mut cfg = grammar(text);
    for &(rule, level) in levels {
        cfg.rules[rule].level = Some(level);
        cfg.rules[rule].has_prec = true;
    }
    cfg
}

#[test]
fn the_tighter_of_two_stated_levels_is_reduced() {
    let text = "left low; left a; S -> A x | B x; A -> a; B -> a";
    for method in METHODS {
        for (winner, loser) in [(2, 3), (3, 2)] {
            let cfg = with_prec(text, &[(winner, 1), (loser, 0)]);
            let tables = build(&cfg, method).unwrap();
            assert_eq!(tables.conflicts, []);
            let expected = Parse::Accepted(vec![winner, winner - 2]);
            assert_eq!(parse(&cfg, &tables, &terminals(&cfg, "a x")), expected);
        }
        let mut unrelated = with_prec(text, &[(2, 0), (3, 1)]);
        unrelated.precedence.tighter_than[1] = Bits::new(2);
        for cfg in [with_prec(text, &[(2, 0), (3, 0)]), with_prec(text, &[(2, 0)]), unrelated] {
            assert_eq!(counts(&cfg, method)[2], 1);
        }
    }
}

#[test]
fn states_are_split_before_stated_levels_choose() {
    let text = "left low; left high; S -> a A d | b B d | a B e | b A e; A -> c; B -> c";
    let cfg = with_prec(text, &[(4, 0), (5, 1)]);
    for input in ["a c d", "b c d", "a c e", "b c e"] {
        assert!(accepts(&cfg, Method::Minimal, input));
    }
    assert!(!accepts(&cfg, Method::Lalr, "a c d"));
}

#[test]
fn random_grammars_parse_as_canonical_lr1_does() {
    let mut compared = 0;
    let mut split = 0;
    for seed in 0..1500 {
        let cfg = random_grammar(seed);
        let oracle = Canonical::new(&cfg);
        let [minimal, _, lalr, canonical] = METHODS.map(|method| build(&cfg, method).unwrap());
        assert_eq!(canonical.actions.len(), oracle.actions.len(), "seed {seed}");
        assert_eq!(canonical.conflicts.len(), oracle.conflict_count, "seed {seed}");
        assert_eq!(minimal.conflicts.is_empty(), oracle.conflict_count == 0, "seed {seed}");
        if oracle.conflict_count > 0 {
            continue;
        }
        if lalr.conflicts.is_empty() && lalr.deciding_rules.is_empty() {
            assert_eq!(minimal.actions, lalr.actions, "seed {seed}");
        }
        compared += 1;
        split += usize::from(minimal.actions.len() > lalr.actions.len());
        let loops = endless_reduction(&cfg, &minimal).is_some();
        for input in all_inputs(&cfg, 8 - cfg.end()) {
            let expected = oracle.parse(&cfg, &input);
            assert_eq!(parse(&cfg, &canonical, &input), expected, "seed {seed}, {input:?}");
            match parse(&cfg, &minimal, &input) {
                Parse::Loops => assert!(loops && !matches!(expected, Parse::Accepted(_))),
                found => assert_eq!(found, expected, "seed {seed}, {input:?}"),
            }
        }
    }
    assert!(compared > 500 && split > 10, "{compared} compared, {split} split");
}

#[test]
fn endless_reductions_are_found() {
    let endless = |text, rule: usize, level| {
        let mut cfg = grammar(text);
        cfg.rules[rule].level = Some(level);
        let tables = build(&cfg, Method::Minimal).unwrap();
        assert_eq!(tables.conflicts, []);
        endless_reduction(&cfg, &tables)
    };
    assert_eq!(endless("left x; S -> A x; A -> A | a", 1, 0), Some(1));
    assert_eq!(endless("right x; S -> A x; A -> A | a", 1, 0), None);
    assert_eq!(endless("left x; S -> A S b | x; A ->", 2, 0), Some(2));
    assert_eq!(endless("right x; S -> A S b | x; A ->", 2, 0), None);
}

#[test]
fn no_random_parser_loops_unannounced() {
    let mut looping = 0;
    for seed in 0..600 {
        let cfg = random_grammar(seed);
        let tables = build(&cfg, METHODS[seed as usize / 2 % 4]).unwrap();
        if all_inputs(&cfg, 4).iter().any(|input| parse(&cfg, &tables, input) == Parse::Loops) {
            assert!(endless_reduction(&cfg, &tables).is_some(), "seed {seed}");
            looping += 1;
        }
        if tables.conflicts.is_empty() && tables.deciding_rules.is_empty() {
            assert_eq!(endless_reduction(&cfg, &tables), None, "seed {seed}");
        }
    }
    assert!(looping > 10, "{looping}");
}

#[test]
fn sets_ignore_useless_rules() {
    let cfg = grammar("S -> A B c | d U; A -> a | ; B -> b | ; U -> u U; V -> A v");
    let sets = Sets::new(&cfg);
    assert_eq!(sets.nullable.iter().collect::<Vec<_>>(), [1, 2]);
    assert_eq!(sets.reachable.iter().collect::<Vec<_>>(), [0, 1, 2]);
    assert_eq!(spell(&cfg, sets.first[0].iter()), "c a b");
    assert_eq!(spell(&cfg, sets.follow[0].iter()), "end of input");
    assert_eq!(spell(&cfg, sets.follow[1].iter()), "c b");
    let sentences = Sentences::new(&cfg);
    assert_eq!(spell(&cfg, sentences.head(&cfg, &[Sym::Nonterminal(0)], 9)), "c");
    assert_eq!(sentences.rule(3), None);
}

#[test]
fn item_sets_can_be_read() {
    let cfg = grammar("S -> S a | b");
    let automaton = build(&cfg, Method::Lalr).unwrap().automaton;
    let show =
        |(item, on): (Item, &Bits)| format!("{}, {}", item.show(&cfg), spell(&cfg, on.iter()));
    assert_eq!(
        automaton.items(0).map(show).collect::<Vec<_>>(),
        ["S' -> • S, end of input", "S -> • S a, a end of input", "S -> • b, a end of input"]
    );
    assert_eq!(automaton.kernel_len(0), 1);
}

#[test]
fn a_large_grammar_keeps_lalr_size() {
    let cfg = large_grammar(50);
    assert!(cfg.rules.len() > 300);
    let [states, conflicts @ ..] = counts(&cfg, Method::Minimal);
    assert_eq!((states, conflicts), (counts(&cfg, Method::Lalr)[0], [0; 3]));
}

#[test]
fn the_size_of_an_automaton_is_limited() {
    let refusal = |text: &str| build(&grammar(text), Method::Minimal).err();
    assert_eq!(refusal(&format!("S -> {}", "a ".repeat(30_000))), Some(TooLarge::States));

    let keywords = Vec::from_iter((0..8200).map(|n| format!("k{n}")));
    assert_eq!(refusal(&format!("S -> {}", keywords.join(" | "))), Some(TooLarge::Entries));

    let level = |n: usize| format!("E{n} -> E{n} op{n} E{0} | E{0};", n + 1);
    let levels = String::from_iter((0..2000).map(level));
    assert_eq!(refusal(&format!("{levels} E2000 -> id")), Some(TooLarge::Items));
}
