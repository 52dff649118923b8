//! Turns cores into states with lookaheads, telling states apart only by chosen terminals.
//!
//! LALR(1) lookaheads are found by propagation. Each slot starts with its spontaneous lookaheads, and
//! `S' -> • S` with the end of input, `$`. They then flow within a core, and along transitions, until
//! no set grows. In the example at the head of `cores.rs`:
//!
//! ```text
//! core 0    S' -> • S        {$}
//!           S  -> • L = R    {$}      from S' -> • S
//!           R  -> • L        {$}      from S -> • R
//!           L  -> • id       {=, $}   spontaneously, and from R -> • L
//! after L   S  -> L • = R    {$}      from S -> • L = R
//!           R  -> L •        {$}      from R -> • L
//! ```
//!
//! So after `L` the parser shifts `=`, and reduces only at the end. SLR(1) would give `R -> L •` all
//! of FOLLOW(R), which is `{=, $}`, and have a conflict.

use super::budget::Budget;
use super::cores::Core;
use super::sets::propagate;
use super::{Cfg, Sets, TooLarge};
use crate::bits::Bits;
use std::collections::HashMap;

/// A core in some of the contexts in which it occurs.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub core: usize,
    /// For each slot of the core.
    pub lookaheads: Vec<Bits>,
    /// For each transition of the core.
    pub targets: Vec<usize>,
}

/// For each kernel item of each core, the lookaheads that tell states apart.
///
/// If a terminal is in the mask of an item, it is in the mask of every item that it could be
/// inherited from. So the masked lookaheads of a state decide those of its successors.
pub(super) struct Mask(Vec<Vec<Bits>>);

impl Mask {
    /// Every lookahead counts, which gives canonical LR(1).
    pub fn full(cfg: &Cfg, cores: &[Core]) -> Self {
        let mut all = Bits::new(cfg.end() + 1);
        for terminal in 0..=cfg.end() {
            all.insert(terminal);
        }
        Mask(cores.iter().map(|core| vec![all.clone(); core.kernel_len]).collect())
    }

    /// Just enough to know, for each core and terminal given, which reductions apply.
    pub fn deciding(cfg: &Cfg, cores: &[Core], choices: &[(usize, usize)]) -> Self {
        let offsets = slot_offsets(cores.iter());
        let mut needed = vec![Bits::new(cfg.end() + 1); offsets[cores.len()]];
        let mut pending = Vec::new();
        for &(core, terminal) in choices {
            for &(_, slot) in &cores[core].reductions {
                needed[offsets[core] + slot].insert(terminal);
                pending.push(offsets[core] + slot);
            }
        }
        let mut sources = vec![Vec::new(); needed.len()];
        let own_states = cores.iter().map(|core| (core, core.transitions.iter().map(|t| t.target)));
        for_each_flow(own_states, &offsets, |from, to| sources[to].push(from));
        let spontaneous: Vec<&Bits> = cores.iter().flat_map(|core| &core.spontaneous).collect();
        let mut passed_on = vec![Bits::new(cfg.end() + 1); needed.len()];
        while let Some(slot) = pending.pop() {
            // What a slot has in every context needs no tracing further back.
            needed[slot].subtract(spontaneous[slot]);
            if passed_on[slot].union(&needed[slot]) {
                for &source in &sources[slot] {
                    if needed[source].union(&passed_on[slot]) {
                        pending.push(source);
                    }
                }
            }
        }
        let kernels = cores.iter().zip(offsets);
        Mask(kernels.map(|(core, at)| passed_on[at..at + core.kernel_len].to_vec()).collect())
    }
}

/// One state for each core, with the lookaheads of all its contexts.
pub(super) fn lalr(cfg: &Cfg, cores: &[Core]) -> Vec<State> {
    let mut states = unsplit(cores);
    fill_lookaheads(cfg, cores, &mut states);
    states
}

/// One state for each core, where an item has every lookahead. Only accepting waits for the end.
pub(super) fn lr0(cfg: &Cfg, cores: &[Core]) -> Vec<State> {
    let mut end = Bits::new(cfg.end() + 1);
    end.insert(cfg.end());
    let mut every = end.clone();
    (0..cfg.end()).for_each(|terminal| _ = every.insert(terminal));
    let mut states = unsplit(cores);
    for (state, core) in states.iter_mut().zip(cores) {
        state.lookaheads = vec![every.clone(); core.slot_count()];
        for &(_, slot) in core.items.iter().filter(|(item, _)| item.rule == cfg.accept_rule()) {
            state.lookaheads[slot] = end.clone();
        }
    }
    states
}

