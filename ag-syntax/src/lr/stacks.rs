//! Many stacks of one LR parser at once, with their lower parts shared.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Cfg, Sentences, Tables};

/// A stack. Two stacks with the same states have the same number.
pub(super) type Stack = usize;

pub(super) struct Stacks<'a> {
    cfg: &'a Cfg,
    tables: &'a Tables,
    sentences: &'a Sentences,
    /// For each stack, what is below its top, and the state on top.
    entries: Vec<(Option<Stack>, usize)>,
    numbers: HashMap<(Option<Stack>, usize), Stack>,
    distances: HashMap<Stack, usize>,
}

impl<'a> Stacks<'a> {
    pub fn new(cfg: &'a Cfg, tables: &'a Tables, sentences: &'a Sentences) -> Self {
        let numbers = HashMap::new();
        Stacks { cfg, tables, sentences, entries: Vec::new(), numbers, distances: HashMap::new() }
    }

    pub fn push(&mut self, below: Option<Stack>, state: usize) -> Stack {
        *self.numbers.entry((below, state)).or_insert_with(|| {
            self.entries.push((below, state));
            self.entries.len() - 1
        })
    }

    pub fn top(&self, stack: Stack) -> usize {
        self.entries[stack].1
    }

    /// Puts the left side of a rule in the place of the top `count` states.
    pub fn reduce(&mut self, mut stack: Stack, rule: usize, count: usize) -> Option<Stack> {
        for _ in 0..count {
            stack = self.entries[stack].0?;
        }
        let target = self.tables.goto(self.top(stack), self.cfg.rules[rule].lhs)?;
        Some(self.push(Some(stack), target))
    }

    /// The fewest terminals that make a sentence of what is on the stack, precedence aside.
    ///
    /// Each kernel item on top can be finished by the shortest phrase of its remaining symbols. That
    /// leaves a stack that is no higher, and Dijkstra's algorithm finds the best such steps.
    pub fn distance(&mut self, start: Stack) -> usize {
        if let Some(&known) = self.distances.get(&start) {
            return known;
        }
        let automaton = &self.tables.automaton;
        let mut best = usize::MAX;
        let mut seen = HashSet::new();
        let mut pending = BTreeSet::from([(0, start)]);
        while let Some((length, stack)) = pending.pop_first().filter(|next| next.0 < best) {
            if let Some(&known) = self.distances.get(&stack) {
                best = best.min(length.saturating_add(known));
            } else if seen.insert(stack) {
                let state = self.top(stack);
                for (item, _) in automaton.items(state).take(automaton.kernel_len(state)) {
                    if item.rule == self.cfg.accept_rule() {
                        best = best.min(length);
                    } else if let Some(rest) = self.sentences.length(item.rest(self.cfg))
                        && let Some(next) = self.reduce(stack, item.rule, item.dot)
                    {
                        pending.insert((length.saturating_add(rest), next));
                    }
                }
            }
        }
        self.distances.insert(start, best);
        best
    }

    /// How many stacks have been made.
    pub fn count(&self) -> usize {
        self.entries.len()
    }
}
