//! Turns two runs of a parser over one input into the derivations that show where they part.

use std::ops::Range;

use super::ambiguity::Run;
use super::{Cfg, Derivation, Sym};

struct Node {
    symbol: Sym,
    /// `None` for a terminal, or a symbol of the first stack.
    rule: Option<usize>,
    children: Vec<usize>,
    parent: Option<usize>,
    /// The leaves that it covers.
    extent: Range<usize>,
}

/// The tree of one run. Children come before their parents.
struct Tree {
    nodes: Vec<Node>,
    /// The leaf of the conflict's lookahead.
    lookahead: usize,
    /// What the run's first action made: a node, or that leaf.
    chosen: usize,
}

/// For each run over `ending`, which starts with `stack`: the rule that has the dot, and the
/// smallest phrase around the conflict that both runs have.
pub(super) fn derivations(
    cfg: &Cfg,
    stack: &[Sym],
    ending: &[usize],
    runs: &[Run; 2],
) -> Option<[(usize, Derivation); 2]> {
    let [ours, theirs] = runs.each_ref().map(|run| Tree::new(cfg, stack, ending, run));
    let their_phrases = theirs.phrases();
    let (our_top, their_top) = ours.phrases().into_iter().find_map(|top| {
        let Node { symbol, extent, .. } = &ours.nodes[top];
        let is_same = |&&other: &&usize| {
            theirs.nodes[other].symbol == *symbol && theirs.nodes[other].extent == *extent
        };
        Some((top, *their_phrases.iter().find(is_same)?))
    })?;
    Some([ours.derivation(our_top)?, theirs.derivation(their_top)?])
}

impl Tree {
    fn new(cfg: &Cfg, first_stack: &[Sym], ending: &[usize], run: &Run) -> Tree {
        let leaf = |symbol, at: usize| Node {
            symbol,
            rule: None,
            children: Vec::new(),
            parent: None,
            extent: at..at + 1,
        };
        let chosen = first_stack.len();
        let mut nodes = Vec::from_iter((0..chosen).map(|at| leaf(first_stack[at], at)));
        let mut stack = Vec::from_iter(0..chosen);
        for (read, reduced) in run.iter().enumerate() {
            let at = chosen + read;
            for &rule in reduced {
                let children = stack.split_off(stack.len() - cfg.rules[rule].rhs.len());
                let start = children.first().map_or(at, |&first| nodes[first].extent.start);
                let id = nodes.len();
                children.iter().for_each(|&child| nodes[child].parent = Some(id));
                let symbol = Sym::Nonterminal(cfg.rules[rule].lhs);
                nodes.push(Node {
                    symbol,
                    rule: Some(rule),
                    children,
                    parent: None,
                    extent: start..at,
                });
                stack.push(id);
            }
            if let Some(&terminal) = ending.get(read) {
                stack.push(nodes.len());
                nodes.push(leaf(Sym::Terminal(terminal), at));
            }
        }
        Tree { nodes, lookahead: chosen + run[0].len(), chosen }
    }

    /// A node and those above it.
    fn path(&self, node: usize) -> Vec<usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent).collect()
    }

    /// The nodes that have both the choice and the lookahead below them, smallest first.
    fn phrases(&self) -> Vec<usize> {
        let above_choice = self.path(self.chosen);
        let above_lookahead = self.path(self.lookahead).into_iter().skip(1);
        above_lookahead.filter(|node| above_choice.contains(node)).collect()
    }

    /// The rule with the dot, and the tree of `top`, expanded down to the choice and the lookahead.
    fn derivation(&self, top: usize) -> Option<(usize, Derivation)> {
        let shifts = self.chosen == self.lookahead;
        let dotted = if shifts { self.nodes[self.chosen].parent? } else { self.chosen };
        let mut expanded = [self.path(self.chosen), self.path(self.lookahead)].concat();
        expanded.retain(|&node| node <= top);
        expanded.sort_unstable();
        expanded.dedup();
        let mut trees = Vec::from_iter(self.nodes.iter().map(|node| Derivation::Leaf(node.symbol)));
        for id in expanded {
            let Node { rule: Some(rule), children: below, .. } = &self.nodes[id] else { continue };
            let take = |&child: &usize| std::mem::replace(&mut trees[child], Derivation::Dot);
            let mut children: Vec<Derivation> = below.iter().map(take).collect();
            if id == dotted {
                let dot = below.iter().position(|&child| child == self.lookahead);
                children.insert(dot.unwrap_or(below.len()), Derivation::Dot);
            }
            trees[id] = Derivation::Node { rule: *rule, children };
        }
        Some((self.nodes[dotted].rule?, trees.swap_remove(top)))
    }
}
