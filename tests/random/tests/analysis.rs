//! What the compiler says of random specs, held against their trees.

use std::collections::{BTreeMap, HashSet};

use attrgram_compiler::analysis::{Analysis, Class, Step, Witness};
use attrgram_compiler::model::{AttributeId, Grammar, Slot};
use attrgram_compiler::{Compiled, compile, find_specs};
use attrgram_random::naive::Meaning;
use attrgram_random::spec::{BATCH, Spec};
use attrgram_random::tree::{Node, Tree};
use fastrand::Rng;

/// How many specs are tried, unless the variable `SPECS` asks for more.
const SPECS: u64 = 400;

fn compiled(spec: &Spec) -> Compiled {
    let found = find_specs(&syn::parse_file(&spec.source("spec", "")).unwrap()).remove(0);
    compile(found.arguments, found.module)
}

#[test]
fn verdicts_witnesses_and_schedules_hold() {
    let count = std::env::var("SPECS").map_or(SPECS, |count| count.parse().unwrap());
    let (mut seeds, mut found_by_search) = (BTreeMap::<Class, Vec<u64>>::new(), 0);
    for seed in 0..count {
        let (spec, rng) = (Spec::new(seed), &mut Rng::with_seed(seed));
        let compiled = compiled(&spec);
        // An analysis is missing only where two productions came out the same.
        let (Some(grammar), Some(analysis)) = (&compiled.grammar, &compiled.analysis) else {
            continue;
        };
        if grammar.productions.iter_enumerated().filter(|(id, p)| p.written == *id).count()
            < spec.productions.len()
        {
            continue;
        }
        let source = spec.source("spec", "");
        let has_cycle = (0..60)
            .any(|round| Meaning::of(&spec, &Tree::random(&spec, 1 + round % 4, rng)).is_circular);
        if analysis.class == Class::Circular {
            assert!(!analysis.witnesses.is_empty() && compiled.has_errors(), "{source}");
            analysis
                .witnesses
                .iter()
                .for_each(|witness| check_witness(&spec, grammar, analysis, witness));
            found_by_search += usize::from(has_cycle);
        } else {
            assert!(!has_cycle, "seed {seed} is circular:\n{source}");
            check_schedule(grammar, analysis, &source);
        }
        if analysis.class == Class::Circular || !compiled.has_errors() {
            seeds.entry(analysis.class).or_default().push(seed);
        }
    }
    println!("the specs of each class: {seeds:?}");
    let circular = seeds[&Class::Circular].len();
    assert!(
        circular > 30 && found_by_search * 10 >= circular * 9,
        "{found_by_search} of {circular}"
    );
    assert!(seeds[&Class::Ordered].len() > 30);
}

#[test]
fn the_compiled_batch_covers_every_class() {
    let class = |seed| compiled(&Spec::new(seed)).checked().expect("the batch compiles").1.class;
    let classes: Vec<Class> = BATCH.into_iter().map(class).collect();
    for class in [
        Class::SAttributed,
        Class::LAttributed,
        Class::Ordered,
        Class::StronglyNonCircular,
        Class::NonCircular,
    ] {
        assert!(classes.contains(&class), "no {class:?} in {classes:?}");
    }
}

/// The witness is a tree with a cycle, and the input that is shown has that tree in it.
fn check_witness(spec: &Spec, grammar: &Grammar, analysis: &Analysis, witness: &Witness) {
    let mut tree = Tree::default();
    convert(grammar, witness, witness.nodes.len() - 1, &mut tree);
    let source = spec.source("spec", "");
    let top = witness.nodes[witness.nodes.len() - 1].production;
    // A cycle within a list's element has no node of the user's at its top.
    if grammar.group_of(top).is_none() {
        assert!(Meaning::of(spec, &tree).is_circular, "{source}");
    }
    let plain = |text: &str| text.replace([' ', '`'], "").replace(|c: char| c.is_ascii_digit(), "");
    let input = witness.input(grammar, &analysis.useful);
    assert!(
        input.ends_with("...") || plain(&input).contains(&plain(&tree.text(spec))),
        "{input}\n{source}"
    );
}

/// Adds a node of a witness to `tree`, and gives its nodes there: several, if it is a list.
fn convert(grammar: &Grammar, witness: &Witness, node: usize, tree: &mut Tree) -> Vec<usize> {
    let node = &witness.nodes[node];
    let children: Vec<Vec<usize>> = node
        .children
        .iter()
        .flatten()
        .map(|&child| convert(grammar, witness, child, tree))
        .collect();
    if grammar.group_of(node.production).is_some() {
        return children.concat();
    }
    let production = grammar
        .productions
        .ids()
        .filter(|&id| id < node.production && grammar.productions[id].written == id)
        .count();
    tree.0.push(Node { production, number: 0, children });
    vec![tree.0.len() - 1]
}

/// Follows each plan, and sees that nothing is read before it is known, and all is known in the end.
fn check_schedule(grammar: &Grammar, analysis: &Analysis, source: &str) {
    assert!(analysis.class > Class::Ordered || !analysis.demand.any(), "{source}");
    let schedule = &analysis.schedule;
    for (id, production) in grammar.productions.iter_enumerated() {
        if analysis.demand.any() || !analysis.useful.productions[id] {
            continue;
        }
        let slots = |at, attributes: &[AttributeId]| {
            attributes.iter().map(|&attribute| Slot { at, attribute }).collect::<Vec<_>>()
        };
        let (mut known, mut visits_made) = (HashSet::new(), vec![0; production.occurrences.len()]);
        for (visit, plan) in schedule.visits[production.lhs()].iter().zip(&schedule.plans[id]) {
            known.extend(slots(0, &visit.inherited));
            for &step in plan {
                let (reads, defines) = match step {
                    Step::Rule(index) => (
                        production.rules[index].slots().collect(),
                        vec![production.rules[index].target],
                    ),
                    Step::Visit { at, number } => {
                        assert_eq!(std::mem::replace(&mut visits_made[at], number + 1), number);
                        let visit = &schedule.visits[production.occurrences[at].symbol][number];
                        (slots(at, &visit.inherited), slots(at, &visit.synthesized))
                    }
                };
                assert!(reads.iter().all(|slot| known.contains(slot)), "{source}");
                assert!(defines.into_iter().all(|slot| known.insert(slot)), "{source}");
            }
            assert!(
                slots(0, &visit.synthesized).iter().all(|slot| known.contains(slot)),
                "{source}"
            );
        }
        assert!(production.rules.iter().all(|rule| known.contains(&rule.target)), "{source}");
        assert!(
            production
                .children()
                .all(|(at, child)| visits_made[at] == schedule.visits[child.symbol].len())
        );
    }
}
