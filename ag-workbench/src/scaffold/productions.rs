//! Writes the productions of a new spec.

use std::collections::HashMap;

use attrgram_engine::__private::printable;
use attrgram_syntax::lr::{Rule, Sym};

use super::names::Names;
use super::outline::Outline;

/// The start symbol's come first. `precs` has what follows `%prec` in each rule.
pub fn lines(outline: &Outline, names: &Names, precs: &[Option<String>]) -> Vec<String> {
    let cfg = &outline.cfg;
    let mut order = Vec::from_iter(0..cfg.rules.len());
    // The rule for a mid-rule action would part the alternatives around it.
    let is_action = |lhs: usize| cfg.nonterminals[lhs].starts_with("$@");
    order.sort_by_key(|&id| (cfg.rules[id].lhs != cfg.start, is_action(cfg.rules[id].lhs)));
    let mut lines = Vec::new();
    let mut previous = None;
    for id in order {
        let rule = &cfg.rules[id];
        let left = &names.nonterminals[rule.lhs];
        let head = match previous.replace(rule.lhs) == Some(rule.lhs) {
            true => format!("{}  |", " ".repeat(left.chars().count())),
            false => format!("{left} ->"),
        };
        let right = right_side(rule, names);
        let prec = precs[id].as_ref().map(|word| format!(" %prec {word}")).unwrap_or_default();
        let comments = &outline.comments[id];
        if comments.is_empty() {
            lines.push(format!("{head} {right}{prec} {{ }}"));
            continue;
        }
        lines.push(format!("{head} {right}{prec} {{"));
        let comments = comments.iter().flat_map(|comment| comment.lines());
        lines.extend(comments.map(|comment| format!("    // {}", printable(comment))));
        lines.push("}".into());
    }
    lines
}

/// A name that occurs several times in the production gets subscripts.
fn right_side(rule: &Rule, names: &Names) -> String {
    if rule.rhs.is_empty() {
        return "%empty".into();
    }
    let mut counts = HashMap::from([(Sym::Nonterminal(rule.lhs), 1)]);
    rule.rhs.iter().for_each(|&symbol| *counts.entry(symbol).or_default() += 1);
    let mut turns = HashMap::<Sym, usize>::new();
    let word = |&symbol: &Sym| {
        let name = match symbol {
            Sym::Terminal(terminal) => &names.terminals[terminal],
            Sym::Nonterminal(nonterminal) => &names.nonterminals[nonterminal],
        };
        if counts[&symbol] == 1 || name.starts_with(['"', '%']) {
            return name.clone();
        }
        let turn = turns.entry(symbol).or_default();
        *turn += 1;
        let subscripted = format!("{name}{turn}");
        // A subscript cannot follow a digit, or be read as part of another symbol's name.
        let is_taken = |end| names.taken.contains(&subscripted[..end]);
        let is_clear = !(name.len() + 1..=subscripted.len()).any(is_taken)
            && !name.ends_with(|c: char| c.is_ascii_digit());
        if is_clear {
            return subscripted;
        }
        let mut label = format!("{name}_{turn}");
        while names.taken.contains(&label) {
            label.push('_');
        }
        format!("{label}:{name}")
    };
    Vec::from_iter(rule.rhs.iter().map(word)).join(" ")
}
