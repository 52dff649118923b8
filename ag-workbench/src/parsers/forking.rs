//! An LR parser that tries every action of a conflict, so that it finds each tree that precedence leaves.
//!
//! Stacks and reductions are linked lists that share their tails, so a fork is three numbers. With
//! `E -> E + E | n` and the input `n + n + n`, there is one fork, before the second `+`:
//!
//! ```text
//! stack E + E    shift now, and note "reduce" for later    gives n + (n + n)
//! stack E + E    take up the note, and reduce              gives (n + n) + n
//! ```
//!
//! An input that meets no conflict takes linear time. Otherwise the search has a budget.

use std::collections::{BTreeSet, HashMap};

use attrgram_syntax::left_parse::{Stop, mirror};
use attrgram_syntax::lr::{Action, Cfg, Tables};

/// The most reductions in all.
const MAX_REDUCTIONS: usize = 10_000_000;
/// The most steps after the first fork: this many, and so many more for each token.
const BASE_BUDGET: usize = 500_000;
const BUDGET_PER_TOKEN: usize = 20;

/// Linked lists of numbers in one array. List 0 is the empty one.
struct Lists(Vec<(u32, u32)>);

impl Lists {
    fn new() -> Lists {
        Lists(vec![(0, 0)])
    }

    fn push(&mut self, head: usize, tail: u32) -> u32 {
        self.0.push((head as u32, tail));
        self.0.len() as u32 - 1
    }

    fn head(&self, list: u32) -> usize {
        self.0[list as usize].0 as usize
    }

    fn tail(&self, list: u32) -> u32 {
        self.0[list as usize].1
    }

    fn items(&self, mut list: u32) -> Vec<usize> {
        let mut items = vec![];
        while list != 0 {
            items.push(self.head(list));
            list = self.tail(list);
        }
        items
    }
}

/// Where a parse has come to.
#[derive(Clone, Copy)]
struct Configuration {
    states: u32,
    reduced: u32,
    next: usize,
}

/// The left parses of at most `cap` trees of `input`, which ends with the end of input.
pub fn parse(
    cfg: &Cfg,
    tables: &Tables,
    input: &[usize],
    cap: usize,
) -> Result<Vec<Vec<usize>>, Stop> {
    let conflicts = tables.conflicts.iter().map(|own| ((own.state, own.terminal), &own.reductions));
    let conflicts: HashMap<_, _> = conflicts.collect();
    let mut stacks = Lists::new();
    let mut reductions = Lists::new();
    let mut trees = vec![];
    let mut furthest = 0;
    let mut expected = BTreeSet::new();
    let mut budget: Option<usize> = None;
    let start = Configuration { states: stacks.push(0, 0), reduced: 0, next: 0 };
    // Each has the action that is still to be tried there, if it is a fork.
    let mut pending = vec![(start, None)];
    while let Some((mut at, postponed)) = pending.pop() {
        let state = stacks.head(at.states);
        let terminal = input[at.next];
        let action = postponed.unwrap_or(tables.actions[state][terminal]);
        if postponed.is_none()
            && let Some(rules) = conflicts.get(&(state, terminal))
        {
            let others = rules.iter().rev().map(|&rule| Action::Reduce(rule));
            pending.extend(others.filter(|&other| other != action).map(|other| (at, Some(other))));
            budget.get_or_insert(BASE_BUDGET + BUDGET_PER_TOKEN * input.len());
        }
        if let Some(left) = &mut budget {
            *left = left.checked_sub(1).ok_or_else(|| {
                let help = "declare the precedence of its operators, as with `%left`";
                Stop::GaveUp(format!("this input can be read in too many ways\n{help}"))
            })?;
        }
        match action {
            Action::Shift(state) => {
                at.states = stacks.push(state, at.states);
                at.next += 1;
                pending.push((at, None));
            }
            Action::Reduce(_) if reductions.0.len() > MAX_REDUCTIONS => {
                return Err(Stop::GaveUp(format!("the tree has more than {MAX_REDUCTIONS} nodes")));
            }
            Action::Reduce(id) => {
                let rule = &cfg.rules[id];
                let below = rule.rhs.iter().fold(at.states, |states, _| stacks.tail(states));
                let state = tables.goto(stacks.head(below), rule.lhs);
                at.states = stacks.push(state.expect("a reduction has its goto"), below);
                at.reduced = reductions.push(id, at.reduced);
                pending.push((at, None));
            }
            Action::Accept => {
                trees.push(mirror(cfg, &reductions.items(at.reduced)));
                if trees.len() == cap {
                    break;
                }
            }
            Action::Error if at.next < furthest => {}
            Action::Error => {
                if at.next > furthest {
                    expected.clear();
                    furthest = at.next;
                }
                let row = &tables.actions[state];
                expected.extend((0..row.len()).filter(|&other| row[other] != Action::Error));
            }
        }
    }
    match trees.is_empty() {
        true => Err(Stop::Rejected(furthest, Vec::from_iter(expected))),
        false => Ok(trees),
    }
}

#[cfg(test)]
mod tests {
    use attrgram_syntax::{earley, lr};

    use super::*;

    #[test]
    fn it_finds_the_trees_that_earley_does() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut ambiguous = 0;
        for text in [
            "E -> E + E | E * E | ( E ) | n",
            "S -> i S | i S e S | a",
            "P -> a P a | b P b | a | b | ε",
            "S -> A a a | B a b\nA -> c\nB -> c",
        ] {
            let cfg = crate::bnf::read(text).0.unwrap().cfg;
            let tables = lr::build(&cfg, lr::Method::Minimal).unwrap();
            for _ in 0..3000 {
                let length = random.usize(0..8);
                let mut input = Vec::from_iter((0..length).map(|_| random.usize(0..cfg.end())));
                input.push(cfg.end());
                let sorted = |found: Result<Vec<_>, Stop>| found.ok().map(BTreeSet::from_iter);
                let trees = sorted(parse(&cfg, &tables, &input, 1000));
                assert_eq!(trees, sorted(earley::parse(&cfg, &input, 1000)), "{text}: {input:?}");
                ambiguous += usize::from(trees.is_some_and(|trees| trees.len() > 1));
            }
        }
        assert!(ambiguous > 0);
    }
}
