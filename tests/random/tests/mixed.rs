//! Random specs that mix the features, compiled whole, for evaluation on demand, and as a base
//! with an extension. Every entry point of each gives the naive meaning.
//!
//! For a long run, `MIXED_SPECS` says how many specs to compile, and `MIXED_SEED` the first seed.

#[path = "../../common/edits.rs"]
mod edits;

use attrgram::__private::AnyWorkspace;
use attrgram::{Diagnostic, Error};
use attrgram_random::mixed::naive::{Meaning, is_shown};
use attrgram_random::mixed::source::NAMES;
use attrgram_random::mixed::spec::Spec;
use attrgram_random::mixed::tree::Grower;
use fastrand::Rng;
use serde_json::Value;

/// How many sentences each spec is tried on.
const ROUNDS: usize = 60;

struct Compiled {
    seed: u64,
    has_late_entries: bool,
    plain: fn(&str) -> Outcome,
    on_demand: fn(&str) -> Outcome,
    extension: fn(&str) -> Outcome,
    workspace: fn() -> Box<dyn AnyWorkspace>,
}

/// The outputs and the warnings.
type Answer = Result<(Vec<u64>, Vec<Diagnostic>), Error>;

struct Outcome {
    run: Answer,
    evaluate: Answer,
    annotate: Answer,
    json: Option<String>,
}

macro_rules! outcome {
    ($spec:ident: $($field:ident)*) => {
        |text| {
            let fields = |output: &$spec::Output| vec![$(output.$field.0),*];
            let answer = |output: $spec::Output| (fields(&output), output.warnings().to_vec());
            let tree = $spec::parse(text).expect("the text is a sentence");
            let annotated = $spec::annotate(&tree);
            Outcome {
                run: $spec::run(text).map(answer),
                evaluate: $spec::evaluate(&tree).map(answer),
                json: annotated.as_ref().ok().map(|tree| tree.to_json()),
                annotate: annotated.map(|tree| (fields(tree.output()), tree.diagnostics().to_vec())),
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/mixed.rs"));

#[test]
fn an_edited_workspace_is_as_a_fresh_one() {
    const EDITS: usize = 400;
    let mut cheaper = 0;
    for &Compiled { seed, workspace: ref new_workspace, .. } in COMPILED {
        let spec = &Spec::new(seed);
        let rng = &mut Rng::with_seed(seed);
        let mut sample = |round: usize| {
            let has_bad_numbers = round % 7 == 6;
            Grower { spec, has_bad_numbers, rng }.tree(0, 2 + round % 3).text(spec)
        };
        let samples = &Vec::from_iter((0..20).map(&mut sample));
        let is_lazy = &|name: &str| name.starts_with("lazy");
        let own = edits::Editing { new_workspace, samples, is_lazy }.check(seed, EDITS);
        println!("seed {seed}: {own} edits were followed");
        cheaper += own;
    }
    assert!(3 * cheaper > EDITS * COMPILED.len(), "only {cheaper} edits were followed");
}

#[test]
fn all_agree_on_random_sentences() {
    let mut faults = vec![];
    let mut accepted = 0;
    let mut failed = 0;
    for compiled in COMPILED {
        let mut spec = Spec::new(compiled.seed);
        if !compiled.has_late_entries {
            spec.remove_late_entries();
        }
        let rng = &mut Rng::with_seed(compiled.seed);
        let mut found = vec![];
        for round in 0..ROUNDS {
            let has_bad_numbers = round % 7 == 6;
            let tree = Grower { spec: &spec, has_bad_numbers, rng }.tree(0, 1 + round % 4);
            let text = tree.text(&spec);
            let meaning = Meaning::of(&spec, &tree);
            accepted += usize::from(meaning.failures.is_empty());
            failed += usize::from(!meaning.failures.is_empty());
            if let Err(fault) = compare_all(compiled, &spec, &text, &meaning) {
                found.push((text, fault));
            }
        }
        if let Some((text, fault)) = found.iter().min_by_key(|(text, _)| text.len()) {
            faults.push(format!("seed {} on {text:?}: {fault}", compiled.seed));
        }
    }
    let specs = concat!(env!("OUT_DIR"), "/mixed.rs");
    assert!(faults.is_empty(), "{}\nThe specs are in {specs}", faults.join("\n"));
    assert!(accepted >= 10 * COMPILED.len() && failed > 0, "{accepted} accepted, {failed} failed");
}

fn compare_all(
    compiled: &Compiled,
    spec: &Spec,
    text: &str,
    meaning: &Meaning,
) -> Result<(), String> {
    let plain = (compiled.plain)(text);
    let on_demand = (compiled.on_demand)(text);
    let extension = (compiled.extension)(text);
    for (name, outcome) in [("plain", &plain), ("on_demand", &on_demand), ("extension", &extension)]
    {
        compare(outcome, spec, meaning).map_err(|fault| format!("in {name}, {fault}"))?;
    }
    // The extension has its statements in another order, so it may pick another failure.
    same("the two evaluators", &plain.run, &on_demand.run)
}

fn compare(outcome: &Outcome, spec: &Spec, meaning: &Meaning) -> Result<(), String> {
    same("`run` and `evaluate`", &outcome.run, &outcome.evaluate)?;
    same("`run` and `annotate`", &outcome.run, &outcome.annotate)?;
    let (outputs, warnings) = match &outcome.run {
        Ok(answer) => answer,
        Err(error) => {
            return match error.diagnostics() {
                [only] if meaning.failures.contains(&only.message) => Ok(()),
                _ => Err(format!("`{error}` is not one of {:?}", meaning.failures)),
            };
        }
    };
    same("the failures", &vec![], &meaning.failures)?;
    let json = outcome.json.as_deref().expect("`annotate` agreed with `run`");
    same_items("the values in the tree", shown(spec, json), &meaning.shown)?;
    same("the outputs", outputs, &meaning.outputs)?;
    let messages = warnings.iter().map(|warning| warning.message.clone()).collect();
    same_items("the warnings", messages, &meaning.warnings)
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, left: &T, right: &T) -> Result<(), String> {
    if left == right { Ok(()) } else { Err(format!("{what} differ:\n  {left:?}\n  {right:?}")) }
}

/// Compares in any order, and shows only what one side lacks.
fn same_items<T>(what: &str, mut found: Vec<T>, expected: &[T]) -> Result<(), String>
where
    T: Clone + PartialEq + std::fmt::Debug,
{
    let mut missing = vec![];
    for item in expected {
        match found.iter().position(|other| other == item) {
            Some(position) => _ = found.swap_remove(position),
            None => missing.push(item.clone()),
        }
    }
    same(what, &found, &missing)
}

/// The values in the JSON view, in the form of `Meaning::shown`.
fn shown(spec: &Spec, json: &str) -> Vec<(usize, usize, u64)> {
    let json: Value = serde_json::from_str(json).unwrap();
    let nodes = json["nodes"].as_array().unwrap();
    let mut shown = vec![];
    let mut pending = vec![&json["root"]];
    while let Some(id) = pending.pop() {
        let node = &nodes[id.as_u64().unwrap() as usize];
        let Some(symbol) = NAMES.iter().position(|name| node["symbol"] == *name) else { continue };
        if node["original"] == true {
            continue;
        }
        pending.extend(node["children"].as_array().unwrap());
        for (attribute, declaration) in spec.attributes.iter().enumerate() {
            if is_shown(declaration, symbol)
                && let Some(value) = node["attributes"][spec.name(attribute)].as_str()
            {
                shown.push((symbol, attribute, value.parse().unwrap()));
            }
        }
    }
    shown
}
