//! Where Bison's tables differ from ours, for a grammar that was written for it.

use super::verdict::{Verdict, verdict};
use super::{Action, Cfg, Conflict, Tables};

impl Tables {
    /// Chooses between a shift and some reductions, which meet the shift one at a time.
    ///
    /// Once a rule has beaten the shift it is gone, so the later rules compete only with each other.
    pub(super) fn settle_in_turn(
        &mut self,
        cfg: &Cfg,
        (state, terminal): (usize, usize),
        shift: Action,
        rivals: &[usize],
    ) -> Action {
        let mut shift_stands = true;
        let mut is_error = false;
        let mut reductions = Vec::new();
        for &rule in rivals {
            let verdict = match shift_stands {
                true => verdict(cfg, rule, terminal),
                false => Verdict::Unsettled,
            };
            if verdict != Verdict::Unsettled {
                self.deciding_rules.insert(rule);
                self.deciding_terminals.insert(terminal);
            }
            if matches!(verdict, Verdict::Reduce | Verdict::Unsettled) {
                reductions.push(rule);
            }
            shift_stands &= matches!(verdict, Verdict::Shift | Verdict::Unsettled);
            is_error |= verdict == Verdict::Error;
        }
        let action = match reductions.first() {
            _ if shift_stands => shift,
            Some(&rule) if !is_error => Action::Reduce(rule),
            _ => Action::Error,
        };
        if reductions.len() + usize::from(shift_stands) > 1 {
            let shifts =
                if shift_stands { self.rules_shifting(cfg, state, terminal) } else { Vec::new() };
            self.conflicts.push(Conflict { state, terminal, shifts, reductions });
        }
        action
    }

    /// For each state, whether it can still be entered now that precedence has removed some shifts.
    pub(super) fn entered_states(&self) -> Vec<bool> {
        let mut is_entered = vec![false; self.actions.len()];
        let mut pending = vec![0];
        while let Some(state) = pending.pop() {
            if std::mem::replace(&mut is_entered[state], true) {
                continue;
            }
            for action in &self.actions[state] {
                if let Action::Shift(target) = *action {
                    pending.push(target);
                }
            }
            pending.extend(self.gotos[state].iter().map(|&(_, target)| target));
        }
        is_entered
    }
}
