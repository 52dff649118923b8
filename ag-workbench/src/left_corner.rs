//! Left recursion: which nonterminals can begin with which.

use std::collections::VecDeque;

use attrgram_syntax::lr::{Cfg, Sets, Sym};

/// For each nonterminal, those that can come first in one of its rules, each with that rule.
pub struct LeftCorners(Vec<Vec<(usize, usize)>>);

impl LeftCorners {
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

    /// For each nonterminal that `from` can begin with: the one before it on a shortest way, and the rule.
    pub fn reach(&self, from: usize) -> Vec<Option<(usize, usize)>> {
        let mut ways = vec![None; self.0.len()];
        let mut pending = VecDeque::from([from]);
        while let Some(above) = pending.pop_front() {
            for &(corner, rule) in &self.0[above] {
                if ways[corner].is_none() {
                    ways[corner] = Some((above, rule));
                    pending.push_back(corner);
                }
            }
        }
        ways
    }

    /// The rules by which one of these nonterminals begins with itself, if any does.
    pub fn cycle(&self, mut among: impl Iterator<Item = usize>) -> Option<Vec<usize>> {
        among.find_map(|nonterminal| {
            let ways = self.reach(nonterminal);
            let mut rules = vec![];
            let mut current = nonterminal;
            while rules.is_empty() || current != nonterminal {
                let (above, rule) = ways[current]?;
                rules.push(rule);
                current = above;
            }
            rules.reverse();
            Some(rules)
        })
    }
}
