//! Rewrites that keep the language: removing left recursion, and factoring out common prefixes.

use std::collections::HashSet;
use std::fmt;

use attrgram_syntax::lr::{Cfg, Rule, Sets, Sym};

use crate::bnf::{self, Names};
use crate::failure::Failure;
use crate::grammar::Grammar;
use crate::left_corner::LeftCorners;

/// The most symbols in a rewritten grammar. Substitution can double it at each step.
const MAX_SYMBOLS: usize = 200_000;

type Alternatives = Vec<Vec<Sym>>;

/// A grammar that is being rewritten. `Display` gives plain BNF.
#[derive(Clone)]
pub struct Draft<'a> {
    original: &'a Grammar,
    names: Vec<String>,
    taken: HashSet<String>,
    alternatives: Vec<Alternatives>,
    /// The nonterminals that were made from each, which are printed after it.
    offspring: Vec<Vec<usize>>,
    start: usize,
    /// How many more symbols may be written.
    room: usize,
}

fn distinct(mut alternatives: Alternatives) -> Alternatives {
    let mut seen = HashSet::new();
    alternatives.retain(|symbols| seen.insert(symbols.clone()));
    alternatives
}

impl<'a> Draft<'a> {
    pub fn new(original: &'a Grammar) -> Result<Self, Failure> {
        let cfg = &original.cfg;
        let (names, alternatives, offspring) = Default::default();
        let taken = cfg.nonterminals.iter().cloned().collect();
        let mut draft = Draft {
            original,
            names,
            taken,
            alternatives,
            offspring,
            start: cfg.start,
            room: MAX_SYMBOLS,
        };
        for name in &cfg.nonterminals {
            // A spec's list is called by its spelling, such as `Stmt+`.
            let words = Vec::from_iter(
                name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()),
            );
            let name = if bnf::is_name(name) {
                name.clone()
            } else {
                draft.fresh(&format!("<list of {}>", words.join(" ")))
            };
            draft.add(name);
        }
        cfg.rules.iter().for_each(|rule| draft.alternatives[rule.lhs].push(rule.rhs.clone()));
        draft.drop_unproductive();
        if draft.alternatives[cfg.start].is_empty() {
            return Err(Failure::bad_input(
                "the start symbol derives no string of terminals, so no rule would be left".into(),
            ));
        }
        Ok(draft)
    }

    pub fn cfg(&self) -> Cfg {
        let rules = self.alternatives.iter().enumerate().flat_map(|(lhs, alternatives)| {
            alternatives.iter().map(move |rhs| Rule { lhs, rhs: rhs.clone(), level: None })
        });
        let terminals = self.original.cfg.terminals.clone();
        let nonterminals = self.names.clone();
        Cfg {
            terminals,
            nonterminals,
            rules: rules.collect(),
            start: self.start,
            precedence: Default::default(),
        }
    }

    fn fresh(&mut self, wanted: &str) -> String {
        let (stem, end) = wanted.strip_suffix('>').map_or((wanted, ""), |stem| (stem, ">"));
        let mut names = (0..).map(|primes| format!("{stem}{}{end}", "'".repeat(primes)));
        names.find(|name| self.taken.insert(name.clone())).unwrap_or_default()
    }

    fn add(&mut self, name: String) -> usize {
        self.names.push(name);
        self.alternatives.push(vec![]);
        self.offspring.push(vec![]);
        self.names.len() - 1
    }

    /// A new nonterminal, named as `parent` with more primes.
    fn beget(&mut self, parent: usize) -> usize {
        let latest = self.offspring[parent].last().unwrap_or(&parent);
        let name = self.fresh(&self.names[*latest].clone());
        let child = self.add(name);
        self.offspring[parent].push(child);
        child
    }

    fn joined(&mut self, first: &[Sym], second: &[Sym]) -> Result<Vec<Sym>, Failure> {
        let too_large = || {
            Failure::bad_input(format!(
                "rewriting this grammar takes more than {MAX_SYMBOLS} symbols"
            ))
        };
        self.room = self.room.checked_sub(1 + first.len() + second.len()).ok_or_else(too_large)?;
        Ok([first, second].concat())
    }

    fn drop_unproductive(&mut self) {
        let productive = Sets::new(&self.cfg()).productive_rules;
        let mut rules = 0..;
        for alternatives in &mut self.alternatives {
            alternatives.retain(|_| rules.next().is_some_and(|rule| productive.contains(rule)));
            *alternatives = distinct(std::mem::take(alternatives));
        }
    }

    /// Tells whether empty rules and cycles had to go first, since they hid some of the recursion.
    pub fn remove_left_recursion(&mut self) -> Result<bool, Failure> {
        let mut plain = self.clone();
        plain.substitute_and_turn()?;
        if LeftCorners::new(&plain.cfg()).cycle(0..plain.names.len()).is_none() {
            *self = plain;
            return Ok(false);
        }
        self.remove_empty_rules()?;
        self.remove_cycles()?;
        self.substitute_and_turn()?;
        Ok(true)
    }

    /// The textbook's algorithm, but a nonterminal is substituted only where it leads back.
    fn substitute_and_turn(&mut self) -> Result<(), Failure> {
        let corners = LeftCorners::new(&self.cfg());
        let reach = |from| corners.reach(from).iter().map(Option::is_some).collect();
        let begins_with: Vec<Vec<bool>> = (0..self.names.len()).map(reach).collect();
        for current in (0..begins_with.len()).filter(|&id| begins_with[id][id]) {
            for earlier in
                (0..current).filter(|&id| begins_with[id][current] && begins_with[current][id])
            {
                let mut substituted = vec![];
                for symbols in std::mem::take(&mut self.alternatives[current]) {
                    match symbols.strip_prefix(&[Sym::Nonterminal(earlier)]) {
                        Some(rest) => {
                            for head in self.alternatives[earlier].clone() {
                                substituted.push(self.joined(&head, rest)?);
                            }
                        }
                        None => substituted.push(symbols),
                    }
                }
                self.alternatives[current] = distinct(substituted);
            }
            self.turn(current)?;
        }
        Ok(())
    }

    /// `A -> A a | b` becomes `A -> b A'` and `A' -> a A' | ε`.
    fn turn(&mut self, nonterminal: usize) -> Result<(), Failure> {
        let itself = [Sym::Nonterminal(nonterminal)];
        let all = std::mem::take(&mut self.alternatives[nonterminal])
            .into_iter()
            .filter(|symbols| *symbols != itself);
        let (recursive, others): (Alternatives, Alternatives) =
            all.partition(|symbols| symbols.starts_with(&itself));
        if recursive.is_empty() {
            self.alternatives[nonterminal] = others;
            return Ok(());
        }
        let tail = self.beget(nonterminal);
        let mut extend = |symbols: &[Sym]| self.joined(symbols, &[Sym::Nonterminal(tail)]);
        let heads = others.iter().map(|symbols| extend(symbols)).collect::<Result<_, _>>()?;
        let tails = recursive
            .iter()
            .map(|symbols| extend(&symbols[1..]))
            .chain([Ok(vec![])])
            .collect::<Result<_, _>>()?;
        self.alternatives[nonterminal] = heads;
        self.alternatives[tail] = tails;
        Ok(())
    }

    fn remove_empty_rules(&mut self) -> Result<(), Failure> {
        let sets = Sets::new(&self.cfg());
        for nonterminal in 0..self.names.len() {
            let mut all = vec![];
            for symbols in std::mem::take(&mut self.alternatives[nonterminal]) {
                let mut variants = vec![vec![]];
                for symbol in symbols {
                    let without =
                        if sets.all_nullable(&[symbol]) { variants.clone() } else { vec![] };
                    let with = variants.iter().map(|variant| self.joined(variant, &[symbol]));
                    variants = distinct(
                        with.chain(without.into_iter().map(Ok)).collect::<Result<_, _>>()?,
                    );
                }
                all.extend(variants.into_iter().filter(|variant| !variant.is_empty()));
            }
            self.alternatives[nonterminal] = all;
        }
        if sets.nullable.contains(self.start) {
            let name = self.fresh(&self.names[self.start].clone());
            let start = self.add(name);
            self.alternatives[start] = vec![vec![Sym::Nonterminal(self.start)], vec![]];
            self.start = start;
        }
        self.drop_unproductive();
        Ok(())
    }

    /// Nonterminals that derive each other each get the other rules of all of them.
    fn remove_cycles(&mut self) -> Result<(), Failure> {
        let unit = |symbols: &[Sym]| {
            if let [Sym::Nonterminal(only)] = *symbols { Some(only) } else { None }
        };
        let derived = |from: usize| {
            let mut seen = HashSet::from([from]);
            let mut pending = vec![from];
            while let Some(next) = pending.pop() {
                pending.extend(
                    self.alternatives[next]
                        .iter()
                        .filter_map(|symbols| unit(symbols))
                        .filter(|&id| seen.insert(id)),
                );
            }
            seen
        };
        let (derived, before): (Vec<_>, _) =
            ((0..self.names.len()).map(derived).collect(), self.alternatives.clone());
        for nonterminal in 0..before.len() {
            let is_twin = |other: &usize| {
                derived[nonterminal].contains(other) && derived[*other].contains(&nonterminal)
            };
            let rules = (0..before.len()).filter(is_twin).flat_map(|twin| &before[twin]);
            let kept = rules.filter(|symbols| !unit(symbols).is_some_and(|only| is_twin(&only)));
            self.alternatives[nonterminal] =
                distinct(kept.map(|symbols| self.joined(symbols, &[])).collect::<Result<_, _>>()?);
        }
        Ok(())
    }

    /// `A -> a b | a c` becomes `A -> a A'` and `A' -> b | c`.
    pub fn left_factor(&mut self) -> Result<(), Failure> {
        let mut nonterminal = 0;
        while nonterminal < self.names.len() {
            let mut groups = Vec::<Alternatives>::new();
            let mut by_first = std::collections::HashMap::new();
            for symbols in std::mem::take(&mut self.alternatives[nonterminal]) {
                let index = *by_first.entry(symbols.first().copied()).or_insert(groups.len());
                groups.resize(groups.len().max(index + 1), vec![]);
                groups[index].push(symbols);
            }
            for mut group in groups {
                if group.len() > 1 {
                    let is_shared = |&at: &usize| {
                        group.iter().all(|symbols| symbols.get(at) == Some(&group[0][at]))
                    };
                    let length = (0..group[0].len()).take_while(is_shared).count();
                    let rest = self.beget(nonterminal);
                    self.alternatives[rest] = group
                        .iter()
                        .map(|symbols| self.joined(&symbols[length..], &[]))
                        .collect::<Result<_, _>>()?;
                    self.alternatives[rest].sort_by_key(Vec::is_empty);
                    group = vec![self.joined(&group[0][..length], &[Sym::Nonterminal(rest)])?];
                }
                self.alternatives[nonterminal].extend(group);
            }
            nonterminal += 1;
        }
        Ok(())
    }
}

impl fmt::Display for Draft<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts = self.original.texts.iter().map(String::as_str);
        let names = Names::new(self.names.iter().map(String::as_str), texts.clone());
        let terminals: Vec<_> = texts.map(|text| names.spell(text)).collect();
        let spell = |symbols: &Vec<Sym>| {
            let word = |symbol: &Sym| match *symbol {
                Sym::Terminal(terminal) => &*terminals[terminal],
                Sym::Nonterminal(nonterminal) => &*self.names[nonterminal],
            };
            if symbols.is_empty() {
                "ε".into()
            } else {
                Vec::from_iter(symbols.iter().map(word)).join(" ")
            }
        };
        let mut pending: Vec<usize> =
            (0..self.original.cfg.nonterminals.len()).rev().chain([self.start]).collect();
        let mut printed = HashSet::new();
        while let Some(id) = pending.pop() {
            if printed.insert(id) && !self.alternatives[id].is_empty() {
                writeln!(
                    f,
                    "{} -> {}",
                    self.names[id],
                    Vec::from_iter(self.alternatives[id].iter().map(spell)).join(" | ")
                )?;
                pending.extend(self.offspring[id].iter().rev());
            }
        }
        Ok(())
    }
}
