//! The item sets behind the tables.

use super::cores::{self, Core};
use super::split::{self, Mask, State};
use super::{Cfg, Item, Sets, Sym, TooLarge, minimal};
use crate::bits::Bits;

/// How to build the tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Parses as canonical LR(1) does, with the states of LALR(1) wherever those suffice.
    #[default]
    Minimal,
    /// LR(0): a finished rule is reduced whatever comes next.
    Lr0,
    /// SLR(1).
    Slr,
    /// LALR(1).
    Lalr,
    /// Canonical LR(1).
    Canonical,
}

/// The item sets of a grammar extended by `S' -> S`, before precedence is applied.
///
/// State 0 starts. The end of input is never shifted, so the states are the textbook's.
#[derive(Clone, Debug)]
pub struct Automaton {
    pub(super) cores: Vec<Core>,
    pub(super) states: Vec<State>,
}

impl Automaton {
    pub(super) fn new(cfg: &Cfg, method: Method) -> Result<Self, TooLarge> {
        let sets = Sets::new(cfg);
        let cores = cores::build(cfg, &sets)?;
        let states = match method {
            Method::Minimal => minimal::states(cfg, &cores)?,
            Method::Lr0 => split::lr0(cfg, &cores),
            Method::Slr => split::slr(cfg, &sets, &cores),
            Method::Lalr => split::lalr(cfg, &cores),
            Method::Canonical => split::split(cfg, &cores, &Mask::full(cfg, &cores))?,
        };
        Ok(Automaton { cores, states })
    }

    /// The number of states.
    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    /// The items of a state with their lookaheads, the kernel first.
    pub fn items(&self, state: usize) -> impl Iterator<Item = (Item, &Bits)> {
        let state = &self.states[state];
        self.cores[state.core].items.iter().map(|&(item, slot)| (item, &state.lookaheads[slot]))
    }

    /// How many of a state's items are its kernel. The others follow from them by closure.
    pub fn kernel_len(&self, state: usize) -> usize {
        self.cores[self.states[state].core].kernel_len
    }

    /// The symbols that a state can read, terminals first, and the states that they lead to.
    pub fn transitions(&self, state: usize) -> impl Iterator<Item = (Sym, usize)> {
        let state = &self.states[state];
        let symbols = self.cores[state.core].transitions.iter().map(|transition| transition.symbol);
        symbols.zip(state.targets.iter().copied())
    }

    /// The state that reading a symbol leads to.
    pub(super) fn target(&self, state: usize, symbol: Sym) -> Option<usize> {
        let state = &self.states[state];
        Some(state.targets[self.cores[state.core].transition_on(symbol)?])
    }

    /// The rules that are finished in a state, in order, with their lookaheads.
    pub(super) fn reductions(&self, state: usize) -> impl Iterator<Item = (usize, &Bits)> {
        let state = &self.states[state];
        let reductions = self.cores[state.core].reductions.iter();
        reductions.map(|&(rule, slot)| (rule, &state.lookaheads[slot]))
    }
}
