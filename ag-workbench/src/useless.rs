//! Warns of the nonterminals of a yacc or EBNF file that take part in no sentence.

use std::collections::HashSet;

use attrgram_engine::Span;
use attrgram_syntax::lr::{Cfg, Sets};

use crate::bnf::Faults;

/// The most names that a message lists.
const MAX_LISTED: usize = 8;
/// A grammar with more will be refused as too large.
const MAX_NONTERMINALS: usize = 5_000;

/// Looks at some nonterminals, each with its place. `advice` says how to choose the start symbol.
pub fn warn(
    cfg: &Cfg,
    named: impl Iterator<Item = (usize, Span)>,
    advice: &str,
    faults: &mut Faults,
) {
    if cfg.nonterminals.len() > MAX_NONTERMINALS {
        return;
    }
    let sets = Sets::new(cfg);
    let productive: HashSet<usize> =
        sets.productive_rules.iter().map(|rule| cfg.rules[rule].lhs).collect();
    let (ending, endless): (Vec<_>, Vec<_>) = named.partition(|(id, _)| productive.contains(id));
    let names =
        |some: &[(usize, Span)]| listed(some.iter().map(|&(id, _)| cfg.nonterminals[id].as_str()));
    if let Some(&(_, place)) = endless.first() {
        let message = format!(
            "no string of terminals comes of {}; add an alternative that ends the recursion",
            names(&endless)
        );
        faults.warning(place, message);
    }
    let unreached =
        Vec::from_iter(ending.into_iter().filter(|&(id, _)| !sets.reachable.contains(id)));
    if let Some(&(_, place)) = unreached.first().filter(|_| productive.contains(&cfg.start)) {
        let start = &cfg.nonterminals[cfg.start];
        let message = format!(
            "{} cannot be reached from the start symbol `{start}`; {advice}",
            names(&unreached)
        );
        faults.warning(place, message);
    }
}

/// Some names in backticks, as a message lists them.
pub fn listed<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let more = names.len().saturating_sub(MAX_LISTED);
    let shown = Vec::from_iter(names.take(MAX_LISTED).map(|name| format!("`{name}`"))).join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}
