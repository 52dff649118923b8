//! Random grammars, against a naive enumeration of their short sentences.

use std::collections::{BTreeSet, HashSet};

use attrgram_syntax::earley;
use attrgram_syntax::left_corner::LeftCorners;
use attrgram_syntax::left_parse::{Stop, mirror};
use attrgram_syntax::ll;
use attrgram_syntax::lr::{Cfg, Sets, Sym};
use fastrand::Rng;

use crate::class::Class;
use crate::grammar::Grammar;
use crate::parsers::{Trace, backtrack, predictive, shift_reduce};
use crate::{bnf, transform};

const LONGEST: usize = 5;

fn random_grammar(rng: &mut Rng) -> String {
    let names = &["S", "A", "B", "C"][..rng.usize(1..=4)];
    let mut text = String::new();
    for name in names {
        for _ in 0..rng.usize(1..=3) {
            let length = [0, 1, 1, 2, 2, 2, 3][rng.usize(..7)];
            let symbol = |_| {
                if rng.bool() {
                    ["a", "b"][rng.usize(..2)]
                } else {
                    names[rng.usize(..names.len())]
                }
            };
            text += &format!("{name} -> {}\n", Vec::from_iter((0..length).map(symbol)).join(" "));
        }
    }
    text
}

fn read(text: &str) -> Grammar {
    let (grammar, diagnostics) = bnf::read(text);
    grammar.unwrap_or_else(|| panic!("{text}\n{diagnostics:?}"))
}

/// The short sentences, by concatenating sets until none grows.
fn language(Grammar { cfg, texts, .. }: &Grammar) -> BTreeSet<String> {
    let mut sets = vec![BTreeSet::<String>::new(); cfg.nonterminals.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for rule in &cfg.rules {
            let mut heads = BTreeSet::from([String::new()]);
            for &symbol in &rule.rhs {
                let tails = match symbol {
                    Sym::Terminal(terminal) => &BTreeSet::from([texts[terminal].clone()]),
                    Sym::Nonterminal(nonterminal) => &sets[nonterminal],
                };
                let fitting = |head: &String| {
                    Vec::from_iter(
                        tails
                            .iter()
                            .filter(|tail| head.len() + tail.len() <= LONGEST)
                            .map(|tail| head.clone() + tail),
                    )
                };
                heads = heads.iter().flat_map(fitting).collect();
            }
            heads.into_iter().for_each(|sentence| changed |= sets[rule.lhs].insert(sentence));
        }
    }
    sets.swap_remove(cfg.start)
}

/// Whether the rules, each applied to the leftmost nonterminal, derive the input.
fn derives(cfg: &Cfg, rules: &[usize], input: &[usize]) -> bool {
    let mut form = vec![Sym::Nonterminal(cfg.start)];
    for rule in rules.iter().map(|&rule| &cfg.rules[rule]) {
        match form.iter().position(|symbol| matches!(symbol, Sym::Nonterminal(_))) {
            Some(at) if form[at] == Sym::Nonterminal(rule.lhs) => {
                _ = form.splice(at..=at, rule.rhs.clone())
            }
            _ => return false,
        }
    }
    form.into_iter()
        .chain([Sym::Terminal(cfg.end())])
        .eq(input.iter().map(|&terminal| Sym::Terminal(terminal)))
}

