//! Finds tables that can reduce for ever without shifting.
//!
//! In such a run some stack entry is never popped again. So it is enough to follow the parser from
//! the moment that it pushes a nonterminal onto a state until it pops that state: nothing lower on
//! the stack matters, and the run is endless if the same moment comes again within it.

use super::{Action, Cfg, Sets, Sym, Tables};
use std::collections::HashMap;

/// A rule that the tables can reduce for ever without shifting. If `None`, no input makes them loop.
///
/// Precedence can bring this about by settling the conflicts of `A -> A`, or of left recursion
/// behind an empty prefix, in favour of reducing.
pub fn endless_reduction(cfg: &Cfg, tables: &Tables) -> Option<usize> {
    // An endless run either grows the stack, by empty rules, or goes round a cycle of the grammar.
    let cyclic = maybe_cyclic(cfg);
    let mut on_cycles = Vec::new();
    for (state, gotos) in tables.gotos.iter().enumerate() {
        on_cycles.extend(gotos.iter().filter(|&&(n, _)| cyclic[n]).map(|&(n, _)| (state, n)));
    }
    let mut starts = vec![Vec::new(); cfg.end() + 1];
    for (state, actions) in tables.actions.iter().enumerate() {
        for (terminal, &action) in actions.iter().enumerate() {
            if let Action::Reduce(rule) = action
                && cfg.rules[rule].rhs.is_empty()
            {
                starts[terminal].push((state, cfg.rules[rule].lhs));
            }
        }
    }
    starts.iter().enumerate().find_map(|(terminal, starts)| {
        let mut runs = Runs { cfg, tables, terminal, outcomes: HashMap::new() };
        starts.iter().chain(&on_cycles).find_map(|&push| runs.follow(push))
    })
}

/// A state and a nonterminal that is pushed onto it.
type Push = (usize, usize);

/// How the run that begins with a push ends.
#[derive(Clone, Copy)]
enum Outcome {
    /// It is still being followed.
    Open,
    /// It shifts, accepts or fails.
    Stops,
    /// It reduces `rule`, which pops the state and `below` more.
    Pops { rule: usize, below: usize },
}

/// The runs on one lookahead.
struct Runs<'a> {
    cfg: &'a Cfg,
    tables: &'a Tables,
    terminal: usize,
    outcomes: HashMap<Push, Outcome>,
}

impl Runs<'_> {
    /// A rule that is reduced for ever after `push`.
    fn follow(&mut self, mut push: Push) -> Option<usize> {
        // Each open push, and whether it is the first onto its stack entry.
        let mut open: Vec<(Push, bool)> = Vec::new();
        let mut first_on_entry = true;
        let mut last_rule = None;
        loop {
            // The outcome for the entry that `push` went onto.
            let mut outcome = match self.outcomes.get(&push) {
                Some(Outcome::Open) => return last_rule,
                Some(&known) => {
                    open.push((push, first_on_entry));
                    known
                }
                None => {
                    open.push((push, first_on_entry));
                    self.outcomes.insert(push, Outcome::Open);
                    match self.reduction_after(push) {
                        None => Outcome::Stops,
                        Some((top, rule)) => match self.cfg.rules[rule].rhs.len() {
                            length @ (0 | 1) => {
                                let onto = if length == 0 { top } else { push.0 };
                                push = (onto, self.cfg.rules[rule].lhs);
                                first_on_entry = length == 0;
                                last_rule = Some(rule);
                                continue;
                            }
                            length => Outcome::Pops { rule, below: length - 2 },
                        },
                    }
                }
            };
            loop {
                let (closed, was_first) = open.pop()?;
                self.outcomes.insert(closed, outcome);
                match outcome {
                    Outcome::Pops { rule, below: 0 } if was_first => {
                        let &((state, _), _) = open.last()?;
                        push = (state, self.cfg.rules[rule].lhs);
                        first_on_entry = false;
                        last_rule = Some(rule);
                        break;
                    }
                    Outcome::Pops { rule, below } if was_first => {
                        outcome = Outcome::Pops { rule, below: below - 1 };
                    }
                    _ => {}
                }
            }
        }
    }

    /// The state on top after `push`, and the rule that it reduces.
    fn reduction_after(&self, (state, nonterminal): Push) -> Option<(usize, usize)> {
        let top = self.tables.goto(state, nonterminal)?;
        match self.tables.actions[top][self.terminal] {
            Action::Reduce(rule) => Some((top, rule)),
            _ => None,
        }
    }
}

/// Marks at least the nonterminals that derive themselves by rules `A -> B C` with nullable `C`.
/// In a grammar without such a cycle it marks none.
fn maybe_cyclic(cfg: &Cfg) -> Vec<bool> {
    let sets = Sets::new(cfg);
    let mut derived = vec![Vec::new(); cfg.nonterminals.len()];
    let mut derivers = vec![0; cfg.nonterminals.len()];
    for rule in &cfg.rules {
        if let [Sym::Nonterminal(n), rest @ ..] = &rule.rhs[..]
            && sets.all_nullable(rest)
        {
            derived[rule.lhs].push(*n);
            derivers[*n] += 1;
        }
    }
    let mut acyclic: Vec<usize> = (0..derivers.len()).filter(|&n| derivers[n] == 0).collect();
    while let Some(lhs) = acyclic.pop() {
        for &n in &derived[lhs] {
            derivers[n] -= 1;
            if derivers[n] == 0 {
                acyclic.push(n);
            }
        }
    }
    derivers.into_iter().map(|count| count > 0).collect()
}
