//! Chooses the start symbol, which EBNF does not name. Many files begin with `letter` and `digit`.

use std::collections::{HashMap, HashSet};

use attrgram_syntax::lr::Cfg;

use super::rules::Rule;
use crate::bnf::Faults;
use crate::useless;

/// The most rules that are tried.
const MAX_TRIED: usize = 50;
const ADVICE: &str = "to choose another, begin the file with `start = name ;`";

/// It is the first rule, unless a rule that no other uses leads to that one. Of several such, it is
/// the one that leads to most.
pub fn choose(cfg: &mut Cfg, rules: &[Rule], faults: &mut Faults) {
    let mut numbers = HashMap::new();
    let mut places = Vec::new();
    for rule in rules {
        numbers.entry(rule.name.as_str()).or_insert_with(|| {
            places.push(rule.span);
            places.len() - 1
        });
    }
    // The productions no longer have the names in an exception.
    let mut uses = vec![Vec::new(); places.len()];
    let mut is_excepted = vec![false; places.len()];
    for rule in rules {
        let user = numbers[rule.name.as_str()];
        rule.right.visit_names(false, &mut |name, in_exception| {
            if let Some(&used) = numbers.get(name).filter(|&&used| used != user) {
                uses[user].push(used);
                is_excepted[used] |= in_exception;
            }
        });
    }
    let used: HashSet<usize> = uses.iter().flatten().copied().collect();
    let unused = (1..places.len()).rev().filter(|nonterminal| !used.contains(nonterminal));
    let mut most = 0;
    for candidate in unused.take(MAX_TRIED) {
        let reached = reached(&uses, vec![candidate]);
        if reached.contains(&0) && reached.len() > most {
            most = reached.len();
            cfg.start = candidate;
        }
    }
    if cfg.start != 0 {
        let name = &cfg.nonterminals[cfg.start];
        let message =
            format!("`{name}` is taken for the start symbol, since no rule uses it; {ADVICE}");
        faults.warning(places[cfg.start], message);
    }
    let excused = reached(&uses, (0..places.len()).filter(|&id| is_excepted[id]).collect());
    let checked = places.into_iter().enumerate().filter(|(id, _)| !excused.contains(id));
    useless::warn(cfg, checked, ADVICE, faults);
}

fn reached(uses: &[Vec<usize>], mut pending: Vec<usize>) -> HashSet<usize> {
    let mut reached = HashSet::from_iter(pending.iter().copied());
    while let Some(nonterminal) = pending.pop() {
        pending.extend(uses[nonterminal].iter().filter(|&&used| reached.insert(used)));
    }
    reached
}