/// One state for each core, where an item's lookaheads are whatever can follow its left side.
pub(super) fn slr(cfg: &Cfg, sets: &Sets, cores: &[Core]) -> Vec<State> {
    let mut states = unsplit(cores);
    for (state, core) in states.iter_mut().zip(cores) {
        state.lookaheads = core.spontaneous.clone();
        for &(item, slot) in &core.items {
            match cfg.rules.get(item.rule) {
                Some(rule) => state.lookaheads[slot].union(&sets.follow[rule.lhs]),
                None => state.lookaheads[slot].insert(cfg.end()),
            };
        }
    }
    states
}

fn unsplit(cores: &[Core]) -> Vec<State> {
    let states = cores.iter().enumerate().map(|(index, core)| State {
        core: index,
        lookaheads: Vec::new(),
        targets: core.transitions.iter().map(|transition| transition.target).collect(),
    });
    states.collect()
}

/// One state for each core and each value of its masked lookaheads, in breadth-first order.
///
/// The lookaheads of the result are right within the mask only; [`fill_lookaheads`] adds the rest.
pub(super) fn split(cfg: &Cfg, cores: &[Core], mask: &Mask) -> Result<Vec<State>, TooLarge> {
    let mut end = Bits::new(cfg.end() + 1);
    end.insert(cfg.end());
    let mut states = vec![State { core: 0, lookaheads: vec![end], targets: Vec::new() }];
    let mut by_kernel = vec![HashMap::new(); cores.len()];
    let unmasked: Vec<bool> =
        mask.0.iter().map(|kernel| kernel.iter().all(Bits::is_empty)).collect();
    let mut only_state = vec![None; cores.len()];
    let mut done = 0;
    let mut budget = Budget::new(cfg);
    while done < states.len() {
        let core = &cores[states[done].core];
        let lookaheads = core.close(std::mem::take(&mut states[done].lookaheads));
        let mut targets = Vec::with_capacity(core.transitions.len());
        for transition in &core.transitions {
            let core = transition.target;
            if let Some(state) = only_state[core] {
                targets.push(state);
                continue;
            }
            let mut kernel = mask.0[core].clone();
            for (masked, &source) in kernel.iter_mut().zip(&transition.sources) {
                masked.intersect(&lookaheads[source]);
            }
            let state = *by_kernel[core].entry(kernel).or_insert_with_key(|kernel: &Vec<Bits>| {
                states.push(State { core, lookaheads: kernel.clone(), targets: Vec::new() });
                states.len() - 1
            });
            only_state[core] = unmasked[core].then_some(state);
            targets.push(state);
        }
        budget.spend(core.slot_count(), core.items.len(), states.len())?;
        states[done].lookaheads = lookaheads;
        states[done].targets = targets;
        done += 1;
    }
    Ok(states)
}

/// Gives each state the lookaheads of all the paths that lead to it.
pub(super) fn fill_lookaheads(cfg: &Cfg, cores: &[Core], states: &mut [State]) {
    let cores_of_states = || states.iter().map(|state| &cores[state.core]);
    let offsets = slot_offsets(cores_of_states());
    let mut lookaheads: Vec<Bits> =
        cores_of_states().flat_map(|core| &core.spontaneous).cloned().collect();
    lookaheads[0].insert(cfg.end());
    let mut propagates_to = vec![Vec::new(); lookaheads.len()];
    let graph = states.iter().map(|state| (&cores[state.core], state.targets.iter().copied()));
    for_each_flow(graph, &offsets, |from, to| propagates_to[from].push(to));
    propagate(&mut lookaheads, &propagates_to);
    let mut lookaheads = lookaheads.into_iter();
    for state in states {
        state.lookaheads = lookaheads.by_ref().take(cores[state.core].slot_count()).collect();
    }
}

/// Numbers the slots of all states in a row: the first number of each state, then the total.
fn slot_offsets<'a>(cores: impl Iterator<Item = &'a Core>) -> Vec<usize> {
    let mut offsets = vec![0];
    for (state, core) in cores.enumerate() {
        offsets.push(offsets[state] + core.slot_count());
    }
    offsets
}

/// Visits each pair of slots of which the second inherits from the first, given each state's core
/// and targets.
fn for_each_flow<'a>(
    states: impl Iterator<Item = (&'a Core, impl Iterator<Item = usize>)>,
    offsets: &[usize],
    mut visit: impl FnMut(usize, usize),
) {
    for ((core, targets), &offset) in states.zip(offsets) {
        for (slot, propagates_to) in core.propagates_to.iter().enumerate() {
            for &to in propagates_to {
                visit(offset + slot, offset + to);
            }
        }
        for (transition, target) in core.transitions.iter().zip(targets) {
            for (slot, &source) in transition.sources.iter().enumerate() {
                visit(offset + source, offsets[target] + slot);
            }
        }
    }
}
