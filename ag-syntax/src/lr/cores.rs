//! The LR(0) automaton, with a record of how lookaheads move through it.
//!
//! Lookaheads are kept in *slots*. Each kernel item has its own; the other items of a state share
//! one for each left side, since their lookaheads cannot differ.
//!
//! For `S -> L = R | R`, `L -> * R | id` and `R -> L`, core 0 is the closure of its one kernel item:
//!
//! ```text
//! slot  items                       spontaneous  propagates to
//! 0     S' -> • S                                1
//! 1     S -> • L = R,  S -> • R                  3
//! 2     L -> • * R,  L -> • id      =
//! 3     R -> • L                                 2
//! ```
//!
//! In `S -> • L = R` an `=` follows the `L`, so slot 2 has that lookahead in every context. In
//! `S -> • R` nothing follows the `R`, so slot 3 gets whatever slot 1 has. The transition on `L` leads
//! to the core whose kernel is `S -> L • = R` and `R -> L •`, with slots 1 and 3 as their sources.

use super::budget::Budget;
use super::sets::propagate;
use super::{Cfg, Item, Sets, Sym, TooLarge};
use crate::bits::Bits;
use std::collections::HashMap;

/// A state of the LR(0) automaton.
#[derive(Clone, Debug)]
pub(super) struct Core {
    /// The items with their slots, the kernel first. Kernel item `k` has slot `k`.
    pub items: Vec<(Item, usize)>,
    pub kernel_len: usize,
    /// The left side for each slot after the kernel's.
    pub predicted: Vec<usize>,
    /// For each slot, the lookaheads that it has whatever the kernel's are.
    pub spontaneous: Vec<Bits>,
    /// For each slot, the slots of this core that get its lookaheads too.
    pub propagates_to: Vec<Vec<usize>>,
    /// Sorted by symbol.
    pub transitions: Vec<Transition>,
    /// The rule and slot of each finished item, sorted. `S' -> S` counts as a rule.
    pub reductions: Vec<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub(super) struct Transition {
    pub symbol: Sym,
    pub target: usize,
    /// For each kernel item of the target, the slot that its lookaheads come from.
    pub sources: Vec<usize>,
}

impl Core {
    pub fn slot_count(&self) -> usize {
        self.propagates_to.len()
    }

    /// The index of the transition on `symbol`.
    pub fn transition_on(&self, symbol: Sym) -> Option<usize> {
        self.transitions.binary_search_by_key(&symbol, |transition| transition.symbol).ok()
    }

    /// The lookaheads of all slots, given those of the kernel.
    pub fn close(&self, mut lookaheads: Vec<Bits>) -> Vec<Bits> {
        lookaheads.extend_from_slice(&self.spontaneous[self.kernel_len..]);
        propagate(&mut lookaheads, &self.propagates_to);
        lookaheads
    }
}

/// Builds the cores in breadth-first order, leaving out unproductive rules.
pub(super) fn build(cfg: &Cfg, sets: &Sets) -> Result<Vec<Core>, TooLarge> {
    let mut builder = Builder {
        cfg,
        sets,
        rules_of: sets.rules_by_lhs(cfg),
        slot_of: vec![None; cfg.nonterminals.len()],
        moved: vec![Vec::new(); cfg.end() + cfg.nonterminals.len()],
        kernels: vec![vec![Item { rule: cfg.accept_rule(), dot: 0 }]],
        by_kernel: HashMap::new(),
        last_target: vec![0; cfg.end() + cfg.nonterminals.len()],
    };
    let mut cores = Vec::new();
    let mut budget = Budget::new(cfg);
    while cores.len() < builder.kernels.len() {
        let mut core = builder.closure(cores.len());
        builder.connect(&mut core);
        budget.spend(core.slot_count(), core.items.len(), builder.kernels.len())?;
        cores.push(core);
    }
    Ok(cores)
}

struct Builder<'a> {
    cfg: &'a Cfg,
    sets: &'a Sets,
    rules_of: Vec<Vec<usize>>,
    /// Scratch space: the slot of each nonterminal in the core being built.
    slot_of: Vec<Option<usize>>,
    /// Scratch space: for each symbol, terminals first, the items that move over it.
    moved: Vec<Vec<(Item, usize)>>,
    kernels: Vec<Vec<Item>>,
    by_kernel: HashMap<Vec<Item>, usize>,
    /// For each symbol, where it led last. It mostly leads there again, which saves hashing.
    last_target: Vec<usize>,
}

impl Builder<'_> {
    fn closure(&mut self, index: usize) -> Core {
        let kernel = &self.kernels[index];
        let nothing = Bits::new(self.cfg.end() + 1);
        let mut core = Core {
            items: kernel.iter().copied().zip(0..).collect(),
            kernel_len: kernel.len(),
            predicted: Vec::new(),
            spontaneous: vec![nothing.clone(); kernel.len()],
            propagates_to: vec![Vec::new(); kernel.len()],
            transitions: Vec::new(),
            reductions: Vec::new(),
        };
        let mut done = 0;
        while let Some(&(item, slot)) = core.items.get(done) {
            done += 1;
            let Some(Sym::Nonterminal(n)) = item.next(self.cfg) else { continue };
            let predicted_slot = *self.slot_of[n].get_or_insert(core.slot_count());
            let is_new = predicted_slot == core.slot_count();
            if is_new {
                core.predicted.push(n);
                core.spontaneous.push(nothing.clone());
                core.propagates_to.push(Vec::new());
                for &rule in &self.rules_of[n] {
                    core.items.push((Item { rule, dot: 0 }, predicted_slot));
                }
            }
            let rest = item.advanced().rest(self.cfg);
            let rest_is_nullable = self.sets.add_first(rest, &mut core.spontaneous[predicted_slot]);
            if rest_is_nullable {
                core.propagates_to[slot].push(predicted_slot);
            }
        }
        for &n in &core.predicted {
            self.slot_of[n] = None;
        }
        propagate(&mut core.spontaneous, &core.propagates_to);
        core
    }

    /// Fills in the transitions and reductions.
    fn connect(&mut self, core: &mut Core) {
        let terminals = self.cfg.end();
        let mut columns = Vec::new();
        for &(item, slot) in &core.items {
            let column = match item.next(self.cfg) {
                Some(Sym::Terminal(t)) => t,
                Some(Sym::Nonterminal(n)) => terminals + n,
                None => {
                    core.reductions.push((item.rule, slot));
                    continue;
                }
            };
            if self.moved[column].is_empty() {
                columns.push(column);
            }
            self.moved[column].push((item.advanced(), slot));
        }
        core.reductions.sort_unstable();
        columns.sort_unstable();
        for column in columns {
            self.moved[column].sort_unstable();
            let (kernel, sources): (Vec<Item>, Vec<usize>) = self.moved[column].drain(..).unzip();
            if self.kernels[self.last_target[column]] != kernel {
                self.last_target[column] = self.intern(kernel);
            }
            let symbol =
                column.checked_sub(terminals).map_or(Sym::Terminal(column), Sym::Nonterminal);
            core.transitions.push(Transition { symbol, target: self.last_target[column], sources });
        }
    }

    fn intern(&mut self, kernel: Vec<Item>) -> usize {
        *self.by_kernel.entry(kernel).or_insert_with_key(|kernel| {
            self.kernels.push(kernel.clone());
            self.kernels.len() - 1
        })
    }
}
