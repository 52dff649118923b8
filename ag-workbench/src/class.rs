//! The classes of grammars that have a parse table.

use attrgram_syntax::lr::{self, Cfg};

use crate::failure::Failure;

/// A kind of parse table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Top-down, with one token of lookahead
    Ll1,
    /// LR(0), with no lookahead
    Lr0,
    /// Simple LR(1)
    Slr,
    /// LALR(1)
    Lalr,
    /// Canonical LR(1)
    Lr1,
}

impl Class {
    /// In the order in which they are listed.
    pub const ALL: [Class; 5] = [Class::Ll1, Class::Lr0, Class::Slr, Class::Lalr, Class::Lr1];

    /// As a textbook writes it.
    pub fn title(self) -> &'static str {
        ["LL(1)", "LR(0)", "SLR(1)", "LALR(1)", "LR(1)"][self as usize]
    }

    /// As `--method` spells it.
    pub fn flag(self) -> &'static str {
        ["ll1", "lr0", "slr", "lalr", "lr1"][self as usize]
    }

    /// `None` for LL(1).
    pub(crate) fn lr_tables(self, cfg: &Cfg) -> Option<Result<lr::Tables, Failure>> {
        let method = match self {
            Class::Ll1 => return None,
            Class::Lr0 => lr::Method::Lr0,
            Class::Slr => lr::Method::Slr,
            Class::Lalr => lr::Method::Lalr,
            Class::Lr1 => lr::Method::Canonical,
        };
        Some(match lr::build(cfg, method) {
            Ok(tables) => Ok(tables.in_textbook_order(cfg)),
            Err(limit) => {
                Err(Failure::bad_input(format!("the {} automaton needs {limit}", self.title())))
            }
        })
    }
}

/// The numbers of shift/reduce and of reduce/reduce conflicts, as Bison counts them.
pub fn count_conflicts(tables: &lr::Tables) -> (usize, usize) {
    let shifts = |conflict: &&lr::Conflict| {
        let action = tables.actions[conflict.state][conflict.terminal];
        matches!(action, lr::Action::Shift(_) | lr::Action::Accept)
    };
    let reductions = tables.conflicts.iter().map(|conflict| conflict.reductions.len() - 1);
    (tables.conflicts.iter().filter(shifts).count(), reductions.sum())
}
