//! A grammar that is being rewritten.

use std::collections::HashSet;
use std::fmt;

use crate::lr::{Cfg, Rule, Sets, Sym};

/// The most symbols in a rewritten grammar. Substitution can double it at each step.
const MAX_SYMBOLS: usize = 200_000;

/// The right sides of one nonterminal.
pub(super) type Alternatives = Vec<Vec<Sym>>;

/// A rewrite would write too many symbols. It displays as "more than ...".
#[derive(Clone, Copy, Debug)]
pub struct TooLarge;

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "more than {MAX_SYMBOLS} symbols")
    }
}

/// A grammar that is being rewritten. It has no precedence.
#[derive(Clone)]
pub struct Draft<'a> {
    original: &'a Cfg,
    names: Vec<String>,
    taken: HashSet<String>,
    /// By nonterminal.
    pub(super) alternatives: Vec<Alternatives>,
    /// The nonterminals that were split off from each, which are listed after it.
    helpers: Vec<Vec<usize>>,
    pub(super) start: usize,
    /// How many more symbols may be written.
    room: usize,
}

/// Keeps the first of each set of equal alternatives.
pub(super) fn distinct(mut alternatives: Alternatives) -> Alternatives {
    let mut seen = HashSet::new();
    alternatives.retain(|symbols| seen.insert(symbols.clone()));
    alternatives
}

impl<'a> Draft<'a> {
    /// The productive rules of a grammar, or `None` if it has no sentence.
    ///
    /// `rename` may give a nonterminal another name, which gets primes if it is taken.
    pub fn new(original: &'a Cfg, rename: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let mut draft = Draft {
            original,
            names: vec![],
            taken: original.nonterminals.iter().cloned().collect(),
            alternatives: vec![],
            helpers: vec![],
            start: original.start,
            room: MAX_SYMBOLS,
        };
        for name in &original.nonterminals {
            let name = match rename(name) {
                Some(wanted) => draft.fresh_name(&wanted),
                None => name.clone(),
            };
            draft.add(name);
        }
        for rule in &original.rules {
            draft.alternatives[rule.lhs].push(rule.rhs.clone());
        }
        draft.drop_unproductive();
        let has_sentence = !draft.alternatives[original.start].is_empty();
        has_sentence.then_some(draft)
    }

    /// The name of each nonterminal.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The nonterminals that have rules, with their right sides. The start symbol comes first, and
    /// a new nonterminal follows the one that it was split off from.
    pub fn listing(&self) -> Vec<(usize, &[Vec<Sym>])> {
        let mut pending = Vec::from_iter((0..self.original.nonterminals.len()).rev());
        pending.push(self.start);
        let mut seen = HashSet::new();
        let mut listing = vec![];
        while let Some(nonterminal) = pending.pop() {
            let alternatives = self.alternatives[nonterminal].as_slice();
            if seen.insert(nonterminal) && !alternatives.is_empty() {
                listing.push((nonterminal, alternatives));
                pending.extend(self.helpers[nonterminal].iter().rev());
            }
        }
        listing
    }

    /// The grammar as it now stands.
    pub(super) fn cfg(&self) -> Cfg {
        let mut rules = vec![];
        for (lhs, alternatives) in self.alternatives.iter().enumerate() {
            for rhs in alternatives {
                rules.push(Rule { lhs, rhs: rhs.clone(), level: None, has_prec: false });
            }
        }
        Cfg {
            terminals: self.original.terminals.clone(),
            nonterminals: self.names.clone(),
            rules,
            start: self.start,
            precedence: Default::default(),
        }
    }

    /// `wanted`, with as many primes as make it new. In `<a name>` they go inside the brackets.
    fn fresh_name(&mut self, wanted: &str) -> String {
        let stem = wanted.strip_suffix('>').unwrap_or(wanted);
        let bracket = &wanted[stem.len()..];
        let mut names = (0..).map(|primes| format!("{stem}{}{bracket}", "'".repeat(primes)));
        names.find(|name| self.taken.insert(name.clone())).unwrap_or_default()
    }

    fn add(&mut self, name: String) -> usize {
        self.names.push(name);
        self.alternatives.push(vec![]);
        self.helpers.push(vec![]);
        self.names.len() - 1
    }

    /// A new nonterminal, named as `model` with more primes.
    pub(super) fn add_primed(&mut self, model: usize) -> usize {
        let name = self.fresh_name(&self.names[model].clone());
        self.add(name)
    }

    /// A new nonterminal for a part of the rules of `parent`.
    pub(super) fn add_helper(&mut self, parent: usize) -> usize {
        let latest = self.helpers[parent].last().copied().unwrap_or(parent);
        let helper = self.add_primed(latest);
        self.helpers[parent].push(helper);
        helper
    }

    /// A new right side, which counts against the limit.
    pub(super) fn concat(&mut self, first: &[Sym], second: &[Sym]) -> Result<Vec<Sym>, TooLarge> {
        let size = 1 + first.len() + second.len();
        self.room = self.room.checked_sub(size).ok_or(TooLarge)?;
        Ok([first, second].concat())
    }

    /// Drops the rules that derive no sentence, and repeated ones.
    pub(super) fn drop_unproductive(&mut self) {
        let cfg = self.cfg();
        let rules_of = Sets::new(&cfg).rules_by_lhs(&cfg);
        for (alternatives, rules) in self.alternatives.iter_mut().zip(rules_of) {
            let productive = rules.iter().map(|&rule| cfg.rules[rule].rhs.clone());
            *alternatives = distinct(productive.collect());
        }
    }
}
