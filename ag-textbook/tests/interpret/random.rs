//! Random definitions on random trees, against a recursive evaluator that knows no order.

use std::collections::HashMap;
use std::fmt::Write;

use attrgram_textbook::interpret::Options;
use attrgram_textbook::{Child, Derivation, NodeId};
use fastrand::Rng;

use crate::harness::{attribute, definition, run_with};

/// The attributes of `A`. The first two are inherited.
const NAMES: [&str; 4] = ["i", "j", "s", "t"];
const MODULUS: u32 = 1009;
/// How many `A`s each production has on its right side. The first is the start production.
const CHILDREN: [usize; 5] = [1, 0, 0, 1, 2];

/// An occurrence, and an index into [`NAMES`].
type Slot = (usize, usize);

/// Each read in turn is added to three times the sum so far.
struct Equation {
    constant: u32,
    reads: Vec<Slot>,
}

type Equations = Vec<HashMap<Slot, Equation>>;

fn random_definition(rng: &mut Rng) -> (String, Equations) {
    let mut source = String::new();
    let mut all = Equations::new();
    for (production, children) in CHILDREN.into_iter().enumerate() {
        let first = usize::from(production == 0);
        let slots = (first..=children).flat_map(|at| (0..NAMES.len()).map(move |name| (at, name)));
        let (mut targets, given): (Vec<Slot>, Vec<Slot>) =
            slots.partition(|&(at, name)| (at == 0) == (name >= 2));
        rng.shuffle(&mut targets);

        let mut equations = HashMap::new();
        let mut rules = Vec::new();
        for (index, &target) in targets.iter().enumerate() {
            let readable = [&given, &targets[index + 1..]].concat();
            let reads =
                Vec::from_iter((0..rng.usize(..3)).flat_map(|_| rng.choice(&readable).copied()));
            let equation = Equation { constant: rng.u32(..MODULUS), reads };
            rules.push(spell(target, &equation, rng));
            equations.insert(target, equation);
        }
        let left = if production == 0 { "S" } else { "A" };
        let right = ["", "A1", "A1 A2"][children];
        let terminal = ["go", "one", "two", "three", "four"][production];
        writeln!(source, "{left} -> {terminal} {right} {{ {} }}", rules.join("; ")).unwrap();
        all.push(equations);
    }
    (source, all)
}

/// As one rule, or as several that all use the same local variable.
fn spell(target: Slot, equation: &Equation, rng: &mut Rng) -> String {
    let name = |(at, name): Slot| format!("{}.{}", ["A", "A1", "A2"][at], NAMES[name]);
    let mut rules = String::new();
    let mut sum = equation.constant.to_string();
    for &read in &equation.reads {
        sum = format!("(3 * {sum} + {}) mod {MODULUS}", name(read));
        if rng.bool() {
            write!(rules, "sum = {sum}; ").unwrap();
            sum = "sum".to_owned();
        } else {
            sum = format!("({sum})");
        }
    }
    format!("{rules}{} = {sum}", name(target))
}

fn random_left_parse(rng: &mut Rng) -> Vec<usize> {
    let mut left_parse = vec![0];
    let mut unexpanded = 1;
    while unexpanded > 0 {
        let production = if left_parse.len() < 12 { rng.usize(2..5) } else { rng.usize(1..3) };
        left_parse.push(production);
        unexpanded = unexpanded - 1 + CHILDREN[production];
    }
    left_parse
}

struct Naive<'a> {
    equations: &'a Equations,
    tree: &'a Derivation,
    /// `None` while it is being computed, and for ever if it depends on a cycle.
    known: HashMap<(NodeId, usize), Option<u32>>,
}

impl Naive<'_> {
    fn value(&mut self, node: NodeId, name: usize) -> Option<u32> {
        if let Some(known) = self.known.get(&(node, name)) {
            return *known;
        }
        self.known.insert((node, name), None);
        let (home, at) = if name < 2 { self.parent(node) } else { (node, 0) };
        let equation = &self.equations[self.tree.production(home).0][&(at, name)];
        let mut sum = equation.constant;
        for &(at, name) in &equation.reads {
            // Child 0 is the terminal, so child `at` is the `A` with that subscript.
            let owner = match self.tree.children(home)[at] {
                Child::Node(child) => child,
                Child::Token(_) | Child::Missing(_) => home,
            };
            sum = (3 * sum + self.value(owner, name)?) % MODULUS;
        }
        self.known.insert((node, name), Some(sum));
        Some(sum)
    }

    fn parent(&self, node: NodeId) -> (NodeId, usize) {
        let place =
            |parent| self.tree.children(parent).iter().position(|it| *it == Child::Node(node));
        self.tree.nodes().find_map(|parent| Some((parent, place(parent)?))).unwrap()
    }
}

#[test]
fn values_and_cycles_are_those_of_a_naive_evaluator() {
    let (mut circular, mut evaluated) = (0, 0);
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let (source, equations) = random_definition(&mut rng);
        let definition = definition(&source);
        for _ in 0..5 {
            let run = run_with(definition.clone(), random_left_parse(&mut rng), Options::default());
            let mut naive = Naive { equations: &equations, tree: &run.tree, known: HashMap::new() };
            let mut expected = Vec::new();
            let mut found = Vec::new();
            for node in run.tree.nodes().filter(|node| *node != run.tree.root()) {
                for (index, name) in NAMES.into_iter().enumerate() {
                    expected.push(naive.value(node, index).map(|value| value.to_string()));
                    let value = run.evaluation.attribute(node, attribute(&definition, "A", name));
                    found.push(value.map(ToString::to_string));
                }
            }
            if expected.contains(&None) {
                let message = run.evaluation.errors.first().map_or("", |error| &error.message);
                assert!(message.contains("is circular"), "seed {seed}: {message}\n{source}");
                circular += 1;
            } else {
                assert_eq!(run.evaluation.errors, [], "seed {seed}\n{source}");
                assert_eq!(found, expected, "seed {seed}\n{source}");
                evaluated += 1;
            }
        }
    }
    assert!(circular > 100 && evaluated > 100, "{circular} circular, {evaluated} evaluated");
}
