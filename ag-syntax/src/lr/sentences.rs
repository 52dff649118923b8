//! The shortest sentence that each symbol derives.

use super::{Cfg, Sym};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A shortest sentence for each nonterminal that has one.
///
/// A shortest sentence can be exponentially long, so lengths saturate and the terminals are
/// produced on demand.
#[derive(Clone, Debug)]
pub struct Sentences {
    /// For each nonterminal, the length and the rule to begin with.
    best: Vec<Option<(usize, usize)>>,
}

impl Sentences {
    /// Finds the sentences, shortest first: a rule is a candidate once all its symbols have one.
    pub fn new(cfg: &Cfg) -> Self {
        let mut users = vec![Vec::new(); cfg.nonterminals.len()];
        let mut missing = vec![0; cfg.rules.len()];
        let mut candidates = BinaryHeap::new();
        for (index, rule) in cfg.rules.iter().enumerate() {
            for &symbol in &rule.rhs {
                if let Sym::Nonterminal(n) = symbol {
                    users[n].push(index);
                    missing[index] += 1;
                }
            }
            if missing[index] == 0 {
                candidates.push(Reverse((rule.rhs.len(), index)));
            }
        }
        let mut sentences = Sentences { best: vec![None; cfg.nonterminals.len()] };
        while let Some(Reverse((length, rule))) = candidates.pop() {
            let lhs = cfg.rules[rule].lhs;
            if sentences.best[lhs].is_some() {
                continue;
            }
            sentences.best[lhs] = Some((length, rule));
            for &user in &users[lhs] {
                missing[user] -= 1;
                if missing[user] == 0 {
                    let length = sentences.length(&cfg.rules[user].rhs);
                    candidates.extend(length.map(|length| Reverse((length, user))));
                }
            }
        }
        sentences
    }

    /// The length of the shortest sentence that `symbols` derive, if they derive any.
    pub fn length(&self, symbols: &[Sym]) -> Option<usize> {
        let mut total = 0usize;
        for &symbol in symbols {
            total = total.saturating_add(match symbol {
                Sym::Terminal(_) => 1,
                Sym::Nonterminal(n) => self.best[n]?.0,
            });
        }
        Some(total)
    }

    /// The rule that a nonterminal's shortest sentence begins with, unless it is unproductive.
    pub fn rule(&self, nonterminal: usize) -> Option<usize> {
        self.best[nonterminal].map(|(_, rule)| rule)
    }

    /// The first `limit` terminals of the shortest sentence of `symbols`. Unproductive ones add none.
    pub fn head(&self, cfg: &Cfg, symbols: &[Sym], limit: usize) -> Vec<usize> {
        self.expand(cfg, symbols, limit, |pending, symbols| pending.extend(symbols.iter().rev()))
    }

    /// The last `limit` terminals of the same sentence.
    pub fn tail(&self, cfg: &Cfg, symbols: &[Sym], limit: usize) -> Vec<usize> {
        let mut terminals = self.expand(cfg, symbols, limit, Vec::extend_from_slice);
        terminals.reverse();
        terminals
    }

    fn expand(
        &self,
        cfg: &Cfg,
        symbols: &[Sym],
        limit: usize,
        push: fn(&mut Vec<Sym>, &[Sym]),
    ) -> Vec<usize> {
        let mut terminals = Vec::new();
        let mut pending = Vec::new();
        push(&mut pending, symbols);
        while terminals.len() < limit {
            match pending.pop() {
                Some(Sym::Terminal(t)) => terminals.push(t),
                // The derivation of an empty sentence can be exponentially large too.
                Some(Sym::Nonterminal(n)) => {
                    if let Some((1.., rule)) = self.best[n] {
                        push(&mut pending, &cfg.rules[rule].rhs);
                    }
                }
                None => break,
            }
        }
        terminals
    }
}

/// Where in a sequence of symbols a sentence gets its first terminal, and how long it then is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Opening {
    pub length: usize,
    /// The symbols before this one derive nothing.
    pub position: usize,
}

/// The shortest sentences that begin with one terminal.
pub(super) struct Openings {
    terminal: usize,
    /// For each nonterminal, the opening and the rule that has it.
    best: Vec<Option<(Opening, usize)>>,
}

impl Openings {
    pub fn new(cfg: &Cfg, sentences: &Sentences, terminal: usize) -> Self {
        let mut users = vec![Vec::new(); cfg.nonterminals.len()];
        let mut candidates = BinaryHeap::new();
        for (index, rule) in cfg.rules.iter().enumerate() {
            for (position, symbol, after) in leading(sentences, &rule.rhs) {
                match symbol {
                    Sym::Nonterminal(n) => users[n].push((index, position, after)),
                    Sym::Terminal(t) if t == terminal => {
                        let length = after.saturating_add(1);
                        candidates.push(Reverse((Opening { length, position }, index)));
                    }
                    Sym::Terminal(_) => {}
                }
            }
        }
        let mut best = vec![None; cfg.nonterminals.len()];
        while let Some(Reverse((opening, rule))) = candidates.pop() {
            let lhs = cfg.rules[rule].lhs;
            if best[lhs].is_none() {
                best[lhs] = Some((opening, rule));
                for &(user, position, after) in &users[lhs] {
                    let length = opening.length.saturating_add(after);
                    candidates.push(Reverse((Opening { length, position }, user)));
                }
            }
        }
        Openings { terminal, best }
    }

    /// The best way for `symbols` to begin with the terminal.
    pub fn of(&self, sentences: &Sentences, symbols: &[Sym]) -> Option<Opening> {
        let openings = leading(sentences, symbols).filter_map(|(position, symbol, after)| {
            let length = match symbol {
                Sym::Terminal(t) => (t == self.terminal).then_some(1)?,
                Sym::Nonterminal(n) => self.best[n]?.0.length,
            };
            Some(Opening { length: length.saturating_add(after), position })
        });
        openings.min()
    }

    /// The rules, and positions in them, that lead from `symbol` down to the terminal.
    pub fn descent(&self, cfg: &Cfg, mut symbol: Sym) -> Vec<(usize, usize)> {
        let mut path = Vec::new();
        while let Sym::Nonterminal(n) = symbol
            && let Some((Opening { position, .. }, rule)) = self.best[n]
        {
            path.push((rule, position));
            symbol = cfg.rules[rule].rhs[position];
        }
        path
    }

    /// What `symbols` become once they are expanded far enough to begin with the terminal.
    pub fn expose(&self, cfg: &Cfg, sentences: &Sentences, symbols: &[Sym]) -> Vec<Sym> {
        let Some(Opening { position, .. }) = self.of(sentences, symbols) else { return Vec::new() };
        let mut exposed = vec![Sym::Terminal(self.terminal)];
        for (rule, position) in self.descent(cfg, symbols[position]).into_iter().rev() {
            exposed.extend(&cfg.rules[rule].rhs[position + 1..]);
        }
        exposed.extend(&symbols[position + 1..]);
        exposed
    }
}

/// Each symbol that can come first, with its position and the least length of what follows it.
fn leading<'a>(
    sentences: &'a Sentences,
    symbols: &'a [Sym],
) -> impl Iterator<Item = (usize, Sym, usize)> + 'a {
    let nullable = symbols.iter().take_while(|&&s| sentences.length(&[s]) == Some(0)).count();
    symbols.iter().enumerate().take(nullable + 1).filter_map(move |(position, &symbol)| {
        Some((position, symbol, sentences.length(&symbols[position + 1..])?))
    })
}
