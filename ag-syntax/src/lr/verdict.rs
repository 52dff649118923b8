//! Settles a choice between shifting and reducing, as yacc does, or between two reductions.

use super::{Assoc, Cfg, Precedence};

/// What precedence says about reducing one rule where a terminal could be shifted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Shift,
    Reduce,
    Error,
    Unsettled,
}

pub(super) fn verdict(cfg: &Cfg, rule: usize, terminal: usize) -> Verdict {
    let rule = cfg.rules.get(rule).and_then(|rule| rule.level);
    let terminal = cfg.terminals.get(terminal).and_then(|terminal| terminal.level);
    let (Some(rule), Some(terminal)) = (rule, terminal) else { return Verdict::Unsettled };
    let Precedence { assoc, tighter_than, .. } = &cfg.precedence;
    if rule == terminal {
        match assoc[rule] {
            Assoc::Left => Verdict::Reduce,
            Assoc::Right => Verdict::Shift,
            Assoc::None => Verdict::Error,
            Assoc::Unstated => Verdict::Unsettled,
        }
    } else if tighter_than[rule].contains(terminal) {
        Verdict::Reduce
    } else if tighter_than[terminal].contains(rule) {
        Verdict::Shift
    } else {
        Verdict::Unsettled
    }
}

/// The reductions that none of the others outranks. Both rules of a pair must have a `%prec`.
pub(super) fn unbeaten(cfg: &Cfg, reductions: &[usize]) -> Vec<usize> {
    let stated = |rule: usize| cfg.rules[rule].level.filter(|_| cfg.rules[rule].has_prec);
    let levels: Vec<usize> = reductions.iter().filter_map(|&rule| stated(rule)).collect();
    let is_beaten = |ours: usize| {
        levels.iter().any(|&theirs| cfg.precedence.tighter_than[theirs].contains(ours))
    };
    reductions.iter().copied().filter(|&rule| !stated(rule).is_some_and(is_beaten)).collect()
}
