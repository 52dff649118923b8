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
//! error shows the state's items instead.

use std::collections::HashMap;

use super::{Lexicon, Syntax};
use crate::fault::{Fault, Faults, listed};
use crate::lr::{self, Conflict, Example, Item, MAX_CONTEXT, Method, Reading, Sym, Tables};
use crate::model::{Grammar, ProductionId};

/// Each error costs a search for an example, and later ones often go with the first.
const MAX_REPORTED: usize = 20;
/// How many conflicts of one cause are searched for an example.
const MAX_SEARCHES: usize = 3;
/// How many lookaheads a message names.
const MAX_NAMED: usize = 6;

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
    pub fn report(&self, method: Method, faults: &mut Faults) {
        let weaker = match method {
            Method::Slr => Some("slr"),
            Method::Lalr => Some("lalr"),
            Method::Minimal | Method::Canonical => None,
        };
        let default_has_none =
            || lr::build(&self.syntax.cfg, Method::Minimal).is_ok_and(|t| t.conflicts.is_empty());
        let needless_option = if weaker.is_some() && default_has_none() { weaker } else { None };
        let causes = self.by_cause();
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

    /// The conflicts of each cause, those of the latest layer first.
    fn by_cause(&self) -> Vec<(Cause, Vec<&Conflict>)> {
        let mut causes: Vec<(Cause, Vec<&Conflict>)> = vec![];
        let mut indexes = HashMap::new();
        for conflict in &self.tables.conflicts {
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
        let rules = &self.syntax.cfg.rules;
        if conflict.shifts.is_empty() {
            return Cause::ReduceReduce(self.written(&conflict.reductions));
        }
        if let [reduced] = conflict.reductions[..]
            && let [_, .., operand @ Sym::Nonterminal(_)] = rules[reduced].rhs[..]
            && let opening = [operand, Sym::Terminal(conflict.terminal)]
            && conflict.shifts.iter().any(|&rule| rules[rule].rhs.starts_with(&opening))
        {
            return Cause::Operators(operand);
        }
        Cause::ShiftReduce(self.written(&conflict.reductions))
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
    fn culprit(&self, conflict: &Conflict) -> ProductionId {
        let written = |rule: &usize| self.syntax.written(self.grammar, *rule);
        let layer = |production: ProductionId| self.grammar.productions[production].layer;
        let involved = conflict.reductions.iter().chain(&conflict.shifts).map(written);
        involved.fold(written(&conflict.reductions[0]), |best, next| {
            if layer(next) > layer(best) { next } else { best }
        })
    }

    fn report_cause<'f>(
        &self,
        cause: &Cause,
        conflicts: &[&Conflict],
        faults: &'f mut Faults,
    ) -> &'f mut Fault {
        let cfg = &self.syntax.cfg;
        let explained = conflicts.iter().take(MAX_SEARCHES).find_map(|&conflict| {
            lr::explain(cfg, self.tables, conflict).map(|example| (conflict, Some(example)))
        });
        let (conflict, example) = explained.unwrap_or((conflicts[0], None));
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
        ending.dedup();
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

    /// A rule as the parser has it, with its options chosen.
    pub fn show_rule(&self, rule: usize) -> String {
        let cfg = &self.syntax.cfg;
        let words: Vec<&str> = cfg.rules[rule].rhs.iter().map(|&symbol| cfg.name(symbol)).collect();
        let right = if words.is_empty() { "%empty".into() } else { words.join(" ") };
        format!("{} -> {right}", cfg.nonterminals[cfg.rules[rule].lhs])
    }

    fn show_example(&self, conflict: &Conflict, example: &Example, fault: &mut Fault) {
        let cfg = &self.syntax.cfg;
        let other_action = match (conflict.shifts.len(), conflict.reductions.len()) {
            (0, 1) => "accept",
            (0, _) => "reduce",
            _ => "shift",
        };
        let readings = [("reduce", &example.reduce), (other_action, &example.other)];
        if example.ambiguous {
            let input = self.show_input(&example.reduce);
            fault.note(format!(
                "the grammar is ambiguous: `{input}` has two parses, which differ at the •"
            ));
        } else {
            fault.note(
                "two inputs look alike up to the token after the •, where the parser must choose",
            );
        }
        for (action, reading) in readings {
            let tree = reading.derivation.show(cfg);
            fault.note(if example.ambiguous {
                format!("{action:6}: {tree}")
            } else {
                format!("{action:6}: `{}` needs {tree}", self.show_input(reading))
            });
        }
    }

    /// For a conflict that no input has, since only the merging of contexts made it.
    fn show_items(&self, conflict: &Conflict, fault: &mut Fault) {
        let cfg = &self.syntax.cfg;
        let ahead = Sym::Terminal(conflict.terminal);
        fault.note("this kind of parser merges contexts that the grammar keeps apart, and so has these choices at once");
        for &rule in &conflict.reductions {
            fault.note(format!(
                "reduce: {}",
                Item { rule, dot: cfg.rules[rule].rhs.len() }.show(cfg)
            ));
        }
        let shifting = self.tables.automaton.items(conflict.state).filter(|(item, _)| {
            conflict.shifts.contains(&item.rule)
                && cfg.rules[item.rule].rhs.get(item.dot) == Some(&ahead)
        });
        for (item, _) in shifting.take(MAX_NAMED) {
            fault.note(format!("shift : {}", item.show(cfg)));
        }
    }

    /// An input as it would be typed. A token that would not show goes by its name.
    fn show_input(&self, reading: &Reading) -> String {
        let word = |&terminal: &usize| {
            let text = self.lexicon.and_then(|lexicon| lexicon.example(terminal));
            let visible =
                |text: &&str| !text.contains(|c: char| c.is_whitespace() || c.is_control());
            text.filter(visible).unwrap_or(self.syntax.terminal_name(terminal))
        };
        let mut words: Vec<&str> = reading.input.iter().map(word).collect();
        if words.len() - reading.dot >= MAX_CONTEXT {
            words.push("…");
        }
        words.insert(reading.dot, "•");
        if reading.dot >= MAX_CONTEXT {
            words.insert(0, "…");
        }
        words.join(" ")
    }
}
