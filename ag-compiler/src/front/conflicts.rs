//! Reports the conflicts of a parser, one error for each cause.
//!
//! `E -> E1 "+" E2 | E1 "*" E2 | NUM` has four conflicts: after either production, on either
//! operator. In each, a rule that ends in `E` meets one that starts with `E` and the lookahead. So
//! they have one cause, the operators of `E`, and make one error. For one of them [`lr::explain`]
//! finds an input with its two readings:
//!
//! ```text
//! NUM + NUM • + NUM
//! reduce:  (E + E) + E
//! shift:   E + (E + E)
//! ```
//!
//! `advice` then gives the precedence lines that settle all four. Where no input is found, the
//! error shows the state's items instead. Before all this, `culprits` takes out the conflicts that
//! come from a production with no part in them.

use std::collections::HashSet;

use super::causes::{Cause, Reporter};
use super::culprits::Culprits;
use crate::fault::{Fault, Faults, listed};
use crate::lr::{self, Conflict, Example, Method};
use crate::model::{Production, ProductionId};

/// Each error costs a search for an example, and later ones often go with the first.
const MAX_REPORTED: usize = 20;
/// How many conflicts of one cause are searched for an example.
const MAX_SEARCHES: usize = 3;
/// How many lookaheads a message names.
const MAX_NAMED: usize = 6;

