//! Earley's parser, which takes any context-free grammar, and the trees of its forest.
//!
//! Each position of the input has a set of items: a rule with a dot, and the *origin* at which the
//! rule began. An item before a nonterminal *predicts* that one's rules. An item before the next
//! token is *scanned* into the next set. A finished item *completes* the items that waited for its
//! left side at its origin. For `S -> S + n | n` and the input `n + n`, where every origin is 0:
//!
//! ```text
//! set 0            S -> • S + n    predicted
//!                  S -> • n        predicted
//! set 1, after n   S -> n •        scanned
//!                  S -> S • + n    completed
//! set 2, after +   S -> S + • n    scanned
//! set 3, after n   S -> S + n •    scanned; it spans the input, which is thus a sentence
//!                  S -> S • + n    completed
//! ```
//!
//! Each item keeps a link for each way in which it came about. These make a shared forest.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, VecDeque};

use crate::left_parse::{MAX_TREE, Stop};
use crate::lr::{Cfg, Sets, Sym};

/// The most times that a dot is moved. An ambiguous input can take the cube of its length.
const MAX_WORK: usize = 5_000_000;

/// The first link of an item uses only earlier items, so first links always make a finite tree.
struct Item {
    rule: usize,
    dot: usize,
    origin: usize,
    links: Vec<Link>,
}

/// One way in which an item's dot came to its place.
#[derive(Clone, Copy)]
struct Link {
    /// The item with the dot one symbol earlier.
    predecessor: usize,
    /// The node of that symbol, if it is a nonterminal.
    child: Option<usize>,
}

#[derive(Default)]
struct Chart {
    /// All sets, one after another.
    items: Vec<Item>,
    /// A node is a nonterminal over a part of the input. These are its finished items.
    nodes: Vec<Vec<usize>>,
    /// The items of the last set, by rule, dot and origin.
    current: HashMap<(usize, usize, usize), usize>,
    work: usize,
}

impl Chart {
    /// The item in the last set, which is added if it is new.
    fn add(&mut self, rule: usize, dot: usize, origin: usize) -> &mut Item {
        let id = *self.current.entry((rule, dot, origin)).or_insert(self.items.len());
        if id == self.items.len() {
            self.items.push(Item { rule, dot, origin, links: vec![] });
        }
        self.work += 1;
        &mut self.items[id]
    }

    fn predict(&mut self, rules: &[usize], position: usize) {
        for &rule in rules {
            self.add(rule, 0, position);
        }
    }

    /// Moves an item's dot over a token, or over the node `child`.
    fn advance(&mut self, predecessor: usize, child: Option<usize>) {
        let Item { rule, dot, origin, .. } = self.items[predecessor];
        self.add(rule, dot + 1, origin).links.push(Link { predecessor, child });
    }
}

/// The left parses of at most `cap` trees of `input`, which ends with the end of input.
pub fn parse(cfg: &Cfg, input: &[usize], cap: usize) -> Result<Vec<Vec<usize>>, Stop> {
    let rules_of = Sets::new(cfg).rules_by_lhs(cfg);
    let mut chart = Chart::default();
    chart.predict(&rules_of[cfg.start], 0);
    // By position and nonterminal: the items whose dot is before it there.
    let mut waiting: HashMap<_, Vec<usize>> = HashMap::from([((0, cfg.start), vec![])]);
    let mut id = 0;
    for (position, &token) in input.iter().enumerate() {
        // The nodes that end here, by nonterminal and origin.
        let mut completed = HashMap::new();
        // The items whose dot is before a terminal, each after that terminal.
        let mut scannable = vec![];
        while let Some(&Item { rule, dot, origin, .. }) = chart.items.get(id) {
            let rule = &cfg.rules[rule];
            match rule.rhs.get(dot) {
                Some(&Sym::Terminal(terminal)) => scannable.push((terminal, id)),
                Some(&Sym::Nonterminal(wanted)) => {
                    let waiters = waiting.entry((position, wanted)).or_insert_with(|| {
                        chart.predict(&rules_of[wanted], position);
                        vec![]
                    });
                    waiters.push(id);
                    // An empty node may have been completed before this item came to wait for it.
                    if let Some(&empty) = completed.get(&(wanted, position)) {
                        chart.advance(id, Some(empty));
                    }
                }
                None => match completed.entry((rule.lhs, origin)) {
                    Entry::Occupied(known) => chart.nodes[*known.get()].push(id),
                    Entry::Vacant(new) => {
                        let node = *new.insert(chart.nodes.len());
                        chart.nodes.push(vec![id]);
                        for &waiter in &waiting[&(origin, rule.lhs)] {
                            chart.advance(waiter, Some(node));
                        }
                    }
                },
            }
            if chart.work > MAX_WORK {
                return Err(Stop::GaveUp(format!(
                    "parsing by Earley's method takes more than {MAX_WORK} steps\ntry a shorter input"
                )));
            }
            id += 1;
        }

        let root = completed.get(&(cfg.start, 0)).copied();
        if let Some(root) = root
            && token == cfg.end()
        {
            return trees(&chart, root, cap);
        }
        chart.current = HashMap::new();
        for &(terminal, item) in &scannable {
            if terminal == token {
                chart.advance(item, None);
            }
        }
        if chart.current.is_empty() {
            let mut expected: BTreeSet<_> =
                scannable.iter().map(|&(terminal, _)| terminal).collect();
            if root.is_some() {
                expected.insert(cfg.end());
            }
            return Err(Stop::Rejected(position, Vec::from_iter(expected)));
        }
    }
    Err(Stop::Rejected(input.len(), vec![cfg.end()]))
}

/// Reads trees out of the forest. Those that depart least from the first links come first.
///
/// A tree is a run of choices, one wherever the forest has several items or links. A walk follows a
/// given prefix of choices, then takes each first alternative and queues the others as new prefixes.
fn trees(chart: &Chart, root: usize, cap: usize) -> Result<Vec<Vec<usize>>, Stop> {
    let mut found = vec![];
    let mut prefixes = VecDeque::from([vec![]]);
    let mut size = 0;
    while let Some(prefix) = prefixes.pop_front() {
        let mut choices = vec![];
        let mut choose = |count: usize| {
            if count == 1 {
                return 0;
            }
            if let Some(&choice) = prefix.get(choices.len()) {
                choices.push(choice);
                return choice;
            }
            let room = cap.saturating_sub(found.len() + prefixes.len() + 1);
            for other in (1..count).take(room) {
                prefixes.push_back([&choices[..], &[other]].concat());
            }
            choices.push(0);
            0
        };
        let mut rules = vec![];
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            let finished = &chart.nodes[node];
            let mut item = &chart.items[finished[choose(finished.len())]];
            rules.push(item.rule);
            size += 1;
            if size > MAX_TREE {
                return Err(Stop::too_large());
            }
            while item.dot > 0 {
                let link = item.links[choose(item.links.len())];
                pending.extend(link.child);
                item = &chart.items[link.predecessor];
            }
        }
        found.push(rules);
    }
    Ok(found)
}
