//! Earley's parser, which takes any context-free grammar, and the trees of its forest.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, VecDeque};

use attrgram_syntax::lr::{Cfg, Sets, Sym};

use super::{MAX_TREE, Stop};

/// The most times that a dot is moved. An ambiguous input can take the cube of its length.
const MAX_WORK: usize = 5_000_000;

/// The first way to any item or node uses only earlier ones, so first ways always make a finite tree.
struct Item {
    rule: usize,
    dot: usize,
    origin: usize,
    /// The item with the dot one symbol earlier, and the node of that symbol if it is a nonterminal.
    ways: Vec<(usize, Option<usize>)>,
}

#[derive(Default)]
struct Chart {
    items: Vec<Item>,
    /// A node is a nonterminal over a part of the input. These are its finished items.
    nodes: Vec<Vec<usize>>,
    /// The items at the current position, by rule, dot and origin.
    current: HashMap<(usize, usize, usize), usize>,
    work: usize,
}

impl Chart {
    fn add(
        &mut self,
        key @ (rule, dot, origin): (usize, usize, usize),
        way: Option<(usize, Option<usize>)>,
    ) {
        let id = *self.current.entry(key).or_insert(self.items.len());
        if id == self.items.len() {
            self.items.push(Item { rule, dot, origin, ways: vec![] });
        }
        self.items[id].ways.extend(way);
        self.work += 1;
    }

    fn advance(&mut self, item: usize, over: Option<usize>) {
        let Item { rule, dot, origin, .. } = self.items[item];
        self.add((rule, dot + 1, origin), Some((item, over)));
    }
}

/// At most `cap` trees of `input`, which ends with the end of input.
pub fn parse(cfg: &Cfg, input: &[usize], cap: usize) -> Result<Vec<Vec<usize>>, Stop> {
    let mut rules = vec![vec![]; cfg.nonterminals.len()];
    Sets::new(cfg).productive_rules.iter().for_each(|rule| rules[cfg.rules[rule].lhs].push(rule));
    let mut chart = Chart::default();
    let mut next = 0;
    // By position and nonterminal.
    let mut waiting: HashMap<_, Vec<usize>> = HashMap::from([((0, cfg.start), vec![])]);
    rules[cfg.start].iter().for_each(|&rule| chart.add((rule, 0, 0), None));
    for (position, &token) in input.iter().enumerate() {
        // The nodes that end here, by nonterminal and origin.
        let mut ended = HashMap::new();
        let mut scanning = vec![];
        while let Some(&Item { rule, dot, origin, .. }) = chart.items.get(next) {
            match (cfg.rules[rule].rhs.get(dot), cfg.rules[rule].lhs) {
                (Some(&Sym::Terminal(terminal)), _) => scanning.push((terminal, next)),
                (Some(&Sym::Nonterminal(wanted)), _) => {
                    let predict = || {
                        rules[wanted].iter().for_each(|&rule| chart.add((rule, 0, position), None));
                        vec![]
                    };
                    waiting.entry((position, wanted)).or_insert_with(predict).push(next);
                    if let Some(&empty) = ended.get(&(wanted, position)) {
                        chart.advance(next, Some(empty));
                    }
                }
                (None, lhs) => match ended.entry((lhs, origin)) {
                    Entry::Occupied(known) => chart.nodes[*known.get()].push(next),
                    Entry::Vacant(new) => {
                        let node = *new.insert(chart.nodes.len());
                        chart.nodes.push(vec![next]);
                        waiting[&(origin, lhs)]
                            .iter()
                            .for_each(|&item| chart.advance(item, Some(node)));
                    }
                },
            }
            if chart.work > MAX_WORK {
                return Err(Stop::GaveUp(format!(
                    "parsing by Earley's method takes more than {MAX_WORK} steps\ntry a shorter input"
                )));
            }
            next += 1;
        }
        let root = ended.get(&(cfg.start, 0)).copied();
        if let Some(root) = root.filter(|_| token == cfg.end()) {
            return trees(&chart, root, cap);
        }
        chart.current = HashMap::new();
        scanning
            .iter()
            .filter(|(terminal, _)| *terminal == token)
            .for_each(|&(_, item)| chart.advance(item, None));
        if chart.current.is_empty() {
            let expected =
                scanning.iter().map(|&(terminal, _)| terminal).chain(root.map(|_| cfg.end()));
            return Err(Stop::Rejected(position, Vec::from_iter(BTreeSet::from_iter(expected))));
        }
    }
    Err(Stop::Rejected(input.len(), vec![cfg.end()]))
}

/// A tree is a run of choices. Those that depart least from the first ways come first.
fn trees(chart: &Chart, root: usize, cap: usize) -> Result<Vec<Vec<usize>>, Stop> {
    let mut found = vec![];
    let mut planned = VecDeque::from([vec![]]);
    let mut size = 0;
    while let Some(plan) = planned.pop_front() {
        let mut made = vec![];
        let mut rules = vec![];
        let mut pending = vec![root];
        let mut choose = |count: usize| {
            if count == 1 {
                return 0;
            }
            let choice = plan.get(made.len()).copied();
            let room = cap.saturating_sub(found.len() + planned.len() + 1);
            let others = (1..count).take(if choice.is_none() { room } else { 0 });
            planned.extend(others.map(|other| [&made[..], &[other]].concat()));
            made.push(choice.unwrap_or(0));
            choice.unwrap_or(0)
        };
        while let Some(node) = pending.pop() {
            let mut item = &chart.items[chart.nodes[node][choose(chart.nodes[node].len())]];
            rules.push(item.rule);
            size += 1;
            if size > MAX_TREE {
                return Err(Stop::too_large());
            }
            while item.dot > 0 {
                let (earlier, child) = item.ways[choose(item.ways.len())];
                pending.extend(child);
                item = &chart.items[earlier];
            }
        }
        found.push(rules);
    }
    Ok(found)
}
