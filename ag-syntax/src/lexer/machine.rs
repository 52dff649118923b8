//! The subset construction for one pattern.

use super::MAX_STATES;
use super::alphabet::{Alphabet, CharSet};
use super::fault::Fault;
use super::nfa::{MATCH, Nfa, Node, START};
use std::collections::HashMap;

/// Few states can still cost much if each is a large set, as in `a(a?){5000}`. This many visits to
/// nodes and table cells take about half a second unoptimised.
const MAX_WORK: usize = 4_000_000;

/// The deterministic automaton of one pattern, over an alphabet of its own. State 0 starts.
pub(super) struct Machine {
    pub sets: Vec<CharSet>,
    pub alphabet: Alphabet,
    pub next: Vec<Vec<Option<usize>>>,
    pub matches: Vec<bool>,
}

impl Machine {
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
        while let Some(threads) = states.get(next.len()) {
            let mut moved = vec![Vec::new(); alphabet.samples.len()];
            for &thread in threads {
                if let Node::Read { set, next } = nfa.nodes[thread] {
                    classes_in[set].iter().for_each(|&class| moved[class].push(next));
                }
            }
            let mut row = Vec::with_capacity(moved.len());
            for nodes in moved {
                let threads = closure.of(nodes);
                row.push((!threads.is_empty()).then(|| {
                    *numbers.entry(threads).or_insert_with_key(|threads| {
                        states.push(threads.clone());
                        states.len() - 1
                    })
                }));
                if states.len() > MAX_STATES || closure.work > MAX_WORK {
                    return Err(Fault::TooLarge);
                }
            }
            next.push(row);
        }
        let matches: Vec<bool> = states.iter().map(|threads| threads.contains(&MATCH)).collect();
        if !matches.contains(&true) {
            return Err(Fault::MatchesNothing);
        }
        Ok(Machine { sets: nfa.sets, alphabet, next, matches })
    }
}

/// Follows forks.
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
        let mut threads = Vec::new();
        while let Some(node) = nodes.pop() {
            self.work += 1;
            if std::mem::replace(&mut self.seen_in[node], self.round) == self.round {
                continue;
            }
            match &self.nfa.nodes[node] {
                Node::Fork(choices) => choices.iter().rev().for_each(|&choice| nodes.push(choice)),
                Node::Read { .. } | Node::Match => threads.push(node),
            }
            if node == MATCH && self.nfa.lazy {
                break;
            }
        }
        if !self.nfa.lazy {
            threads.sort_unstable();
        }
        threads
    }
}
