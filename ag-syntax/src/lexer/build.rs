//! The steps from patterns to their automaton.

use super::dfa::{Dfa, Pattern};
use super::fault::{Fault, PatternError};
use super::minimise::{merge_classes, merge_states};
use super::nfa::Nfa;
use super::product::product;
use super::subset::PatternDfa;

/// Builds the automaton, or reports every faulty pattern. On a tie the earlier pattern wins.
pub fn build(patterns: &[Pattern]) -> Result<Dfa, Vec<PatternError>> {
    build_contested(patterns, &vec![false; patterns.len()])
}

/// The same, where some patterns may step aside when a text is read. A state in which one of those
/// matches accepts one of the automaton's [`contests`](Dfa::contests).
pub fn build_contested(patterns: &[Pattern], may_yield: &[bool]) -> Result<Dfa, Vec<PatternError>> {
    let mut automata = Vec::new();
    let mut errors = Vec::new();
    for (index, pattern) in patterns.iter().enumerate() {
        match Nfa::new(pattern).and_then(PatternDfa::new) {
            Ok(automaton) => automata.push(automaton),
            Err(fault) => errors.push(fault.at(index)),
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    let Some(mut dfa) = product(&automata, may_yield) else {
        let largest = (0..automata.len()).max_by_key(|&index| automata[index].next.len());
        return Err(vec![Fault::TooLargeTogether.at(largest.unwrap_or(0))]);
    };
    merge_states(&mut dfa);
    merge_classes(&mut dfa);
    Ok(dfa)
}
