//! Action and goto tables, and the conflicts that precedence leaves in them.

use super::verdict::{Verdict, unbeaten, verdict};
use super::{Automaton, Cfg, Dialect, Method, Sym, TooLarge};
use crate::bits::Bits;

/// What the parser does in a state on seeing a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Action {
    /// Report a syntax error.
    Error,
    /// Consume the terminal and go to this state.
    Shift(usize),
    /// Reduce by this rule.
    Reduce(usize),
    /// The input is a sentence.
    Accept,
}

/// A choice that precedence does not settle.
///
/// Where the start symbol derives itself, one reduction can conflict with accepting. Then `shifts`
/// is empty, `reductions` holds that one rule and `terminal` is the end of input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The state that has the choice.
    pub state: usize,
    /// The lookahead.
    pub terminal: usize,
    /// The rules with the dot before the terminal, in order. Empty for a reduce/reduce conflict.
    pub shifts: Vec<usize>,
    /// The rules that could be reduced, in order. Never empty.
    pub reductions: Vec<usize>,
}

/// The tables of an LR parser. State 0 starts.
#[derive(Clone, Debug)]
pub struct Tables {
    /// By state, then by terminal, the end of input included. There are no default reductions.
    /// A conflict's entry is to shift or accept, or else to reduce the earliest rule.
    pub actions: Vec<Vec<Action>>,
    /// For each state, sorted pairs of a nonterminal and the state that it leads to.
    pub gotos: Vec<Vec<(usize, usize)>>,
    /// The unsettled conflicts, by state and terminal.
    pub conflicts: Vec<Conflict>,
    /// The terminals whose level settled some conflict.
    pub deciding_terminals: Bits,
    /// The rules whose level settled some conflict.
    pub deciding_rules: Bits,
    /// The item sets.
    pub automaton: Automaton,
    /// How many of the last states do not count, since precedence has cut them off.
    pub(super) cut_off: usize,
}

/// Builds the tables of a grammar. Unproductive rules are left out.
pub fn build(cfg: &Cfg, method: Method) -> Result<Tables, TooLarge> {
    let mut tables = Tables {
        actions: Vec::new(),
        gotos: Vec::new(),
        conflicts: Vec::new(),
        deciding_terminals: Bits::new(cfg.end() + 1),
        deciding_rules: Bits::new(cfg.rules.len()),
        automaton: Automaton::new(cfg, method)?,
        cut_off: 0,
    };
    for state in 0..tables.automaton.state_count() {
        tables.add_row(cfg, state);
    }
    Ok(tables)
}

impl Tables {
    /// The number of states to show. See [`Tables::in_textbook_order`] for those that are not.
    pub fn state_count(&self) -> usize {
        self.actions.len() - self.cut_off
    }

    /// The state that follows `state` once `nonterminal` has been reduced.
    pub fn goto(&self, state: usize, nonterminal: usize) -> Option<usize> {
        let gotos = &self.gotos[state];
        gotos.binary_search_by_key(&nonterminal, |&(n, _)| n).ok().map(|found| gotos[found].1)
    }

    fn add_row(&mut self, cfg: &Cfg, state: usize) {
        let mut actions = vec![Action::Error; cfg.end() + 1];
        let mut gotos = Vec::new();
        for (symbol, target) in self.automaton.transitions(state) {
            match symbol {
                Sym::Terminal(t) => actions[t] = Action::Shift(target),
                Sym::Nonterminal(n) => gotos.push((n, target)),
            }
        }
        let mut contested = Bits::new(cfg.end() + 1);
        for (rule, lookaheads) in self.automaton.reductions(state) {
            let action =
                if rule == cfg.accept_rule() { Action::Accept } else { Action::Reduce(rule) };
            for terminal in lookaheads.iter() {
                match actions[terminal] {
                    Action::Error => actions[terminal] = action,
                    _ => _ = contested.insert(terminal),
                }
            }
        }
        for terminal in contested.iter() {
            actions[terminal] = self.settle(cfg, state, terminal, actions[terminal]);
        }
        self.actions.push(actions);
        self.gotos.push(gotos);
    }

    /// Chooses among several actions, of which `first` is the shift if there is one.
    fn settle(&mut self, cfg: &Cfg, state: usize, terminal: usize, first: Action) -> Action {
        let applicable = self.automaton.reductions(state).filter(|(_, on)| on.contains(terminal));
        let mut reductions: Vec<usize> = applicable.map(|(rule, _)| rule).collect();
        if !matches!(first, Action::Shift(_)) {
            if reductions.pop_if(|rule| *rule == cfg.accept_rule()).is_none() {
                return self.choose_reduction(cfg, state, terminal, &reductions);
            }
            self.conflicts.push(Conflict { state, terminal, shifts: Vec::new(), reductions });
            return Action::Accept;
        }
        if cfg.precedence.dialect != Dialect::Textbook {
            return self.settle_in_turn(cfg, (state, terminal), first, &reductions);
        }
        let verdict = |rule| verdict(cfg, rule, terminal);
        for &rule in reductions.iter().filter(|&&rule| verdict(rule) != Verdict::Unsettled) {
            self.deciding_rules.insert(rule);
            self.deciding_terminals.insert(terminal);
        }
        reductions.retain(|&rule| verdict(rule) != Verdict::Shift);
        let shift_stands = reductions.iter().any(|&rule| verdict(rule) == Verdict::Unsettled);
        match reductions[..] {
            [] => first,
            _ if shift_stands => {
                let shifts = self.rules_shifting(cfg, state, terminal);
                self.conflicts.push(Conflict { state, terminal, shifts, reductions });
                first
            }
            [rule] if verdict(rule) == Verdict::Reduce => Action::Reduce(rule),
            [_] => Action::Error,
            _ => self.choose_reduction(cfg, state, terminal, &reductions),
        }
    }

    /// Chooses among several reductions, where there is no shift or it has lost.
    fn choose_reduction(
        &mut self,
        cfg: &Cfg,
        state: usize,
        terminal: usize,
        rivals: &[usize],
    ) -> Action {
        let reductions = unbeaten(cfg, rivals);
        if reductions.len() < rivals.len() {
            for &rule in rivals.iter().filter(|&&rule| cfg.rules[rule].has_prec) {
                self.deciding_rules.insert(rule);
            }
        }
        let action = Action::Reduce(reductions[0]);
        if reductions.len() > 1 {
            self.conflicts.push(Conflict { state, terminal, shifts: Vec::new(), reductions });
        }
        action
    }

    pub(super) fn rules_shifting(&self, cfg: &Cfg, state: usize, terminal: usize) -> Vec<usize> {
        let items = self.automaton.items(state).map(|(item, _)| item);
        let shifting = items.filter(|item| item.next(cfg) == Some(Sym::Terminal(terminal)));
        let mut rules: Vec<usize> = shifting.map(|item| item.rule).collect();
        rules.sort_unstable();
        rules.dedup();
        rules
    }
}
