//! Left recursion: which nonterminals can begin with which.
//!
//! In `A -> B C d`, `B` is a left corner of `A`, and so is `C` if `B` is nullable. A nonterminal is
//! left-recursive if a path of left corners leads back to it.

use std::collections::VecDeque;

use crate::lr::{Cfg, Sets, Sym};

/// For each nonterminal, those that can come first in one of its rules, each with that rule.
pub struct LeftCorners(Vec<Vec<(usize, usize)>>);

impl LeftCorners {
    /// Finds the left corners in the productive rules.
    pub fn new(cfg: &Cfg) -> Self {
        let sets = Sets::new(cfg);
        let mut corners = vec![vec![]; cfg.nonterminals.len()];
        for id in sets.productive_rules.iter() {
            for &symbol in &cfg.rules[id].rhs {
                let Sym::Nonterminal(corner) = symbol else { break };
                corners[cfg.rules[id].lhs].push((corner, id));
                if !sets.nullable.contains(corner) {
                    break;
                }
            }
        }
        LeftCorners(corners)
    }

    /// For each nonterminal that `from` can begin with: the one before it on a shortest path, and the rule.
    pub fn reach(&self, from: usize) -> Vec<Option<(usize, usize)>> {
        let mut parents = vec![None; self.0.len()];
        let mut pending = VecDeque::from([from]);
        while let Some(above) = pending.pop_front() {
            for &(corner, rule) in &self.0[above] {
                if parents[corner].is_none() {
                    parents[corner] = Some((above, rule));
                    pending.push_back(corner);
                }
            }
        }
        parents
    }

    /// The rules by which one of these nonterminals begins with itself, if any does.
    pub fn cycle(&self, mut among: impl Iterator<Item = usize>) -> Option<Vec<usize>> {
        among.find_map(|nonterminal| {
            let parents = self.reach(nonterminal);
            let mut rules = vec![];
            let mut current = nonterminal;
            while rules.is_empty() || current != nonterminal {
                let (above, rule) = parents[current]?;
                rules.push(rule);
                current = above;
            }
            rules.reverse();
            Some(rules)
        })
    }
}
