//! Words the example of a conflict: an input, and its two readings.

use super::Build;
use super::causes::Reporter;
use crate::fault::Fault;
use crate::lr::{Cfg, Conflict, Derivation, Example, Item, MAX_CONTEXT, Reading, Sym};

/// How many items are shown where there is no example.
const MAX_ITEMS: usize = 6;

impl Reporter<'_> {
    pub fn show_example(&self, conflict: &Conflict, example: &Example, fault: &mut Fault) {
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
        let differ = |show: fn(&Derivation, &Cfg) -> String| {
            show(&example.reduce.derivation, cfg) != show(&example.other.derivation, cfg)
        };
        for (action, reading) in readings {
            let tree = if differ(Derivation::show_short) {
                reading.derivation.show_short(cfg)
            } else if differ(Derivation::show) {
                reading.derivation.show(cfg)
            } else {
                format!("{}, by {}", reading.derivation.show_short(cfg), self.origin(reading.rule))
            };
            fault.note(if example.ambiguous {
                format!("{action:6}: {tree}")
            } else {
                format!("{action:6}: `{}` needs {tree}", self.show_input(reading))
            });
        }
    }

    /// Tells a rule from another with the same symbols.
    fn origin(&self, rule: usize) -> String {
        let production = self.grammar.show_production(self.syntax.written(self.grammar, rule));
        let parts = self.empty_parts(rule).into_iter();
        let parts = Vec::from_iter(parts.map(|(number, name)| format!("part {number}, `{name}`")));
        if parts.is_empty() {
            return format!("`{production}`");
        }
        format!("`{production}` with nothing for {}", parts.join(", or "))
    }

    /// The lists and options that a rule leaves out, each with its number: `2.1` is the first
    /// part within the second.
    pub fn empty_parts(&self, rule: usize) -> Vec<(String, &str)> {
        let mut found = vec![];
        self.add_empty_parts(&self.syntax.reductions[rule].0, "", &mut found);
        found
    }

    fn add_empty_parts<'s>(
        &'s self,
        build: &Build,
        outer: &str,
        found: &mut Vec<(String, &'s str)>,
    ) {
        let Build::Make { production, operands } = build else { return };
        let first = self.grammar.group_of(*production).map_or(1, |group| group.first_member());
        let parts = self.grammar.productions[*production].parsed().zip(operands);
        for ((at, part), operand) in parts.filter(|((at, _), _)| *at >= first) {
            let number = format!("{outer}{}", at - first + 1);
            if matches!(operand, Build::Make { operands, .. } if operands.is_empty()) {
                found.push((number, &part.name));
            } else {
                self.add_empty_parts(operand, &format!("{number}."), found);
            }
        }
    }

    /// For a conflict that no input has, since only the merging of contexts made it.
    pub fn show_items(&self, conflict: &Conflict, fault: &mut Fault) {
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
        for (item, _) in shifting.take(MAX_ITEMS) {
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
