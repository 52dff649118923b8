//! Slow, literal versions of the definitions, which use none of the code under test.

use super::support::{Parse, run};
use crate::lr::{Action, Assoc, Cfg, Sym};
use std::collections::{BTreeMap, BTreeSet};

/// Rule, dot and lookahead.
type ItemSet = BTreeSet<(usize, usize, usize)>;

/// Knuth's canonical LR(1) tables, for levels that are numbered loosest first.
pub struct Canonical {
    pub actions: Vec<Vec<Action>>,
    edges: BTreeMap<(usize, Sym), usize>,
    pub conflict_count: usize,
}

impl Canonical {
    pub fn new(cfg: &Cfg) -> Self {
        let grammar = Grammar::new(cfg);
        let mut states = vec![grammar.close([(cfg.rules.len(), 0, cfg.end())].into())];
        let mut tables =
            Canonical { actions: Vec::new(), edges: BTreeMap::new(), conflict_count: 0 };
        while let Some(items) = states.get(tables.actions.len()).cloned() {
            let state = tables.actions.len();
            let mut kernels: BTreeMap<Sym, ItemSet> = BTreeMap::new();
            let mut finished = vec![Vec::new(); cfg.end() + 1];
            for (rule, dot, t) in items {
                match grammar.sides[rule].get(dot) {
                    Some(&symbol) => {
                        _ = kernels.entry(symbol).or_default().insert((rule, dot + 1, t))
                    }
                    None => finished[t].push(rule),
                }
            }
            for (symbol, kernel) in kernels {
                let target = grammar.close(kernel);
                if !states.contains(&target) {
                    states.push(target.clone());
                }
                tables
                    .edges
                    .insert((state, symbol), states.iter().position(|s| *s == target).unwrap());
            }
            let row: Vec<_> = (0..=cfg.end())
                .map(|t| choose(cfg, t, tables.edges.get(&(state, Sym::Terminal(t))), &finished[t]))
                .collect();
            tables.conflict_count += row.iter().filter(|action| action.is_none()).count();
            tables.actions.push(row.iter().map(|action| action.unwrap_or(Action::Error)).collect());
        }
        tables
    }

    pub fn parse(&self, cfg: &Cfg, input: &[usize]) -> Parse {
        let goto = |state, n| self.edges[&(state, Sym::Nonterminal(n))];
        run(cfg, input, |state, t| self.actions[state][t], goto)
    }
}

/// The action, or `None` for a conflict.
fn choose(cfg: &Cfg, t: usize, shift: Option<&usize>, rules: &[usize]) -> Option<Action> {
    let Some(&target) = shift else {
        return match *rules {
            [] => Some(Action::Error),
            [rule] if rule == cfg.rules.len() => Some(Action::Accept),
            [rule] => Some(Action::Reduce(rule)),
            _ => tightest(cfg, rules).map(Action::Reduce),
        };
    };
    let mut rivals = Vec::new();
    for &rule in rules {
        let ours = cfg.rules[rule].level?;
        let theirs = cfg.terminals[t].level?;
        match cfg.precedence.assoc[ours] {
            _ if ours < theirs => {}
            Assoc::Right if ours == theirs => {}
            Assoc::None if ours == theirs => rivals.push((rule, Action::Error)),
            _ => rivals.push((rule, Action::Reduce(rule))),
        }
    }
    match rivals[..] {
        [] => Some(Action::Shift(target)),
        [(_, action)] => Some(action),
        _ => tightest(cfg, &Vec::from_iter(rivals.iter().map(|rival| rival.0))).map(Action::Reduce),
    }
}

/// The rule whose `%prec` is tighter than that of each other rule.
fn tightest(cfg: &Cfg, rules: &[usize]) -> Option<usize> {
    let stated = |&rule: &usize| cfg.rules.get(rule).filter(|rule| rule.has_prec)?.level;
    let levels: Vec<usize> = rules.iter().map(stated).collect::<Option<_>>()?;
    let wins =
        |&at: &usize| (0..rules.len()).all(|other| other == at || levels[other] < levels[at]);
    (0..rules.len()).find(wins).map(|at| rules[at])
}

struct Grammar<'a> {
    cfg: &'a Cfg,
    /// The right sides, then that of `S' -> S`.
    sides: Vec<Vec<Sym>>,
    /// How each nonterminal's sentences begin; `None` is the empty one.
    first: Vec<BTreeSet<Option<usize>>>,
}

impl<'a> Grammar<'a> {
    fn new(cfg: &'a Cfg) -> Self {
        let mut sides: Vec<_> = cfg.rules.iter().map(|rule| rule.rhs.clone()).collect();
        sides.push(vec![Sym::Nonterminal(cfg.start)]);
        let mut grammar =
            Grammar { cfg, sides, first: vec![BTreeSet::new(); cfg.nonterminals.len()] };
        loop {
            let before = grammar.first.clone();
            for rule in &cfg.rules {
                let first = grammar.first_of(&rule.rhs);
                grammar.first[rule.lhs].extend(first);
            }
            if before == grammar.first {
                return grammar;
            }
        }
    }

    fn first_of(&self, symbols: &[Sym]) -> BTreeSet<Option<usize>> {
        symbols.iter().fold([None].into(), |so_far, &symbol| {
            let next = match symbol {
                Sym::Terminal(t) => &[Some(t)].into(),
                Sym::Nonterminal(n) => &self.first[n],
            };
            so_far.iter().flat_map(|a| next.iter().map(|&b| a.or(b))).collect()
        })
    }

    fn close(&self, mut items: ItemSet) -> ItemSet {
        let mut pending: Vec<_> = items.iter().copied().collect();
        while let Some((rule, dot, t)) = pending.pop() {
            let [Sym::Nonterminal(n), rest @ ..] = &self.sides[rule][dot..] else { continue };
            for (index, rule) in self.cfg.rules.iter().enumerate() {
                if rule.lhs == *n && !self.first_of(&rule.rhs).is_empty() {
                    let predicted =
                        self.first_of(rest).into_iter().map(|u| (index, 0, u.unwrap_or(t)));
                    pending.extend(predicted.filter(|&item| items.insert(item)));
                }
            }
        }
        items
    }
}

/// How many parse trees a sentence has, up to 2.
pub fn tree_count(cfg: &Cfg, input: &[usize]) -> u8 {
    let size = input.len() + 1;
    // By start, then nonterminal, then end.
    let mut trees = vec![vec![vec![0; size]; cfg.nonterminals.len()]; size];
    for start in (0..size).rev() {
        loop {
            let mut found = vec![vec![0; size]; cfg.nonterminals.len()];
            for rule in &cfg.rules {
                let mut ways: Vec<u8> = (0..size).map(|end| u8::from(end == start)).collect();
                for &symbol in &rule.rhs {
                    let mut longer = vec![0; size];
                    for from in (start..size).filter(|&from| ways[from] > 0) {
                        for to in from..size {
                            let count = match symbol {
                                Sym::Terminal(t) => u8::from(input[from..to] == [t]),
                                Sym::Nonterminal(n) => trees[from][n][to],
                            };
                            longer[to] = (longer[to] + ways[from] * count).min(2);
                        }
                    }
                    ways = longer;
                }
                found[rule.lhs].iter_mut().zip(ways).for_each(|(sum, n)| *sum = (*sum + n).min(2));
            }
            if found == trees[start] {
                break;
            }
            trees[start] = found;
        }
    }
    trees[0][cfg.start][input.len()]
}