impl Reporter<'_> {
    pub fn report(&self, method: Method, faults: &mut Faults) {
        let weaker = match method {
            Method::Slr => Some("slr"),
            Method::Lalr => Some("lalr"),
            Method::Lr0 | Method::Minimal | Method::Canonical => None,
        };
        let default_has_none =
            || lr::build(&self.syntax.cfg, Method::Minimal).is_ok_and(|t| t.conflicts.is_empty());
        let needless_option = if weaker.is_some() && default_has_none() { weaker } else { None };
        let culprits = self.culprits();
        self.report_culprits(&culprits, faults);
        let blamed: HashSet<_> = culprits.conflicts.iter().map(|c| (c.state, c.terminal)).collect();
        let others = self.tables.conflicts.iter();
        let causes = self.by_cause(others.filter(|c| !blamed.contains(&(c.state, c.terminal))));
        for (index, (cause, conflicts)) in causes.iter().enumerate().take(MAX_REPORTED) {
            let fault = self.report_cause(cause, conflicts, faults);
            if let Some(option) = needless_option {
                fault.help(format!(
                    "remove `parser = {option}`: the default parser has no conflict on this grammar"
                ));
            }
            if index + 1 == MAX_REPORTED && causes.len() > MAX_REPORTED {
                fault.note(format!("{MAX_REPORTED} of {} conflicts are shown", causes.len()));
            }
        }
    }

    /// The first of some conflicts that has an example, or else the first of all.
    fn explained<'c>(&self, conflicts: &[&'c Conflict]) -> (&'c Conflict, Option<Example>) {
        let explained = conflicts.iter().take(MAX_SEARCHES).find_map(|&conflict| {
            let example = lr::explain(&self.syntax.cfg, self.tables, conflict)?;
            Some((conflict, Some(example)))
        });
        explained.unwrap_or((conflicts[0], None))
    }

    /// One error for all the conflicts that a few productions bring to the others.
    fn report_culprits(&self, culprits: &Culprits, faults: &mut Faults) {
        let Culprits { productions, conflicts } = culprits;
        let [first, others @ ..] = &productions[..] else { return };
        let shown = |production: &ProductionId| self.grammar.show_production(*production);
        let message = format!(
            "{} {} the grammar ambiguous, with conflicts on {}",
            listed(productions.iter().map(shown)),
            if others.is_empty() { "makes" } else { "make" },
            self.lookaheads(conflicts)
        );
        let Production { layer, place, .. } = self.grammar.productions[*first];
        let fault = faults.error(self.grammar.blame(layer, place), message);
        for other in others {
            fault.label(
                self.grammar.productions[*other].place,
                format!("`{}` is here", shown(other)),
            );
        }
        let mut conflicts = conflicts.clone();
        conflicts.sort_by_key(|conflict| !self.written(&conflict.reductions).contains(first));
        if let (conflict, Some(example)) = self.explained(&conflicts) {
            self.show_example(conflict, &example, fault);
        }
        let them = if others.is_empty() { "it" } else { "them" };
        fault.note(format!("without {them}, these {} conflicts are gone", conflicts.len()));
        fault.help(self.advice_on_culprit(*first));
    }

    fn report_cause<'f>(
        &self,
        cause: &Cause,
        conflicts: &[&Conflict],
        faults: &'f mut Faults,
    ) -> &'f mut Fault {
        let (conflict, example) = self.explained(conflicts);
        let culprit = self.culprit(conflict);
        let place = |production: ProductionId| self.grammar.productions[production].place;
        let layer = |production: ProductionId| self.grammar.productions[production].layer;
        let blamed = self.grammar.blame(layer(culprit), place(culprit));
        let fault = faults.error(blamed, self.headline(cause, conflict, conflicts));

        let mut labelled = vec![culprit];
        for (rules, part) in [(&conflict.reductions, "end"), (&conflict.shifts, "go on")] {
            for production in self.written(rules).into_iter().take(MAX_NAMED) {
                if !labelled.contains(&production) {
                    labelled.push(production);
                    let shown = self.grammar.show_production(production);
                    fault.label(place(production), format!("`{shown}` could {part} at that point"));
                }
            }
        }
        if self.grammar.layers.len() > 1 {
            let origin = |&production: &ProductionId| {
                let module = &self.grammar.layers[layer(production)].name;
                format!("`{}` comes from `{module}`", self.grammar.show_production(production))
            };
            fault.note(Vec::from_iter(labelled.iter().map(origin)).join(", and "));
        }
        match &example {
            Some(example) => self.show_example(conflict, example, fault),
            None => self.show_items(conflict, fault),
        }
        let ambiguous = example.is_some_and(|example| example.ambiguous);
        fault.help(self.advice(cause, conflict, conflicts, ambiguous))
    }

    fn headline(&self, cause: &Cause, shown: &Conflict, conflicts: &[&Conflict]) -> String {
        let cfg = &self.syntax.cfg;
        let ahead = self.lookaheads(conflicts);
        let mut ending: Vec<String> = shown.reductions.iter().map(|&r| self.show_rule(r)).collect();
        let mut seen = HashSet::new();
        ending.retain(|rule| seen.insert(rule.clone()));
        match cause {
            Cause::Operators(operand) => format!(
                "shift/reduce conflict on {ahead}: nothing says how the operators of `{}` group",
                cfg.name(*operand)
            ),
            Cause::ShiftReduce(_) => format!(
                "shift/reduce conflict on {ahead}: the parser cannot tell whether to end {} or read on",
                listed(ending)
            ),
            Cause::ReduceReduce(_) if shown.reductions.len() == 1 => format!(
                "conflict on {ahead}: `{}` derives itself through {}",
                cfg.nonterminals[cfg.start],
                listed(ending)
            ),
            // With their lists and options left out, the productions would look the same.
            Cause::ReduceReduce(productions) if ending.len() < productions.len() => format!(
                "reduce/reduce conflict on {ahead}: the parser cannot choose between {}",
                listed(productions.iter().map(|&p| self.grammar.show_production(p)))
            ),
            Cause::ReduceReduce(_) if ending.len() == 1 => format!(
                "reduce/reduce conflict on {ahead}: `{}` matches the same symbols in two ways",
                self.grammar.show_production(self.culprit(shown))
            ),
            Cause::ReduceReduce(_) => format!(
                "reduce/reduce conflict on {ahead}: the parser cannot choose between {}",
                listed(ending)
            ),
        }
    }

    fn lookaheads(&self, conflicts: &[&Conflict]) -> String {
        let mut terminals: Vec<usize> = conflicts.iter().map(|c| c.terminal).collect();
        terminals.sort_unstable();
        terminals.dedup();
        let mut names: Vec<String> =
            terminals.iter().map(|&t| self.syntax.terminal_name(t).to_string()).collect();
        if names.len() > MAX_NAMED {
            let more = names.split_off(MAX_NAMED - 1).len();
            names.push(format!("{more} more tokens"));
        }
        match names.pop() {
            Some(last) if !names.is_empty() => format!("{} and {last}", names.join(", ")),
            last => last.unwrap_or_default(),
        }
    }
}
