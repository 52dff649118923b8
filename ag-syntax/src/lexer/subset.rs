//! The subset construction for one pattern.
//!
//! A state of the DFA is the set of nodes that the NFA could be at. Forks are followed at once (the
//! ε-closure), so a set holds only nodes that read or match. In `[ab]*ab`, let node 1 read `[ab]`,
//! node 2 the `a` and node 3 the `b`:
//!
//! ```text
//! state  nodes          on a  on b
//! 0      {1, 2}         1     0
//! 1      {1, 2, 3}      1     2
//! 2      {1, 2, match}  1     0
//! ```

use super::MAX_STATES;
use super::alphabet::{Alphabet, CharSet};
use super::fault::Fault;
use super::nfa::{MATCH, Nfa, Node, START};
use std::collections::HashMap;

/// Few states can still cost much if each is a large set, as in `a(a?){5000}`. This many visits to
/// nodes and table cells take about half a second unoptimised.
const MAX_WORK: usize = 4_000_000;

/// The deterministic automaton of one pattern, over an alphabet of its own. State 0 starts.
pub(super) struct PatternDfa {
    pub sets: Vec<CharSet>,
    pub alphabet: Alphabet,
    pub next: Vec<Vec<Option<usize>>>,
    pub matches: Vec<bool>,
}

impl PatternDfa {
    pub fn new(nfa: Nfa) -> Result<Self, Fault> {
        let alphabet = Alphabet::new(nfa.sets.iter());
        let classes_in: Vec<_> = nfa.sets.iter().map(|set| alphabet.classes_in(set)).collect();
        let mut closure =
            Closure { nfa: &nfa, seen_in: vec![0; nfa.nodes.len()], round: 0, work: 0 };
        let mut states = vec![closure.of(vec![START])];
        if states[0].contains(&MATCH) {
            return Err(Fault::MatchesEmpty);
        }
        let mut numbers = HashMap::from([(states[0].clone(), 0)]);
        let mut next = Vec::new();
        while let Some(subset) = states.get(next.len()) {
            // By class: the nodes that reading it leads to.
            let mut moves = vec![Vec::new(); alphabet.samples.len()];
            for &node in subset {
                if let Node::Read { set, next } = nfa.nodes[node] {
                    for &class in &classes_in[set] {
                        moves[class].push(next);
                    }
                }
            }
            let mut row = vec![None; moves.len()];
            for (class, nodes) in moves.into_iter().enumerate() {
                let target = closure.of(nodes);
                if !target.is_empty() {
                    let number = numbers.entry(target).or_insert_with_key(|target| {
                        states.push(target.clone());
                        states.len() - 1
                    });
                    row[class] = Some(*number);
                }
                if states.len() > MAX_STATES || closure.work > MAX_WORK {
                    return Err(Fault::TooLarge);
                }
            }
            next.push(row);
        }
        let matches: Vec<bool> = states.iter().map(|subset| subset.contains(&MATCH)).collect();
        if !matches.contains(&true) {
            return Err(Fault::MatchesNothing);
        }
        Ok(PatternDfa { sets: nfa.sets, alphabet, next, matches })
    }
}

/// Computes ε-closures.
struct Closure<'a> {
    nfa: &'a Nfa,
    /// For each node, the last round that reached it.
    seen_in: Vec<usize>,
    round: usize,
    work: usize,
}

impl Closure<'_> {
    /// The nodes that read or match and that `nodes` lead to. For a lazy pattern they are in order
    /// of preference and end at a match, which overrules all that are less preferred.
    fn of(&mut self, mut nodes: Vec<usize>) -> Vec<usize> {
        self.round += 1;
        self.work += 1;
        nodes.reverse();
        let mut subset = Vec::new();
        while let Some(node) = nodes.pop() {
            self.work += 1;
            if std::mem::replace(&mut self.seen_in[node], self.round) == self.round {
                continue;
            }
            match &self.nfa.nodes[node] {
                Node::Fork(choices) => choices.iter().rev().for_each(|&choice| nodes.push(choice)),
                Node::Read { .. } | Node::Match => subset.push(node),
            }
            if node == MATCH && self.nfa.lazy {
                break;
            }
        }
        if !self.nfa.lazy {
            subset.sort_unstable();
        }
        subset
    }
}
