//! The rules that a new spec will have, while they are adjusted to the notation.

use std::collections::{BTreeSet, HashSet};

use attrgram_engine::__private::printable;
use attrgram_syntax::lr::{Cfg, Dialect, Rule, Sets, Sym, Tables};

use crate::grammar::{Grammar, Origin};

/// A copy of a grammar's rules and precedence, with the same symbols.
pub struct Outline<'a> {
    pub grammar: &'a Grammar,
    pub cfg: Cfg,
    /// For each rule.
    pub comments: Vec<Vec<String>>,
    /// For each level, what `%prec` should call it.
    pub level_names: Vec<Option<String>>,
    /// The tables that the spec will get, if they were built.
    pub tables: Option<Tables>,
    pub warnings: Vec<String>,
}

impl<'a> Outline<'a> {
    pub fn new(grammar: &'a Grammar) -> Self {
        let mut cfg = grammar.cfg.clone();
        cfg.precedence.dialect = Dialect::Textbook;
        let mut level_names = vec![None; cfg.precedence.assoc.len()];
        if let Origin::Yacc { level_names: names, end, .. } = &grammar.origin {
            level_names.clone_from(names);
            // A spec's parser looks for the end of input by itself.
            for rule in &mut cfg.rules {
                rule.rhs.retain(|&symbol| Some(symbol) != end.map(Sym::Terminal));
            }
        }
        let comments = grammar.comments.clone();
        Outline { grammar, cfg, comments, level_names, tables: None, warnings: Vec::new() }
    }

    /// Drops the rules that add no sentence and that a spec may not have: those that never end, those
    /// that are stated twice, and `A -> A`.
    pub fn drop_needless_rules(&mut self) {
        let productive = Sets::new(&self.cfg).productive_rules;
        if !productive.iter().any(|rule| self.cfg.rules[rule].lhs == self.cfg.start) {
            let warning = "the start symbol derives no input, so the spec will not compile yet";
            return self.warnings.push(warning.into());
        }
        let rules = std::mem::take(&mut self.cfg.rules);
        let comments = std::mem::take(&mut self.comments);
        let mut seen = HashSet::new();
        let mut dropped = Vec::new();
        for (id, (rule, comment)) in rules.into_iter().zip(comments).enumerate() {
            let is_loop = rule.rhs == [Sym::Nonterminal(rule.lhs)];
            if productive.contains(id) && !is_loop && seen.insert((rule.lhs, rule.rhs.clone())) {
                self.cfg.rules.push(rule);
                self.comments.push(comment);
            } else {
                dropped.push(id);
            }
        }
        if let Some(&first) = dropped.first() {
            let rule = printable(&self.grammar.rule(first));
            self.warnings.push(match dropped.len() - 1 {
                0 => format!("`{rule}` adds no sentence, and is left out"),
                more => format!("`{rule}` and {more} more add no sentence, and are left out"),
            });
        }
    }

    pub fn used_terminals(&self) -> BTreeSet<usize> {
        self.cfg.rules.iter().flat_map(terminals).collect()
    }
}

/// The terminals on a rule's right side.
pub fn terminals(rule: &Rule) -> impl Iterator<Item = usize> {
    rule.rhs.iter().filter_map(|symbol| match *symbol {
        Sym::Terminal(terminal) => Some(terminal),
        Sym::Nonterminal(_) => None,
    })
}
