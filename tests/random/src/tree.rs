//! Trees of a random spec.

use fastrand::Rng;

use crate::spec::{Repeat, Spec};

/// Nodes, with children before their parents. The last one is the top.
#[derive(Default)]
pub struct Tree(pub Vec<Node>);

/// A nonterminal.
pub struct Node {
    /// An index into the spec's productions.
    pub production: usize,
    /// The value of its number token, if it has one.
    pub number: u64,
    /// For each child of the production, the nodes that stand there.
    pub children: Vec<Vec<usize>>,
}

impl Tree {
    /// A tree of the start symbol, which takes the quickest way down after `depth` levels.
    pub fn random(spec: &Spec, depth: usize, rng: &mut Rng) -> Tree {
        let mut tree = Tree::default();
        tree.grow(spec, 0, depth, rng);
        tree
    }

    fn grow(&mut self, spec: &Spec, symbol: usize, depth: usize, rng: &mut Rng) -> usize {
        let choices: Vec<_> = (0..spec.productions.len())
            .filter(|&id| spec.productions[id].occurrences[0].0 == symbol)
            .collect();
        let production = choices[if depth == 0 { 0 } else { rng.usize(..choices.len()) }];
        let mut child = |&(symbol, repeat): &(usize, Repeat)| {
            let count = match repeat {
                Repeat::Plain => 1,
                Repeat::Optional => rng.usize(0..=1),
                Repeat::List => rng.usize(0..=3),
            };
            (0..count).map(|_| self.grow(spec, symbol, depth.saturating_sub(1), rng)).collect()
        };
        let children =
            spec.productions[production].occurrences[1..].iter().map(&mut child).collect();
        self.0.push(Node { production, number: rng.u64(..100), children });
        self.0.len() - 1
    }

    /// Its sentence.
    pub fn text(&self, spec: &Spec) -> String {
        let mut texts: Vec<String> = vec![];
        for node in &self.0 {
            let child = |nodes: &Vec<usize>| {
                nodes.iter().map(|&id| &*texts[id]).collect::<Vec<_>>().join(" ; ")
            };
            let children = node.children.iter().map(child).collect();
            texts.push(spec.productions[node.production].arrange(
                node.production,
                &node.number.to_string(),
                children,
                str::to_string,
            ));
        }
        texts.pop().unwrap_or_default()
    }
}
