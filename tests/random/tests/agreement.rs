//! A batch of random specs, compiled. Every entry point of both evaluators gives the naive meaning.

use attrgram::{Diagnostic, Error};
use attrgram_random::naive::Meaning;
use attrgram_random::spec::{Slot, Spec};
use attrgram_random::tree::Tree;
use fastrand::Rng;
use serde_json::Value;

/// The first result at the root, and the warnings.
type Result = std::result::Result<(u64, Vec<Diagnostic>), Error>;

struct Outcome {
    run: Result,
    evaluate: Result,
    /// The JSON, and the diagnostics.
    annotate: std::result::Result<(String, Vec<Diagnostic>), Error>,
}

type Evaluator = fn(&str) -> Outcome;

macro_rules! outcome {
    ($spec:ident) => {
        |text| {
            let first = |output: $spec::Output| (output.s0.0, output.warnings().to_vec());
            let annotated = $spec::parse(text).and_then(|tree| $spec::annotate(&tree));
            Outcome {
                run: $spec::run(text).map(first),
                evaluate: $spec::parse(text).and_then(|tree| $spec::evaluate(&tree)).map(first),
                annotate: annotated.map(|tree| (tree.to_json(), tree.diagnostics().to_vec())),
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/batch.rs"));

#[test]
fn all_agree_on_random_sentences() {
    let (mut accepted, mut failed) = (0, 0);
    for &(seed, evaluators) in COMPILED {
        let (spec, rng) = (Spec::new(seed), &mut Rng::with_seed(seed));
        for round in 0..60 {
            let tree = Tree::random(&spec, round % 5, rng);
            let (text, meaning) = (tree.text(&spec), Meaning::of(&spec, &tree));
            for evaluate in evaluators {
                let outcome = evaluate(&text);
                accepted += usize::from(outcome.run.is_ok());
                failed += usize::from(outcome.annotate.is_err());
                check(&outcome, &tree, &meaning, &format!("seed {seed} on {text:?}"));
            }
        }
    }
    assert!(accepted > 1000 && failed > 30, "{accepted} accepted and {failed} failed");
}

#[test]
fn all_agree_on_damaged_sentences() {
    for &(seed, evaluators) in COMPILED {
        let (spec, rng) = (Spec::new(seed), &mut Rng::with_seed(seed));
        for _ in 0..30 {
            let mut text = Tree::random(&spec, 2, rng).text(&spec) + " ";
            let at = rng.usize(..text.len());
            text.replace_range(at..=at, rng.choice(["", ")", ";", "7", "é"]).unwrap());
            for outcome in evaluators.map(|evaluate| evaluate(&text)) {
                assert_eq!(outcome.run, outcome.evaluate, "seed {seed} on {text:?}");
            }
        }
    }
}

fn check(
    Outcome { run, evaluate, annotate }: &Outcome,
    tree: &Tree,
    meaning: &Meaning,
    case: &str,
) {
    assert_eq!(run, evaluate, "{case}");
    let (json, diagnostics) = match annotate {
        Ok(annotated) => annotated,
        Err(error) => {
            assert_eq!(run.as_ref(), Err(error), "{case}");
            assert!(meaning.failures.contains(&error.diagnostics()[0].message), "{case}: {error}");
            return;
        }
    };
    assert!(meaning.failures.is_empty(), "{case}");

    let checked = meaning
        .values
        .iter()
        .filter(|((_, slot), _)| *slot == Slot::Check)
        .map(|(_, value)| value.0);
    let mut expected: Vec<u64> = checked.filter(|n| n % 11 == 0 || n % 2 == 0).collect();
    let mut reported: Vec<u64> =
        diagnostics.iter().map(|found| found.message.parse().unwrap()).collect();
    expected.sort_unstable();
    reported.sort_unstable();
    assert_eq!(reported, expected, "{case}");
    match run {
        Ok((value, warnings)) => {
            assert_eq!(
                *value,
                meaning.values[&(tree.0.len() - 1, Slot::Synthesized(0, 0))].0,
                "{case}"
            );
            assert!(warnings == diagnostics && expected.iter().all(|n| n % 11 != 0), "{case}");
        }
        Err(error) => assert!(
            error.diagnostics() == diagnostics && expected.iter().any(|n| n % 11 == 0),
            "{case}"
        ),
    }

    let json: Value = serde_json::from_str(json).unwrap();
    let nonterminals: Vec<_> = json["nodes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|node| node.get("text").is_none())
        .collect();
    assert_eq!(nonterminals.len(), tree.0.len(), "{case}");
    for (id, node) in nonterminals.iter().enumerate() {
        let attributes = node["attributes"].as_object().unwrap();
        for (name, slot) in [
            ("i0", Slot::Inherited(0, 0)),
            ("i1", Slot::Inherited(0, 1)),
            ("s0", Slot::Synthesized(0, 0)),
            ("s1", Slot::Synthesized(0, 1)),
        ] {
            let is_roots = id + 1 == tree.0.len() && name.starts_with('i');
            let expected = meaning
                .values
                .get(&(id, slot))
                .filter(|_| !is_roots)
                .map(|value| Value::from(value.to_string()));
            assert_eq!(attributes.get(name), expected.as_ref(), "{case}: {name} of node {id}");
        }
    }
}
