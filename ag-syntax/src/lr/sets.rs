//! Nullable nonterminals, FIRST and FOLLOW.
//!
//! Each rule puts terminals into sets, and says which sets contain which. `A -> B c`, with a nullable
//! `B`, puts `c` into FIRST(A) and FOLLOW(B), and makes FIRST(B) propagate to FIRST(A). A worklist
//! then grows the sets to their least fixed point.

use super::{Cfg, Sentences, Sym};
use crate::bits::Bits;
use std::collections::VecDeque;

/// The textbook sets of a grammar. Rules that take part in no sentence do not count.
///
/// Sets of terminals have room for [`Cfg::end`].
#[derive(Clone, Debug)]
pub struct Sets {
    /// The rules that derive some sentence.
    pub productive_rules: Bits,
    /// The nonterminals that the start symbol reaches through productive rules.
    pub reachable: Bits,
    /// The nonterminals that derive the empty sentence.
    pub nullable: Bits,
    /// For each nonterminal, the terminals that it can begin with.
    pub first: Vec<Bits>,
    /// For each nonterminal, the terminals that can come after it.
    pub follow: Vec<Bits>,
}

impl Sets {
    /// Computes the sets.
    pub fn new(cfg: &Cfg) -> Self {
        let count = cfg.nonterminals.len();
        let sentences = Sentences::new(cfg);
        let mut sets = Sets {
            productive_rules: Bits::new(cfg.rules.len()),
            reachable: Bits::new(count),
            nullable: Bits::new(count),
            first: vec![Bits::new(cfg.end() + 1); count],
            follow: vec![Bits::new(cfg.end() + 1); count],
        };
        for (index, rule) in cfg.rules.iter().enumerate() {
            if let Some(length) = sentences.length(&rule.rhs) {
                sets.productive_rules.insert(index);
                if length == 0 {
                    sets.nullable.insert(rule.lhs);
                }
            }
        }
        sets.find_first(cfg);
        sets.find_follow(cfg);
        sets
    }

    /// Adds the terminals that `symbols` can begin with, and tells whether they are all nullable.
    pub fn add_first(&self, symbols: &[Sym], terminals: &mut Bits) -> bool {
        symbols.iter().all(|&symbol| match symbol {
            Sym::Terminal(t) => {
                terminals.insert(t);
                false
            }
            Sym::Nonterminal(n) => {
                terminals.union(&self.first[n]);
                self.nullable.contains(n)
            }
        })
    }

    /// Whether `symbols` derive the empty sentence.
    pub fn all_nullable(&self, symbols: &[Sym]) -> bool {
        symbols.iter().all(|&s| matches!(s, Sym::Nonterminal(n) if self.nullable.contains(n)))
    }

    /// The productive rules of each nonterminal.
    pub fn rules_by_lhs(&self, cfg: &Cfg) -> Vec<Vec<usize>> {
        let mut rules = vec![Vec::new(); cfg.nonterminals.len()];
        for rule in self.productive_rules.iter() {
            rules[cfg.rules[rule].lhs].push(rule);
        }
        rules
    }

    fn find_first(&mut self, cfg: &Cfg) {
        let mut propagates_to = vec![Vec::new(); cfg.nonterminals.len()];
        for rule in self.productive_rules.iter().map(|rule| &cfg.rules[rule]) {
            for &symbol in &rule.rhs {
                match symbol {
                    Sym::Terminal(t) => _ = self.first[rule.lhs].insert(t),
                    Sym::Nonterminal(n) => propagates_to[n].push(rule.lhs),
                }
                if !self.all_nullable(&[symbol]) {
                    break;
                }
            }
        }
        propagate(&mut self.first, &propagates_to);
    }

    fn find_follow(&mut self, cfg: &Cfg) {
        let rules_of = self.rules_by_lhs(cfg);
        let mut follow = std::mem::take(&mut self.follow);
        let mut propagates_to = vec![Vec::new(); cfg.nonterminals.len()];
        follow[cfg.start].insert(cfg.end());
        self.reachable.insert(cfg.start);
        let mut pending = vec![cfg.start];
        while let Some(lhs) = pending.pop() {
            for rhs in rules_of[lhs].iter().map(|&rule| &cfg.rules[rule].rhs) {
                for (position, &symbol) in rhs.iter().enumerate() {
                    let Sym::Nonterminal(n) = symbol else { continue };
                    if self.add_first(&rhs[position + 1..], &mut follow[n]) {
                        propagates_to[lhs].push(n);
                    }
                    if self.reachable.insert(n) {
                        pending.push(n);
                    }
                }
            }
        }
        propagate(&mut follow, &propagates_to);
        self.follow = follow;
    }
}

/// Grows the sets until each is contained in those that it propagates to.
pub(super) fn propagate(sets: &mut [Bits], propagates_to: &[Vec<usize>]) {
    let mut pending = Worklist::full(sets.len());
    while let Some(from) = pending.pop() {
        let set = std::mem::take(&mut sets[from]);
        for &to in &propagates_to[from] {
            if to != from && sets[to].union(&set) {
                pending.push(to);
            }
        }
        sets[from] = set;
    }
}

/// A queue of numbers that holds each at most once.
struct Worklist {
    queue: VecDeque<usize>,
    queued: Vec<bool>,
}

impl Worklist {
    fn full(size: usize) -> Self {
        Worklist { queue: (0..size).collect(), queued: vec![true; size] }
    }

    fn push(&mut self, n: usize) {
        if !std::mem::replace(&mut self.queued[n], true) {
            self.queue.push_back(n);
        }
    }

    fn pop(&mut self) -> Option<usize> {
        let n = self.queue.pop_front()?;
        self.queued[n] = false;
        Some(n)
    }
}
