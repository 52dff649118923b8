//! The LL(1) table, and examples of its conflicts.

use std::collections::{BTreeMap, HashMap, VecDeque};

use attrgram_syntax::bits::Bits;
use attrgram_syntax::lr::{Cfg, MAX_CONTEXT, Sentences, Sets, Sym};

pub struct Table {
    pub sets: Sets,
    /// By nonterminal, then by terminal: the rules to expand by.
    pub rows: Vec<BTreeMap<usize, Vec<usize>>>,
}

/// A cell with several rules.
pub struct Conflict<'a> {
    pub nonterminal: usize,
    pub terminal: usize,
    pub rules: &'a [usize],
}

impl Table {
    pub fn new(cfg: &Cfg) -> Table {
        let sets = Sets::new(cfg);
        let mut rows = vec![BTreeMap::<_, Vec<_>>::new(); cfg.nonterminals.len()];
        for id in
            sets.productive_rules.iter().filter(|&id| sets.reachable.contains(cfg.rules[id].lhs))
        {
            let rule = &cfg.rules[id];
            let mut lookaheads = Bits::new(cfg.end() + 1);
            if sets.add_first(&rule.rhs, &mut lookaheads) {
                lookaheads.union(&sets.follow[rule.lhs]);
            }
            lookaheads
                .iter()
                .for_each(|terminal| rows[rule.lhs].entry(terminal).or_default().push(id));
        }
        Table { sets, rows }
    }

    pub fn conflicts(&self) -> impl Iterator<Item = Conflict<'_>> {
        self.rows.iter().enumerate().flat_map(|(nonterminal, row)| {
            let crowded = row.iter().filter(|(_, rules)| rules.len() > 1);
            crowded.map(move |(&terminal, rules)| Conflict { nonterminal, terminal, rules })
        })
    }

    /// Whether some symbols can begin with a terminal. If not, they are in its cell by being empty.
    pub fn begins_with(&self, cfg: &Cfg, symbols: &[Sym], terminal: usize) -> bool {
        let mut first = Bits::new(cfg.end() + 1);
        self.sets.add_first(symbols, &mut first);
        first.contains(terminal)
    }

    /// The end of an input after which the parser has the conflict's choice.
    pub fn example(&self, cfg: &Cfg, conflict: &Conflict) -> Vec<usize> {
        let Conflict { nonterminal, terminal, rules } = *conflict;
        let must_follow =
            !rules.iter().all(|&rule| self.begins_with(cfg, &cfg.rules[rule].rhs, terminal));
        let mut by_lhs = vec![vec![]; cfg.nonterminals.len()];
        self.sets
            .productive_rules
            .iter()
            .for_each(|id| by_lhs[cfg.rules[id].lhs].push(&cfg.rules[id].rhs));
        // A nonterminal, and whether the terminal can follow it there.
        let start = (cfg.start, terminal == cfg.end());
        let mut ways = HashMap::from([(start, None)]);
        let mut pending = VecDeque::from([start]);
        let mut before = vec![];
        while let Some(mut place @ (above, followed)) = pending.pop_front() {
            if above == nonterminal && (followed || !must_follow) {
                while let Some((earlier, symbols)) = ways[&place] {
                    before.push(symbols);
                    place = earlier;
                }
                break;
            }
            for rhs in &by_lhs[above] {
                for (at, &symbol) in rhs.iter().enumerate() {
                    let (Sym::Nonterminal(below), rest) = (symbol, &rhs[at + 1..]) else {
                        continue;
                    };
                    let next = (
                        below,
                        self.begins_with(cfg, rest, terminal)
                            || followed && self.sets.all_nullable(rest),
                    );
                    ways.entry(next).or_insert_with(|| {
                        pending.push_back(next);
                        Some((place, &rhs[..at]))
                    });
                }
            }
        }
        let before: Vec<Sym> = before.into_iter().rev().flatten().copied().collect();
        Sentences::new(cfg).tail(cfg, &before, MAX_CONTEXT)
    }
}
