//! Sorts the conflicts of a parser by their causes.

use std::collections::HashMap;

use super::{Lexicon, Syntax};
use crate::lr::{Conflict, Sym, Tables};
use crate::model::{Grammar, ProductionId};

/// What conflicts have in common if one change settles them all.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Cause {
    /// This nonterminal can be the operand of the operator before it or of the one after it.
    Operators(Sym),
    /// These productions may end or go on.
    ShiftReduce(Vec<ProductionId>),
    /// These productions end at the same point.
    ReduceReduce(Vec<ProductionId>),
}

pub(super) struct Reporter<'a> {
    pub grammar: &'a Grammar,
    pub syntax: &'a Syntax,
    pub lexicon: Option<&'a Lexicon>,
    pub tables: &'a Tables,
}

impl Reporter<'_> {
    /// The conflicts of each cause, those of the latest layer first.
    pub fn by_cause<'c>(
        &self,
        conflicts: impl IntoIterator<Item = &'c Conflict>,
    ) -> Vec<(Cause, Vec<&'c Conflict>)> {
        let mut causes: Vec<(Cause, Vec<&Conflict>)> = vec![];
        let mut indexes = HashMap::new();
        for conflict in conflicts {
            let index = *indexes.entry(self.cause(conflict)).or_insert_with_key(|cause| {
                causes.push((cause.clone(), vec![]));
                causes.len() - 1
            });
            causes[index].1.push(conflict);
        }
        for (_, conflicts) in &mut causes {
            conflicts.sort_by_cached_key(|conflict| {
                let layer = self.grammar.productions[self.culprit(conflict)].layer;
                (std::cmp::Reverse(layer), conflict.reductions[0])
            });
        }
        causes
    }

    fn cause(&self, conflict: &Conflict) -> Cause {
        if conflict.shifts.is_empty() {
            return Cause::ReduceReduce(self.written(&conflict.reductions));
        }
        if let [reduced] = conflict.reductions[..]
            && let Some(operand) = self.operand(conflict, reduced)
        {
            return Cause::Operators(operand);
        }
        Cause::ShiftReduce(self.written(&conflict.reductions))
    }

    /// The nonterminal that ends a rule of a conflict, if an operator that could be shifted takes it too.
    pub fn operand(&self, conflict: &Conflict, reduced: usize) -> Option<Sym> {
        let rules = &self.syntax.cfg.rules;
        let [_, .., operand @ Sym::Nonterminal(_)] = rules[reduced].rhs[..] else { return None };
        let opening = [operand, Sym::Terminal(conflict.terminal)];
        let takes_it =
            |&rule: &usize| rules[rule].rhs.starts_with(&opening) && !self.is_of_list(rule);
        let is_taken = conflict.shifts.iter().any(takes_it);
        (is_taken && !self.is_of_list(reduced)).then_some(operand)
    }

    /// The productions behind some rules, each once.
    pub fn written(&self, rules: &[usize]) -> Vec<ProductionId> {
        let mut productions: Vec<_> =
            rules.iter().map(|&rule| self.syntax.written(self.grammar, rule)).collect();
        productions.sort_unstable();
        productions.dedup();
        productions
    }

    /// The involved production of the latest layer, which is the one that the user can change.
    pub fn culprit(&self, conflict: &Conflict) -> ProductionId {
        let written = |rule: &usize| self.syntax.written(self.grammar, *rule);
        let layer = |production: ProductionId| self.grammar.productions[production].layer;
        let involved = conflict.reductions.iter().chain(&conflict.shifts).map(written);
        involved.fold(written(&conflict.reductions[0]), |best, next| {
            if layer(next) > layer(best) { next } else { best }
        })
    }

    /// Whether a rule makes an element of a list. No `%prec` reaches such a rule.
    pub fn is_of_list(&self, rule: usize) -> bool {
        self.grammar.group_of(self.syntax.productions[rule]).is_some()
    }

    /// A rule as the parser has it, with its options chosen.
    pub fn show_rule(&self, rule: usize) -> String {
        let cfg = &self.syntax.cfg;
        let words: Vec<&str> = cfg.rules[rule].rhs.iter().map(|&symbol| cfg.name(symbol)).collect();
        let right = if words.is_empty() { "%empty".into() } else { words.join(" ") };
        format!("{} -> {right}", cfg.nonterminals[cfg.rules[rule].lhs])
    }
}
