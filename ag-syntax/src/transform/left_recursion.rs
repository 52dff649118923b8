//! Removes left recursion.
//!
//! The nonterminals are taken in order. Where a rule begins with an earlier one, that one's
//! alternatives are substituted for it. Any recursion that is left is direct, and becomes right
//! recursion in a new nonterminal:
//!
//! ```text
//! given            substituted                 without direct recursion
//! S -> A a | b     S -> A a | b                S  -> A a | b
//! A -> S c | d     A -> A a c | b c | d        A  -> b c A' | d A'
//!                                              A' -> a c A' | ε
//! ```
//!
//! This can miss recursion behind a nullable symbol, as in `A -> B A c` with `B -> b | ε`, or in a
//! cycle by which `A` derives just `A`. Only then are empty rules and cycles removed first.

use std::collections::HashSet;
use std::mem::take;

use super::draft::{Alternatives, Draft, TooLarge, distinct};
use crate::left_corner::LeftCorners;
use crate::lr::{Sets, Sym};

impl Draft<'_> {
    /// Removes left recursion. Tells whether empty rules and cycles hid some, and had to go first.
    pub fn remove_left_recursion(&mut self) -> Result<bool, TooLarge> {
        let mut attempt = self.clone();
        attempt.remove_visible_recursion()?;
        let nonterminals = 0..attempt.alternatives.len();
        if LeftCorners::new(&attempt.cfg()).cycle(nonterminals).is_none() {
            *self = attempt;
            return Ok(false);
        }
        self.remove_empty_rules()?;
        self.remove_cycles()?;
        self.remove_visible_recursion()?;
        Ok(true)
    }

    /// The textbook's algorithm, but a nonterminal is substituted only where it leads back.
    fn remove_visible_recursion(&mut self) -> Result<(), TooLarge> {
        let count = self.alternatives.len();
        let corners = LeftCorners::new(&self.cfg());
        let reach = |from| corners.reach(from).iter().map(Option::is_some).collect();
        let begins_with: Vec<Vec<bool>> = (0..count).map(reach).collect();
        for current in (0..count).filter(|&id| begins_with[id][id]) {
            let leads_back = |&id: &usize| begins_with[current][id] && begins_with[id][current];
            for earlier in (0..current).filter(leads_back) {
                self.substitute(earlier, current)?;
            }
            self.remove_direct_recursion(current)?;
        }
        Ok(())
    }

    /// Expands `earlier` wherever it begins a rule of `current`.
    fn substitute(&mut self, earlier: usize, current: usize) -> Result<(), TooLarge> {
        let mut substituted = vec![];
        for symbols in take(&mut self.alternatives[current]) {
            let Some(rest) = symbols.strip_prefix(&[Sym::Nonterminal(earlier)]) else {
                substituted.push(symbols);
                continue;
            };
            for head in self.alternatives[earlier].clone() {
                substituted.push(self.concat(&head, rest)?);
            }
        }
        self.alternatives[current] = distinct(substituted);
        Ok(())
    }

    /// `A -> A a | b` becomes `A -> b A'` and `A' -> a A' | ε`.
    fn remove_direct_recursion(&mut self, nonterminal: usize) -> Result<(), TooLarge> {
        let itself = [Sym::Nonterminal(nonterminal)];
        let mut all = take(&mut self.alternatives[nonterminal]);
        all.retain(|symbols| *symbols != itself);
        let (recursive, others): (Alternatives, Alternatives) =
            all.into_iter().partition(|symbols| symbols.starts_with(&itself));
        if recursive.is_empty() {
            self.alternatives[nonterminal] = others;
            return Ok(());
        }
        let tail = self.add_helper(nonterminal);
        for symbols in others {
            let rhs = self.concat(&symbols, &[Sym::Nonterminal(tail)])?;
            self.alternatives[nonterminal].push(rhs);
        }
        for symbols in recursive {
            let rhs = self.concat(&symbols[1..], &[Sym::Nonterminal(tail)])?;
            self.alternatives[tail].push(rhs);
        }
        self.alternatives[tail].push(vec![]);
        Ok(())
    }

    /// `A -> B c` with a nullable `B` becomes `A -> B c | c`. Only a new start symbol may be empty.
    fn remove_empty_rules(&mut self) -> Result<(), TooLarge> {
        let sets = Sets::new(&self.cfg());
        for nonterminal in 0..self.alternatives.len() {
            for symbols in take(&mut self.alternatives[nonterminal]) {
                let mut variants = self.variants(&symbols, &sets)?;
                variants.retain(|variant| !variant.is_empty());
                self.alternatives[nonterminal].extend(variants);
            }
        }
        if sets.nullable.contains(self.start) {
            let start = self.add_primed(self.start);
            self.alternatives[start] = vec![vec![Sym::Nonterminal(self.start)], vec![]];
            self.start = start;
        }
        self.drop_unproductive();
        Ok(())
    }

    /// A right side with and without each of its nullable symbols.
    fn variants(&mut self, symbols: &[Sym], sets: &Sets) -> Result<Alternatives, TooLarge> {
        let mut variants = vec![vec![]];
        for &symbol in symbols {
            let mut longer = vec![];
            for variant in &variants {
                longer.push(self.concat(variant, &[symbol])?);
            }
            if sets.all_nullable(&[symbol]) {
                longer.extend(variants);
            }
            variants = distinct(longer);
        }
        Ok(variants)
    }

    /// Nonterminals that derive each other each get the other rules of all of them.
    fn remove_cycles(&mut self) -> Result<(), TooLarge> {
        let before = self.alternatives.clone();
        let count = before.len();
        let derives = Vec::from_iter((0..count).map(|from| unit_closure(&before, from)));
        for nonterminal in 0..count {
            let in_cycle = |other: &usize| {
                derives[nonterminal].contains(other) && derives[*other].contains(&nonterminal)
            };
            let mut kept = vec![];
            for member in (0..count).filter(in_cycle) {
                for symbols in &before[member] {
                    if !unit(symbols).is_some_and(|only| in_cycle(&only)) {
                        kept.push(self.concat(symbols, &[])?);
                    }
                }
            }
            self.alternatives[nonterminal] = distinct(kept);
        }
        Ok(())
    }
}

/// The `B` of a unit rule `A -> B`.
fn unit(symbols: &[Sym]) -> Option<usize> {
    match *symbols {
        [Sym::Nonterminal(only)] => Some(only),
        _ => None,
    }
}

/// The nonterminals that `from` derives by unit rules alone, itself included.
fn unit_closure(alternatives: &[Alternatives], from: usize) -> HashSet<usize> {
    let mut seen = HashSet::from([from]);
    let mut pending = vec![from];
    while let Some(nonterminal) = pending.pop() {
        for symbols in &alternatives[nonterminal] {
            if let Some(next) = unit(symbols)
                && seen.insert(next)
            {
                pending.push(next);
            }
        }
    }
    seen
}
