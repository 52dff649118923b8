//! Runs the automata of all patterns side by side: the product construction.
//!
//! A state lists the patterns that can still match. With `if` and `[a-z]+`, both are alive after
//! `i`, where the second matches. After `if` both match, and the earlier one wins. After `ifs` only
//! the second is alive.

use super::alphabet::{Alphabet, CharSet, class_in};
use super::subset::PatternDfa;
use super::{Dfa, MAX_STATES};
use std::collections::{BTreeSet, HashMap};

/// Bounds the memory of a table with thousands of classes.
const MAX_CELLS: usize = 4_000_000;

struct State {
    /// The patterns that can still match, in order, each with the state of its own automaton.
    alive: Vec<(usize, usize)>,
    /// The state and character that first led here. The search is breadth first and tries readable
    /// classes first, so these spell the best example.
    origin: Option<(usize, char)>,
}

/// The automaton for all patterns, not yet minimal, or `None` if it is too large.
pub(super) fn product(automata: &[PatternDfa], may_yield: &[bool]) -> Option<Dfa> {
    let sets: BTreeSet<&CharSet> = automata.iter().flat_map(|automaton| &automaton.sets).collect();
    let Alphabet { runs, samples } = Alphabet::new(sets.iter().copied());
    let own_classes: Vec<Vec<usize>> = automata
        .iter()
        .map(|automaton| samples.iter().map(|&c| class_in(&automaton.alphabet.runs, c)).collect())
        .collect();
    // The start is left out of `numbers`, so that nothing leads back to it.
    let mut states =
        vec![State { alive: (0..automata.len()).map(|p| (p, 0)).collect(), origin: None }];
    let mut numbers: HashMap<Vec<(usize, usize)>, usize> = HashMap::new();
    let mut next = Vec::new();
    let mut alive = Vec::new();
    let mut last_target = None::<usize>;
    while next.len() < states.len() {
        let from = next.len();
        let mut row = vec![None; samples.len()];
        for (class, &sample) in samples.iter().enumerate() {
            alive.clear();
            for &(pattern, state) in &states[from].alive {
                if let Some(state) = automata[pattern].next[state][own_classes[pattern][class]] {
                    alive.push((pattern, state));
                }
            }
            if alive.is_empty() {
                continue;
            }
            // Neighbouring classes mostly lead to one state, which saves hashing.
            if last_target.is_none_or(|last| states[last].alive != alive) {
                last_target = Some(*numbers.entry(alive.clone()).or_insert_with(|| {
                    states.push(State { alive: alive.clone(), origin: Some((from, sample)) });
                    states.len() - 1
                }));
            }
            row[class] = last_target;
        }
        if states.len() > MAX_STATES || states.len() * samples.len() > MAX_CELLS {
            return None;
        }
        next.push(row);
    }
    let contenders = Vec::from_iter(states.iter().map(|s| contenders(automata, may_yield, s)));
    let (accepts, contests) = number_contests(&contenders, may_yield);
    let mut beaten_by = vec![];
    let mut examples = vec![];
    for (pattern, state) in best_states(automata, &states, &contenders).into_iter().enumerate() {
        let winner = contenders[state].iter().copied().find(|&other| !may_yield[other]);
        beaten_by.push(winner.filter(|_| !contenders[state].contains(&pattern)));
        examples.push(text_to(&states, state));
    }
    let class_count = samples.len();
    Some(Dfa { classes: runs, class_count, next, accepts, contests, beaten_by, examples })
}

/// The patterns that can win in a state: all that may yield, and the first that does not.
fn contenders(automata: &[PatternDfa], may_yield: &[bool], state: &State) -> Vec<usize> {
    let firm = matching(automata, state).find(|&pattern| !may_yield[pattern]);
    let can_win = |&pattern: &usize| may_yield[pattern] || Some(pattern) == firm;
    matching(automata, state).filter(can_win).collect()
}

/// What each state accepts, and the contests among those.
fn number_contests(
    contenders: &[Vec<usize>],
    may_yield: &[bool],
) -> (Vec<Option<usize>>, Vec<Vec<usize>>) {
    let mut accepts = vec![];
    let mut contests = vec![];
    let mut numbers = HashMap::new();
    for patterns in contenders {
        if patterns.iter().all(|&pattern| !may_yield[pattern]) {
            accepts.push(patterns.first().copied());
            continue;
        }
        let contest = *numbers.entry(patterns).or_insert_with(|| {
            contests.push(patterns.clone());
            contests.len() - 1
        });
        accepts.push(Some(may_yield.len() + contest));
    }
    (accepts, contests)
}

/// The patterns that match in a state, the winner first.
fn matching(automata: &[PatternDfa], state: &State) -> impl Iterator<Item = usize> {
    let matched = state.alive.iter().filter(|&&(pattern, own)| automata[pattern].matches[own]);
    matched.map(|&(pattern, _)| pattern)
}

/// For each pattern, the first state in which it wins, or else can win, or else matches.
fn best_states(automata: &[PatternDfa], states: &[State], contenders: &[Vec<usize>]) -> Vec<usize> {
    let mut best = vec![(true, true, states.len() - 1); automata.len()];
    for (index, state) in states.iter().enumerate() {
        for (rank, pattern) in matching(automata, state).enumerate() {
            let always_loses = !contenders[index].contains(&pattern);
            let loses_ties = rank > 0;
            best[pattern] = best[pattern].min((always_loses, loses_ties, index));
        }
    }
    best.into_iter().map(|(.., state)| state).collect()
}

fn text_to(states: &[State], state: usize) -> String {
    let steps = std::iter::successors(states[state].origin, |&(from, _)| states[from].origin);
    let backwards: Vec<char> = steps.map(|(_, c)| c).collect();
    backwards.into_iter().rev().collect()
}
