//! Factors out common prefixes.

use std::collections::HashMap;
use std::mem::take;

use super::draft::{Alternatives, Draft, TooLarge};
use crate::lr::Sym;

impl Draft<'_> {
    /// `A -> a b | a c` becomes `A -> a A'` and `A' -> b | c`.
    pub fn left_factor(&mut self) -> Result<(), TooLarge> {
        // New nonterminals are added at the end, so they are factored in their turn.
        let mut nonterminal = 0;
        while nonterminal < self.alternatives.len() {
            for mut group in by_first_symbol(take(&mut self.alternatives[nonterminal])) {
                let rhs = match group.len() {
                    1 => group.remove(0),
                    _ => self.factor(nonterminal, &group)?,
                };
                self.alternatives[nonterminal].push(rhs);
            }
            nonterminal += 1;
        }
        Ok(())
    }

    /// One right side for a whole group: its common prefix, and a new nonterminal for the rest.
    fn factor(&mut self, nonterminal: usize, group: &[Vec<Sym>]) -> Result<Vec<Sym>, TooLarge> {
        let first = &group[0];
        let is_shared =
            |&at: &usize| group.iter().all(|symbols| symbols.get(at) == Some(&first[at]));
        let length = (0..first.len()).take_while(is_shared).count();
        let rest = self.add_helper(nonterminal);
        for symbols in group {
            let suffix = self.concat(&symbols[length..], &[])?;
            self.alternatives[rest].push(suffix);
        }
        self.alternatives[rest].sort_by_key(Vec::is_empty);
        self.concat(&first[..length], &[Sym::Nonterminal(rest)])
    }
}

/// Groups the alternatives that begin alike, in the order in which they come.
fn by_first_symbol(alternatives: Alternatives) -> Vec<Alternatives> {
    let mut groups = Vec::<Alternatives>::new();
    let mut group_of = HashMap::new();
    for symbols in alternatives {
        let index = *group_of.entry(symbols.first().copied()).or_insert(groups.len());
        if index == groups.len() {
            groups.push(vec![]);
        }
        groups[index].push(symbols);
    }
    groups
}
