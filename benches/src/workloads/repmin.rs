//! Evaluation alone, in two visits: the least leaf of a random tree goes up, then down again.

use attrgram::grammar;
use fastrand::Rng;

use crate::harness;

const LEAVES: [usize; 2] = [100_000, 1_000_000];
const SEED: u64 = 1984;

#[grammar]
mod spec {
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
