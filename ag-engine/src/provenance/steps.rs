//! An order in which to step through the values of a tree, with the rounds of each fixed point.
//!
//! A value comes after those that it reads. Values that read each other have no such order, so they
//! come as the evaluator iterated them. For `x = {1} ∪ y` and `y = {2} ∪ x`, which start empty:
//!
//! ```text
//! round 0   x = {}        what y is about to read
//! round 1   y = {2}       x = {1, 2}
//! round 2   y = {1, 2}    x = {1, 2}
//! ```

use std::collections::{HashMap, HashSet};

use super::instances::Instance;
use super::order::post_order;
use crate::values::Trial;

/// How many reads of a trial are searched for starting values. All the calls of an attribute share
/// their reads, so a search of them all could be quadratic.
const MAX_READS: usize = 1_000;

pub(crate) enum Step {
    /// This instance gets its value.
    Value(usize),
    /// Some instances get theirs together.
    FixedPoint(Vec<Attempt>),
}

/// A value that an instance had on the way to a fixed point.
pub(crate) struct Attempt {
    pub instance: usize,
    /// From 1, or 0 for a starting value.
    pub round: usize,
    pub trial: Trial,
    pub version: u32,
}

/// `histories` has the trials of each group of attributes. A fixed point that would take the attempts
/// beyond `room` is not spelt out.
pub(super) fn steps(
    instances: &[Instance],
    by_key: &HashMap<(usize, u32), usize>,
    histories: &[Vec<Trial>],
    mut room: usize,
) -> Vec<Step> {
    let direct_reads = direct_reads(instances);
    let identify =
        |trial: &Trial| Some((*by_key.get(&(trial.attribute as usize, trial.node))?, *trial));

    // Each iteration is one more vertex, and its members read only that. Within a group the
    // evaluator's own order holds, since the reads of an attribute's calls are not told apart.
    let mut reads = direct_reads.clone();
    let mut iterations = Vec::new();
    let mut is_iterated = vec![false; instances.len()];
    for history in histories {
        let trials = Vec::from_iter(history.iter().filter_map(identify));
        let members = HashSet::<_>::from_iter(trials.iter().map(|&(instance, _)| instance));
        let mut previous = None;
        for iteration in trials.chunk_by(|a, b| a.1.iteration == b.1.iteration) {
            let vertex = reads.len();
            let mut inputs = Vec::from_iter(previous.replace(vertex));
            for &(instance, _) in iteration {
                if !std::mem::replace(&mut is_iterated[instance], true) {
                    inputs.extend(
                        direct_reads[instance].iter().filter(|read| !members.contains(read)),
                    );
                }
                reads[instance] = vec![vertex];
            }
            reads.push(inputs);
            iterations.push(attempts(&direct_reads, iteration));
        }
    }

    let mut steps = Vec::new();
    let mut has_step = vec![false; instances.len()];
    for vertex in post_order(reads.len(), 0..instances.len(), |vertex| &reads[vertex]) {
        let Some(index) = vertex.checked_sub(instances.len()) else {
            steps.extend((!is_iterated[vertex]).then_some(Step::Value(vertex)));
            continue;
        };
        let attempts = std::mem::take(&mut iterations[index]);
        let members = attempts.iter().map(|attempt| attempt.instance);
        let is_new = |&instance: &usize| !std::mem::replace(&mut has_step[instance], true);
        let new_members = Vec::from_iter(members.filter(is_new));
        let is_cyclic = attempts.iter().any(|attempt| attempt.round != 1);
        if is_cyclic && attempts.len() <= room {
            room -= attempts.len();
            steps.push(Step::FixedPoint(attempts));
        } else {
            steps.extend(new_members.into_iter().map(Step::Value));
        }
    }
    steps
}

/// What each instance reads, with the equation that answers a call in place of those that pass it on.
fn direct_reads(instances: &[Instance]) -> Vec<Vec<usize>> {
    let mut providers = Vec::from_iter(0..instances.len());
    let mut is_known = vec![false; instances.len()];
    for first in 0..instances.len() {
        let mut passed = Vec::new();
        let mut instance = first;
        while !std::mem::replace(&mut is_known[instance], true)
            && instances[instance].is_passed_on
            && let [read] = instances[instance].reads[..]
        {
            passed.push(instance);
            instance = read;
        }
        for below in passed {
            providers[below] = providers[instance];
        }
    }
    let direct = |instance: &Instance| instance.reads.iter().map(|&read| providers[read]).collect();
    instances.iter().map(direct).collect()
}

/// The trials of one iteration, after the starting values that any of them read.
fn attempts(reads: &[Vec<usize>], trials: &[(usize, Trial)]) -> Vec<Attempt> {
    // The first trial of each instance that has had none yet.
    let mut awaited = HashMap::<_, _>::from_iter(trials.iter().rev().copied());
    let mut starts = Vec::new();
    let mut attempts = Vec::new();
    for (round, trials) in (1..).zip(trials.chunk_by(|a, b| a.1.round == b.1.round)) {
        for &(instance, trial) in trials {
            for read in reads[instance].iter().take(MAX_READS) {
                if let Some(trial @ Trial { before: Some(version), .. }) = awaited.remove(read) {
                    starts.push(Attempt { instance: *read, round: 0, trial, version });
                }
            }
            awaited.remove(&instance);
            attempts.push(Attempt { instance, round, trial, version: trial.after });
        }
    }
    starts.extend(attempts);
    starts
}