#[test]
fn all_methods_agree_on_every_short_string() {
    // How many sentences LL(1), the LR methods and backtracking took, and how many were ambiguous.
    let mut seen = [0; 4];
    for seed in 0..400 {
        let text = random_grammar(&mut Rng::with_seed(seed));
        let grammar = read(&text);
        let cfg = &grammar.cfg;
        let sentences = language(&grammar);
        let trace = &mut Trace::default();
        let table = Some(ll::Table::new(cfg)).filter(|table| table.conflicts().next().is_none());
        let lr = Class::ALL.iter().filter_map(|class| class.lr_tables(cfg)?.ok());
        let lr = Vec::from_iter(lr.filter(|tables| tables.conflicts.is_empty()));
        let can_backtrack = LeftCorners::new(cfg).cycle(Sets::new(cfg).reachable.iter()).is_none();
        for bits in 1_u32..2 << LONGEST {
            let string: String =
                (0..bits.ilog2()).map(|bit| if bits >> bit & 1 == 0 { 'a' } else { 'b' }).collect();
            let Ok(tokens) = grammar.lexer.split(&string, cfg.end()) else { continue };
            let input = Vec::from_iter(tokens.iter().map(|token| token.terminal));
            let case = format!("{text}on {string:?}");
            let general = earley::parse(cfg, &input, 30);
            let trees = general.as_deref().unwrap_or_default();
            assert_eq!(!trees.is_empty(), sentences.contains(&string), "{case}");
            assert_eq!(HashSet::<&Vec<_>>::from_iter(trees).len(), trees.len(), "{case}");
            assert!(
                trees
                    .iter()
                    .all(|tree| derives(cfg, tree, &input)
                        && mirror(cfg, &mirror(cfg, tree)) == *tree),
                "{case}"
            );
            seen[3] += usize::from(trees.len() > 1);

            let mut results = Vec::from_iter(
                table.iter().map(|table| (0, predictive::parse(cfg, table, &input, trace))),
            );
            results.extend(
                lr.iter().map(|tables| (1, shift_reduce::parse(cfg, tables, &input, trace))),
            );
            results.extend(
                can_backtrack.then(|| (2, backtrack::parse(cfg, &input, 10_000_000, trace))),
            );
            for (method, result) in results {
                match (result, &general) {
                    (Ok(tree), Ok(trees)) => {
                        assert!(
                            derives(cfg, &tree, &input)
                                && (trees.len() == 30 || trees.contains(&tree)),
                            "{case}"
                        );
                        assert!(method == 2 || trees.len() == 1, "{case}");
                        seen[method] += 1;
                    }
                    (Err(Stop::Rejected(ours, _)), Err(Stop::Rejected(theirs, _))) => {
                        assert_eq!(ours, *theirs, "{case}")
                    }
                    (result, _) => panic!("{case}: method {method} gave {result:?}"),
                }
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn transformations_keep_the_language_and_read_back() {
    let mut recursive = 0;
    let mut hidden = 0;
    for seed in 0..600 {
        let text = random_grammar(&mut Rng::with_seed(seed));
        let grammar = read(&text);
        let Ok(mut draft) = transform::draft(&grammar) else {
            assert!(language(&grammar).is_empty(), "{text}");
            continue;
        };
        let is_recursive =
            |cfg: &Cfg| LeftCorners::new(cfg).cycle(0..cfg.nonterminals.len()).is_some();
        recursive += usize::from(is_recursive(&grammar.cfg));
        hidden += usize::from(draft.remove_left_recursion().expect("the grammar is small"));
        for is_factored in [false, true] {
            assert!(!is_factored || draft.left_factor().is_ok());
            let printed = transform::to_bnf(&draft, &grammar);
            let new = read(&printed);
            let case = format!("{text}became\n{printed}");
            assert_eq!(language(&new), language(&grammar), "{case}");
            assert!(!is_recursive(&new.cfg), "{case}");
            let beginnings = HashSet::<_>::from_iter(
                new.cfg.rules.iter().map(|rule| (rule.lhs, rule.rhs.first())),
            );
            assert!(!is_factored || beginnings.len() == new.cfg.rules.len(), "{case}");
        }
    }
    assert!(recursive > 100 && hidden > 20, "{recursive} recursive, {hidden} hidden");
}

fn rules(text: &str) -> String {
    let grammar = read(text);
    Vec::from_iter((0..grammar.cfg.rules.len()).map(|rule| grammar.rule(rule))).join("; ")
}

#[test]
fn a_grammar_reads_the_same_however_it_is_typed() {
    for text in [
        "E -> E + T | T\nT -> ( E ) | id | ε",
        "\u{feff}Lecture 3: Knuth's grammar\r\n\r\nE→E+T|T\r\nT→(E)|id|\r\n",
        "1. E ::= E \"+\" T\n2. E ::= T\n3) T ::= '(' E ')'\n(4) T ::= id\n5. T ::= %empty",
        "# comment\nE -> E + T // sum\n\t| T ;\n/* and\nnow */ T -> (E) # in brackets\n | id\n | epsilon\n ;",
        "E -> E + T | T ; T -> ( E ) | id | \"\" ;",
    ] {
        assert_eq!(rules(text), "E -> E + T; E -> T; T -> ( E ); T -> id; T -> ε", "{text}");
    }
    assert_eq!(
        rules("<a list> ::= <a list>, x | E'\nE' ::= x:=y"),
        "<a list> -> <a list> , x; <a list> -> E'; E' -> x := y"
    );
    assert_eq!(rules("L -> L ; S | S\nS -> x ;"), r#"L -> L ";" S; L -> S; S -> x ";""#);
    assert_eq!(rules("N -> Name | \"N\" | #"), r##"N -> Name; N -> "N"; N -> "#""##);
}

#[test]
fn what_is_unclear_is_named() {
    for (text, expected) in [
        (
            "E -> E1 + x | x",
            "1:6 `E1` has no rules but `E` has, so it may be several symbols; leave out",
        ),
        (
            "E -> TEp\nEp -> x\nT -> y",
            "1:6 `TEp` has no rules but `T` has, so it may be several symbols; write `T Ep`",
        ),
        ("A -> a\nb c", "2:1 this line is not a rule"),
        ("A B -> a", "1:1 a rule has one name"),
        ("A -> a B -> b", "1:10 this rule already has an arrow"),
        ("A -> \"a", "1:6 this quote or comment is not closed"),
        ("A -> a | b # A b", "1:12 `#` is taken for a terminal"),
        ("A -> a ;\nB -> b\n", "1:8 this `;` is taken to end the rule"),
        ("0. A -> a", "1:1 this is production 1"),
        ("A -> A a", "1:1 `A` derives no string"),
        ("Just a title", "1:1 there is no rule"),
    ] {
        let found = &bnf::read(text).1[0];
        let said = format!("{}:{} {}", found.line, found.column, found.message);
        assert!(said.starts_with(expected), "{text}\n{said}");
    }
}
