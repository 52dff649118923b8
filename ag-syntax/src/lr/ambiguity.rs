//! Searches for an input that is accepted after either side of a conflict.
//!
//! Two parsers start with one stack, and each takes one side. They are then fed the same terminals
//! until both accept. Where statements need no separator and `(f)()` is one:
//!
//! ```text
//! input   one parser         the other
//!         Stat               Prefix            each has reduced the `Call` on the stack
//! ( f     Stats ( f          Prefix ( f
//! ) (     Stats Prefix (     Prefix (
//! )       Stats Prefix ( )   Prefix ( )        both accept
//! ```
//!
//! This is an A* search, in which a pair is as far from its goal as the farther of its stacks.
//! Ambiguity is undecidable, so it gives up after a fixed amount of work.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use super::stacks::{Stack, Stacks};
use super::{Action, Cfg, Sentences, Tables};

/// The most actions that are tried, and stacks that are made, in one search.
const MAX_WORK: usize = 30_000;
/// The most actions that are tried for one terminal. Empty rules could go on for ever.
const MAX_ACTIONS: usize = 200;
/// The most terminals in an ending.
const MAX_LENGTH: usize = 30;
/// The most states on the first stack.
const MAX_HEIGHT: usize = 100;

/// For each terminal, the end of input included, the rules that are reduced on seeing it.
pub(super) type Run = Vec<Vec<usize>>;

/// Both parsers, after one more terminal.
struct Pair {
    previous: Option<usize>,
    terminal: usize,
    length: usize,
    moves: [Move; 2],
}

/// One way for a parser to get past a terminal.
#[derive(Clone)]
struct Move {
    reduced: Vec<usize>,
    stack: Stack,
}

struct Parsers<'a> {
    cfg: &'a Cfg,
    tables: &'a Tables,
    stacks: Stacks<'a>,
    /// The reductions of each conflict, by state and terminal.
    contested: HashMap<(usize, usize), &'a [usize]>,
    work: usize,
}

/// Terminals, from `lookahead` on, that are accepted after either `first` action on the stack of
/// `states`, and how each parser gets through them.
pub(super) fn common_ending(
    cfg: &Cfg,
    tables: &Tables,
    sentences: &Sentences,
    states: &[usize],
    lookahead: usize,
    first: [Action; 2],
) -> Option<(Vec<usize>, [Run; 2])> {
    if states.len() > MAX_HEIGHT || lookahead == cfg.end() {
        return None;
    }
    let mut stacks = Stacks::new(cfg, tables, sentences);
    let start = states.iter().fold(None, |below, &state| Some(stacks.push(below, state)))?;
    let contested = tables.conflicts.iter().map(|c| ((c.state, c.terminal), &c.reductions[..]));
    let mut parsers = Parsers { cfg, tables, stacks, contested: contested.collect(), work: 0 };

    let mut pairs: Vec<Pair> = Vec::new();
    let mut queue = BinaryHeap::new();
    let mut seen = HashSet::new();
    let mut previous: Option<usize> = None;
    let mut steps =
        vec![(lookahead, first.map(|action| parsers.moves(start, lookahead, &[action])))];
    loop {
        let length = previous.map_or(0, |index| pairs[index].length) + 1;
        for (terminal, [ours, theirs]) in steps {
            for (ours, theirs) in ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b))) {
                let pair =
                    Pair { previous, terminal, length, moves: [ours.clone(), theirs.clone()] };
                if terminal == cfg.end() {
                    return Some(unwind(&pairs, &pair));
                }
                parsers.work += 1;
                let distance =
                    parsers.stacks.distance(ours.stack).max(parsers.stacks.distance(theirs.stack));
                let estimate = length.saturating_add(distance);
                if estimate <= MAX_LENGTH && seen.insert((ours.stack, theirs.stack)) {
                    queue.push(Reverse((estimate, distance, pairs.len())));
                    pairs.push(pair);
                }
                if parsers.is_spent() {
                    return None;
                }
            }
        }
        let Reverse((_, _, index)) = queue.pop().filter(|_| !parsers.is_spent())?;
        previous = Some(index);
        steps = parsers.steps(pairs[index].moves.each_ref().map(|last| last.stack));
    }
}

fn unwind(pairs: &[Pair], last: &Pair) -> (Vec<usize>, [Run; 2]) {
    let mut path: Vec<&Pair> =
        std::iter::successors(Some(last), |pair| Some(&pairs[pair.previous?])).collect();
    path.reverse();
    let run = |side: usize| path.iter().map(|pair| pair.moves[side].reduced.clone()).collect();
    let ending = path[..path.len() - 1].iter().map(|pair| pair.terminal);
    (ending.collect(), [run(0), run(1)])
}

impl Parsers<'_> {
    fn is_spent(&self) -> bool {
        self.work + self.stacks.count() > MAX_WORK
    }

    /// The terminals that both parsers have an action for, the end of input first, with their moves.
    fn steps(&mut self, stacks: [Stack; 2]) -> Vec<(usize, [Vec<Move>; 2])> {
        let mut steps = Vec::new();
        let rows = stacks.map(|stack| &self.tables.actions[self.stacks.top(stack)]);
        for terminal in std::iter::once(self.cfg.end()).chain(0..self.cfg.end()) {
            if rows.iter().all(|row| row[terminal] != Action::Error) && !self.is_spent() {
                let moves =
                    stacks.map(|stack| self.moves(stack, terminal, &self.actions(stack, terminal)));
                steps.push((terminal, moves));
            }
        }
        steps
    }

    /// What the table has, and the other sides of a conflict.
    fn actions(&self, stack: Stack, terminal: usize) -> Vec<Action> {
        let state = self.stacks.top(stack);
        let entry = self.tables.actions[state][terminal];
        let rules = self.contested.get(&(state, terminal)).copied().unwrap_or_default();
        let others = rules.iter().map(|&rule| Action::Reduce(rule)).filter(|&other| other != entry);
        std::iter::once(entry).chain(others).collect()
    }

    /// The ways to shift or accept a terminal that begin with one of some actions.
    fn moves(&mut self, stack: Stack, terminal: usize, first: &[Action]) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = VecDeque::from_iter(first.iter().map(|&action| (stack, vec![], action)));
        for _ in 0..MAX_ACTIONS {
            let Some((stack, mut reduced, action)) = pending.pop_front() else { break };
            self.work += 1;
            match action {
                Action::Error => {}
                Action::Accept => moves.push(Move { reduced, stack }),
                Action::Shift(state) => {
                    moves.push(Move { reduced, stack: self.stacks.push(Some(stack), state) });
                }
                Action::Reduce(rule) => {
                    let after = self.stacks.reduce(stack, rule, self.cfg.rules[rule].rhs.len());
                    let Some(after) = after.filter(|&after| seen.insert(after)) else { continue };
                    reduced.push(rule);
                    let actions = self.actions(after, terminal).into_iter();
                    pending.extend(actions.map(|action| (after, reduced.clone(), action)));
                }
            }
        }
        moves
    }
}
