//! Going on after a rule has failed. Whatever reads its result then fails in silence.

use std::collections::HashSet;
use std::mem;

use attrgram_engine::Span;

use super::state::Machine;
use crate::definition::{Builtin, VariableId};
use crate::interpret::evaluation::RuleError;
use crate::interpret::failure::Failure;
use crate::interpret::instances::{Instance, Progress};
use crate::interpret::limits::{CALL_DEPTH, ERRORS};
use crate::interpret::program::Instruction;

/// What belongs to no node, and lacks a change that a failed rule might have made.
#[derive(Default)]
pub(super) struct Spoiled {
    /// Each is sound again once it is set.
    pub shared: HashSet<VariableId>,
    pub has_symbols: bool,
    pub has_code: bool,
}

impl Machine<'_> {
    /// Gives up the running rule and those that wait for it. `Err` if that ends the evaluation.
    pub(super) fn fail(&mut self, failure: Failure, rule: Span) -> Result<(), RuleError> {
        let is_silent = failure.is_silent;
        let error = self.locate(failure, rule);
        // A rule that ran away would do so at other nodes too.
        let is_at_limit =
            self.budget.is_spent() || self.calls.len() == CALL_DEPTH || self.errors.len() == ERRORS;
        if !self.recovers || is_at_limit && !is_silent {
            return Err(error);
        }
        if !is_silent {
            self.errors.push(error);
        }
        for frame in mem::take(&mut self.frames) {
            self.spoil(frame.instance);
        }
        self.operands.clear();
        self.calls.clear();
        self.waiting_effects.clear();
        Ok(())
    }

    fn spoil(&mut self, instance: Instance) {
        self.instances.advance(instance, Progress::Failed);
        let production = self.instances.tree.production(instance.node);
        let start = self.program.rules[production.0][instance.rule];
        for (instruction, _) in &self.program.code[start..] {
            match *instruction {
                Instruction::SetShared(variable) => _ = self.spoiled.shared.insert(variable),
                Instruction::Builtin(Builtin::Enter, _) => self.spoiled.has_symbols = true,
                Instruction::Builtin(Builtin::Gen, _) => self.spoiled.has_code = true,
                Instruction::Finish => break,
                _ => {}
            }
        }
    }
}
