//! Evaluation alone, in two visits: the least leaf of a random tree goes up, then down again.

use std::cell::OnceCell;

use attrgram::grammar;
use fastrand::Rng;

use crate::harness;

const LEAVES: [usize; 2] = [100_000, 1_000_000];
const SEED: u64 = 1984;

macro_rules! spec {
    ($name:ident $(, $($option:tt)*)?) => {
        #[grammar($($($option)*)?)]
        mod $name {
            rules! {
                token num = r"[0-9]+" { lexval: i64 = text.parse()? }

                syn min: i64 on T;
                inh least: i64 on T;
                inh depth: i64 on T;
                syn sum: i64 on S, T;

                S -> T              { T.least = T.min; T.depth = 0; S.sum = T.sum; }
                T -> "(" T1 T2 ")"  { T.min = i64::min(T1.min, T2.min);
                                      T1.least = T.least; T1.depth = T.depth + 1;
                                      T2.least = T.least; T2.depth = T.depth + 1;
                                      T.sum = T1.sum + T2.sum; }
                   | num            { T.min = num.lexval; T.sum = (num.lexval - T.least) * T.depth; }
            }
        }
    };
}

spec!(spec);
spec!(on_demand, evaluator = on_demand);

pub fn run() {
    for leaves in LEAVES {
        let mut generator = Generator::default();
        let root = generator.tree(&mut Rng::with_seed(SEED), leaves, 0);
        let Generator { text, arena, leaves } = generator;
        let least = leaves.iter().map(|&(value, _)| value).min().unwrap();
        let sum: i64 = leaves.iter().map(|(value, depth)| (value - least) * depth).sum();
        let tree = spec::parse(&text).unwrap();
        harness::compare_jobs(
            &text,
            &sum,
            &[
                ("hand-written recursion", &|| arena.sum(root, arena.min(root), 0)),
                ("attrgram, `evaluate`", &|| spec::evaluate(&tree).unwrap().sum),
                ("attrgram, `annotate`", &|| spec::annotate(&tree).unwrap().output().sum),
            ],
        );
        let (tree, parents) = (on_demand::parse(&text).unwrap(), arena.parents());
        harness::compare_jobs(
            &text,
            &sum,
            &[
                ("hand-written, `OnceCell`", &|| Memoised::new(&arena, &parents).sum(root as u32)),
                ("on demand, `evaluate`", &|| on_demand::evaluate(&tree).unwrap().sum),
            ],
        );
    }
}

#[derive(Default)]
struct Generator {
    text: String,
    arena: Arena,
    /// The value and depth of each, from which the answer follows without a tree.
    leaves: Vec<(i64, i64)>,
}

impl Generator {
    fn tree(&mut self, rng: &mut Rng, leaves: usize, depth: i64) -> usize {
        let node = if leaves == 1 {
            let value = rng.i64(7..10_000);
            self.text += &format!("{value} ");
            self.leaves.push((value, depth));
            Node::Leaf(value)
        } else {
            let share = rng.usize(1..leaves);
            self.text.push('(');
            let left = self.tree(rng, share, depth + 1);
            let right = self.tree(rng, leaves - share, depth + 1);
            self.text.push(')');
            Node::Pair(left as u32, right as u32)
        };
        self.arena.0.push(node);
        self.arena.0.len() - 1
    }
}

enum Node {
    Leaf(i64),
    Pair(u32, u32),
}

/// The baseline. Its numbers are converted already, and it stores nothing.
#[derive(Default)]
struct Arena(Vec<Node>);

impl Arena {
    fn parents(&self) -> Vec<Option<u32>> {
        let mut parents = vec![None; self.0.len()];
        for (parent, node) in (0..).zip(&self.0) {
            if let Node::Pair(left, right) = *node {
                parents[left as usize] = Some(parent);
                parents[right as usize] = Some(parent);
            }
        }
        parents
    }

    fn min(&self, node: usize) -> i64 {
        match self.0[node] {
            Node::Leaf(value) => value,
            Node::Pair(left, right) => self.min(left as usize).min(self.min(right as usize)),
        }
    }

    fn sum(&self, node: usize, least: i64, depth: i64) -> i64 {
        match self.0[node] {
            Node::Leaf(value) => (value - least) * depth,
            Node::Pair(left, right) => {
                self.sum(left as usize, least, depth + 1)
                    + self.sum(right as usize, least, depth + 1)
            }
        }
    }
}

/// The baseline for evaluation on demand. It remembers every attribute, and guards against neither
/// cycles nor deep trees.
struct Memoised<'a> {
    nodes: &'a [Node],
    parents: &'a [Option<u32>],
    cells: Vec<Cells>,
}

#[derive(Clone, Default)]
struct Cells {
    min: OnceCell<i64>,
    least: OnceCell<i64>,
    depth: OnceCell<i64>,
    sum: OnceCell<i64>,
}

impl<'a> Memoised<'a> {
    fn new(Arena(nodes): &'a Arena, parents: &'a [Option<u32>]) -> Self {
        Memoised { nodes, parents, cells: vec![Cells::default(); nodes.len()] }
    }

    fn min(&self, node: u32) -> i64 {
        *self.cells[node as usize].min.get_or_init(|| match self.nodes[node as usize] {
            Node::Leaf(value) => value,
            Node::Pair(left, right) => self.min(left).min(self.min(right)),
        })
    }

    fn least(&self, node: u32) -> i64 {
        *self.cells[node as usize].least.get_or_init(|| match self.parents[node as usize] {
            Some(parent) => self.least(parent),
            None => self.min(node),
        })
    }

    fn depth(&self, node: u32) -> i64 {
        *self.cells[node as usize].depth.get_or_init(|| match self.parents[node as usize] {
            Some(parent) => self.depth(parent) + 1,
            None => 0,
        })
    }

    fn sum(&self, node: u32) -> i64 {
        *self.cells[node as usize].sum.get_or_init(|| match self.nodes[node as usize] {
            Node::Leaf(value) => (value - self.least(node)) * self.depth(node),
            Node::Pair(left, right) => self.sum(left) + self.sum(right),
        })
    }
}
