//! LR(1) power at LALR size: a core is split only where merging its contexts changes an action.
//!
//! Merging does harm in two ways. It can bring together reductions that no one context has, which
//! is a false conflict. And it can bring a reduction to a context that only shifts, where precedence
//! may then let it win. With `left "a"` and
//!
//! ```text
//! S -> "a" A "a" | "b" A "b"
//! A -> "a" | "a" "a"
//! ```
//!
//! LALR rejects `b a a b`: it reduces the first `a` on seeing the second, as is right after `a` only.
//!
//! A reduction that merging brings to a context with no action at all is harmless: the error is
//! still found before the next shift.

use super::cores::Core;
use super::split::{Mask, State, fill_lookaheads, lalr, split};
use super::verdict::{Verdict, verdict};
use super::{Cfg, Sym, TooLarge};
use crate::bits::Bits;

/// A core and a lookahead.
type Choice = (usize, usize);

pub(super) fn states(cfg: &Cfg, cores: &[Core]) -> Result<Vec<State>, TooLarge> {
    let merged = lalr(cfg, cores);
    let mut suspects = suspects(cfg, cores, &merged);
    let harmed = harmed_among(cfg, cores, &merged, &suspects).or_else(|_| {
        // The splits for different terminals multiply, though few of them may be needed.
        suspects.sort_by_key(|&(_, terminal)| terminal);
        let groups = suspects.chunk_by(|a, b| a.1 == b.1);
        let harmed = groups.map(|group| harmed_among(cfg, cores, &merged, group));
        harmed.collect::<Result<Vec<_>, _>>().map(|groups| groups.concat())
    })?;
    if harmed.is_empty() {
        return Ok(merged);
    }
    let mut states = split(cfg, cores, &Mask::deciding(cfg, cores, &harmed))?;
    fill_lookaheads(cfg, cores, &mut states);
    Ok(states)
}

/// The choices whose outcome could depend on the context.
fn suspects(cfg: &Cfg, cores: &[Core], merged: &[State]) -> Vec<Choice> {
    let mut suspects = Vec::new();
    for (state, core) in merged.iter().zip(cores).filter(|(_, core)| !core.reductions.is_empty()) {
        let mut taken = Bits::new(cfg.end() + 1);
        let mut contested = taken.clone();
        for transition in &core.transitions {
            if let Sym::Terminal(t) = transition.symbol {
                taken.insert(t);
            }
        }
        for &(_, slot) in &core.reductions {
            let mut again = state.lookaheads[slot].clone();
            again.intersect(&taken);
            contested.union(&again);
            taken.union(&state.lookaheads[slot]);
        }
        for terminal in contested.iter() {
            let suspect = match contenders(cfg, core, state, terminal)[..] {
                [] => false,
                // An unsettled shift/reduce conflict stays one in some context, however we split.
                [rule] => verdict(cfg, rule, terminal) != Verdict::Unsettled,
                _ => true,
            };
            if suspect {
                suspects.push((state.core, terminal));
            }
        }
    }
    suspects
}

/// The suspects that some context decides otherwise than the merged state does.
fn harmed_among(
    cfg: &Cfg,
    cores: &[Core],
    merged: &[State],
    suspects: &[Choice],
) -> Result<Vec<Choice>, TooLarge> {
    if suspects.is_empty() {
        return Ok(Vec::new());
    }
    let states = split(cfg, cores, &Mask::deciding(cfg, cores, suspects))?;
    let mut contexts = vec![Vec::new(); cores.len()];
    for state in &states {
        contexts[state.core].push(state);
    }
    let is_harmed = |&(index, terminal): &Choice| {
        let core = &cores[index];
        let shifts = core.transition_on(Sym::Terminal(terminal)).is_some();
        let all = contenders(cfg, core, &merged[index], terminal);
        contexts[index].iter().any(|state| {
            let own = contenders(cfg, core, state, terminal);
            own != all && (shifts || !own.is_empty())
        })
    };
    Ok(suspects.iter().copied().filter(is_harmed).collect())
}

/// The rules that a state can reduce on `terminal`, without those that lose to a shift.
fn contenders(cfg: &Cfg, core: &Core, state: &State, terminal: usize) -> Vec<usize> {
    let shifts = core.transition_on(Sym::Terminal(terminal)).is_some();
    let mut rules = Vec::new();
    for &(rule, slot) in &core.reductions {
        let loses = shifts && verdict(cfg, rule, terminal) == Verdict::Shift;
        if !loses && state.lookaheads[slot].contains(terminal) {
            rules.push(rule);
        }
    }
    rules
}
