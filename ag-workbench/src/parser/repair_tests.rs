//! Repair in random grammars, against the naive parser.

use attrgram_engine::{Node, Tree};
use fastrand::Rng;

use super::naive::Symbol;
use super::tests::{PATTERNS, derive, load, random_grammar, spec};

/// Each node with its place.
fn outline(tree: &Tree) -> Vec<String> {
    tree.root().descendants().map(|node| format!("{node:?}")).collect()
}

#[test]
fn a_repaired_text_is_a_sentence_and_a_right_one_is_untouched() {
    let (mut untouched, mut repaired) = (0, 0);
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let grammar = random_grammar(&mut rng);
        let spec = spec(&grammar);
        let Some(parser) = load("", &spec) else { continue };
        for _ in 0..30 {
            let mut text = String::new();
            derive(&grammar, Symbol::Nonterminal(0), 0, &mut rng, &mut text);
            for _ in 0..rng.usize(..4).min(text.len()) {
                let at = rng.usize(..text.len());
                text.replace_range(at..=at, rng.choice(["", "", "?", "< ", " a ", ">>"]).unwrap());
            }
            let case = format!("seed {seed}, {text:?} in\n{spec}");
            let (tree, errors) = parser.parse_repairing(&text);
            if let Ok(parsed) = parser.parse(&text) {
                assert_eq!((outline(&tree), errors), (outline(&parsed), vec![]), "{case}");
                untouched += 1;
                continue;
            }
            assert!(!errors.is_empty(), "{case}");
            let tokens = Vec::from_iter(tree.root().descendants().filter(Node::is_token));
            let pattern = |token: &Node| PATTERNS.iter().position(|own| own.name == token.symbol());
            assert!(grammar.derives(tokens.iter().filter_map(pattern)), "{case}");
            let mut end = 0;
            for token in tokens {
                assert!(token.span().start >= end, "{case}");
                assert_eq!(token.span().is_empty(), token.is_missing(), "{case}");
                end = token.span().end;
            }
            repaired += 1;
        }
    }
    assert!(untouched > 200 && repaired > 200, "{untouched} {repaired}");
}
