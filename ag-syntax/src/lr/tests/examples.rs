//! Tests of the examples for conflicts.

use super::METHODS;
use super::oracle::tree_count;
use super::support::{grammar, random_grammar, spell};
use crate::lr::*;

/// The two readings of the first conflict, and whether they are of one sentence.
fn first_example(text: &str, method: Method) -> Option<([String; 2], bool)> {
    let cfg = grammar(text);
    let tables = build(&cfg, method).unwrap();
    let Example { reduce, other, ambiguous } = explain(&cfg, &tables, &tables.conflicts[0])?;
    let show = |Reading { derivation, input, dot, .. }: Reading| {
        let [before, after] = [&input[..dot], &input[dot..]].map(|part| spell(&cfg, part.to_vec()));
        format!("{} in {before} • {after}", derivation.show(&cfg)).trim().to_owned()
    };
    Some(([reduce, other].map(show), ambiguous))
}

#[track_caller]
fn check(text: &str, readings: [&str; 2], ambiguous: bool) {
    assert_eq!(first_example(text, Method::Minimal), Some((readings.map(String::from), ambiguous)));
}

#[test]
fn an_operator_is_ambiguous() {
    let readings =
        ["[E -> [E -> E + E •] + E] in n + n • + n", "[E -> E + [E -> E • + E]] in n + n • + n"];
    check("E -> E + E | n", readings, true);
}

#[test]
fn the_dangling_else_is_ambiguous() {
    let readings = [
        "[S -> if [S -> if S •] else S] in if if x • else x",
        "[S -> if [S -> if S • else S]] in if if x • else x",
    ];
    check("S -> if S | if S else S | x", readings, true);
}

#[test]
fn a_lookahead_inside_a_nonterminal_is_shown() {
    let readings =
        ["[S -> [S -> S S •] [S -> a]] in a a • a", "[S -> S [S -> S [S -> • a]]] in a a • a"];
    check("S -> S S | a", readings, true);
}

#[test]
fn too_little_lookahead_is_not_called_ambiguous() {
    let readings = ["[S -> [A -> a •] x y] in a • x y", "[S -> [B -> a •] x z] in a • x z"];
    check("S -> A x y | B x z; A -> a; B -> a", readings, false);
}

#[test]
fn an_ambiguity_is_found_where_no_shortest_phrase_shows_it() {
    let readings = [
        "[S -> [A -> a •] [X -> ( n )]] in a • ( n )",
        "[S -> [B -> a •] [Y -> ( N )]] in a • ( n )",
    ];
    let text = "S -> A X | B Y; A -> a; B -> a; X -> ( ] | ( n ); Y -> ( ) | ( N ); N -> m | n";
    check(text, readings, true);
}

#[test]
fn accepting_can_conflict_with_a_reduction() {
    check("S -> S | a", ["[S -> S •] in a •", "S in a •"], true);
}

#[test]
fn a_conflict_made_by_merging_has_no_example() {
    assert_eq!(first_example("S -> L = R | R; L -> * R | id; R -> L", Method::Slr), None);
    let crossed = "S -> a A d | b B d | a B e | b A e; A -> c; B -> c";
    assert_eq!(first_example(crossed, Method::Lalr), None);
}

#[test]
fn a_real_conflict_is_found_behind_a_shorter_harmless_context() {
    let text = "S -> a A d | a B e | b b A d | b b B d; A -> c; B -> c";
    let (readings, _) = first_example(text, Method::Lalr).unwrap();
    assert_eq!(readings[0], "[S -> b b [A -> c •] d] in b b c • d");
}

#[test]
fn exponential_sentences_are_cut() {
    for (last, length) in [("x", 2 * MAX_CONTEXT), ("", 1)] {
        let doubling: String = (0..80).map(|n| format!("A{n} -> A{0} A{0};", n + 1)).collect();
        let cfg = grammar(&format!("S -> A0 B + A0 | A0 + A0; B -> ; {doubling} A80 -> {last}"));
        let tables = build(&cfg, Method::Minimal).unwrap();
        assert_eq!(explain(&cfg, &tables, &tables.conflicts[0]).unwrap().other.input.len(), length);
    }
}

/// Checks that each node spells its rule, and collects the leaves, with `None` for the dot.
fn check_tree(cfg: &Cfg, tree: &Derivation, leaves: &mut Vec<Option<Sym>>) -> Option<Sym> {
    match tree {
        Derivation::Dot => leaves.push(None),
        Derivation::Leaf(symbol) => leaves.push(Some(*symbol)),
        Derivation::Node { rule, children } => {
            let symbols = children.iter().filter_map(|child| check_tree(cfg, child, leaves));
            assert_eq!(symbols.collect::<Vec<_>>(), cfg.rules[*rule].rhs);
            return Some(Sym::Nonterminal(cfg.rules[*rule].lhs));
        }
    }
    leaves[leaves.len() - 1]
}

fn check_reading(cfg: &Cfg, reading: &Reading, terminal: usize, trees: u8) {
    assert_eq!(reading.input.get(reading.dot).copied().unwrap_or(cfg.end()), terminal);
    assert!(tree_count(cfg, &reading.input) >= trees);
    let mut leaves = Vec::new();
    check_tree(cfg, &reading.derivation, &mut leaves);
    if terminal != cfg.end() {
        let after_dot = leaves.iter().skip_while(|leaf| leaf.is_some()).flatten();
        let nullable = Sets::new(cfg);
        let next = after_dot.copied().find(|&symbol| !nullable.all_nullable(&[symbol]));
        assert_eq!(next, Some(Sym::Terminal(terminal)));
    }
}

#[test]
fn random_examples_are_real() {
    let mut explained = 0;
    let mut ambiguities = 0;
    for seed in 0..600 {
        println!("seed {seed}");
        let cfg = random_grammar(seed);
        let method = METHODS[seed as usize / 2 % 4];
        let tables = build(&cfg, method).unwrap();
        for conflict in tables.conflicts.iter().take(6) {
            let Some(Example { reduce, other, ambiguous }) = explain(&cfg, &tables, conflict)
            else {
                assert!(matches!(method, Method::Slr | Method::Lalr));
                continue;
            };
            assert_eq!(reduce.input[..reduce.dot], other.input[..other.dot]);
            assert_eq!(reduce.input == other.input, ambiguous);
            assert_ne!(reduce.derivation, other.derivation);
            check_reading(&cfg, &reduce, conflict.terminal, 1 + u8::from(ambiguous));
            check_reading(&cfg, &other, conflict.terminal, 1);
            explained += 1;
            ambiguities += usize::from(ambiguous);
        }
    }
    assert!(explained > 500 && ambiguities > 200, "{explained}, {ambiguities}");
}
