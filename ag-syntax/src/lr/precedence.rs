//! Settles a choice between shifting and reducing, as yacc does.

use super::Cfg;
use crate::bits::Bits;

/// How operators of one level group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assoc {
    /// `a + b + c` is `(a + b) + c`.
    Left,
    /// `a ^ b ^ c` is `a ^ (b ^ c)`.
    Right,
    /// `a < b < c` is a syntax error.
    None,
}

/// The precedence levels of a grammar.
#[derive(Clone, Debug, Default)]
pub struct Precedence {
    /// For each level, how it groups.
    pub assoc: Vec<Assoc>,
    /// For each level, the levels that it binds tighter than. This is a transitive partial order:
    /// unrelated levels settle nothing.
    pub tighter_than: Vec<Bits>,
}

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
    let Precedence { assoc, tighter_than } = &cfg.precedence;
    if rule == terminal {
        match assoc[rule] {
            Assoc::Left => Verdict::Reduce,
            Assoc::Right => Verdict::Shift,
            Assoc::None => Verdict::Error,
        }
    } else if tighter_than[rule].contains(terminal) {
        Verdict::Reduce
    } else if tighter_than[terminal].contains(rule) {
        Verdict::Shift
    } else {
        Verdict::Unsettled
    }
}
