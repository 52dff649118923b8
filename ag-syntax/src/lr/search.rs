//! Searches backwards from an item for a parse in which a given terminal comes next.
//!
//! From a kernel item the search steps back over a symbol, to an earlier state. From the start of a
//! rule it steps out to an item that predicted the rule, whose remaining symbols then join the input
//! still to come. It ends at `S' -> • S`.

use super::cores::Core;
use super::sentences::Openings;
use super::split::State;
use super::{Cfg, Item, Sentences, Sym};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

/// A rule that the parser is in the middle of.
#[derive(Clone, Copy)]
pub(super) struct Level {
    /// The dot is after the rule of the next level in, or for the innermost where the parser stands.
    pub item: Item,
    /// Whether the symbols after the dot supply the lookahead.
    pub opens: bool,
}

/// One way to be at an item.
pub(super) struct Spine {
    /// From the item out to `S' -> S`.
    pub levels: Vec<Level>,
    /// The parser's stack, from the bottom: each state and the index of the transition out of it.
    pub stack: Vec<(usize, usize)>,
}

/// A state that the search may visit. Place 0 is the start.
pub(super) struct Place {
    state: usize,
    /// The fewest symbols that lead here.
    depth: usize,
    /// The places that lead here, and by which of their transitions.
    before: Vec<(usize, usize)>,
}

/// Places that allow every stack: one for each state.
pub(super) fn any_stack(states: &[State]) -> Vec<Place> {
    let mut places: Vec<Place> =
        (0..states.len()).map(|state| Place { state, depth: 0, before: Vec::new() }).collect();
    for (from, state) in states.iter().enumerate() {
        for (transition, &to) in state.targets.iter().enumerate() {
            // States are numbered breadth first, so the first way in is a shortest one.
            if places[to].before.is_empty() {
                places[to].depth = places[from].depth + 1;
            }
            places[to].before.push((from, transition));
        }
    }
    places
}

/// Places that allow only the stack of `spine`: one for each entry, the top last.
pub(super) fn same_stack(states: &[State], spine: &Spine) -> Vec<Place> {
    let mut places = vec![Place { state: 0, depth: 0, before: Vec::new() }];
    for (below, &(state, transition)) in spine.stack.iter().enumerate() {
        let state = states[state].targets[transition];
        places.push(Place { state, depth: below + 1, before: vec![(below, transition)] });
    }
    places
}

/// What all searches for one lookahead share.
pub(super) struct Search<'a> {
    pub cfg: &'a Cfg,
    pub cores: &'a [Core],
    pub states: &'a [State],
    pub sentences: &'a Sentences,
    pub openings: &'a Openings,
    pub terminal: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    place: usize,
    slot: usize,
    /// How many terminals follow the dot so far. If any input will do, it stops at 1.
    progress: usize,
}

#[derive(Clone, Copy)]
enum Step {
    Back { state: usize, transition: usize },
    Out(Level),
}

#[derive(Clone, Copy)]
struct Visit {
    position: Position,
    /// Symbols on the stack, plus terminals after the dot.
    size: usize,
    levels: usize,
    step: Step,
    previous: Option<usize>,
}

/// Visits in order of the least size that they can lead to, then of their number of levels.
struct Frontier<'a> {
    places: &'a [Place],
    visits: Vec<Visit>,
    queue: BinaryHeap<Reverse<(usize, usize, usize)>>,
}

impl Frontier<'_> {
    fn add(&mut self, previous: Option<usize>, position: Position, step: Step, growth: usize) {
        let (size, levels) =
            previous.map_or((0, 0), |p| (self.visits[p].size, self.visits[p].levels));
        let size = size.saturating_add(growth);
        let levels = levels + usize::from(matches!(step, Step::Out(_)));
        let estimate = size.saturating_add(self.places[position.place].depth);
        self.queue.push(Reverse((estimate, levels, self.visits.len())));
        self.visits.push(Visit { position, size, levels, step, previous });
    }

    fn spine(&self, last: usize) -> Spine {
        let mut spine = Spine { levels: Vec::new(), stack: Vec::new() };
        for visit in std::iter::successors(Some(last), |&visit| self.visits[visit].previous) {
            match self.visits[visit].step {
                Step::Back { state, transition } => spine.stack.push((state, transition)),
                Step::Out(level) => spine.levels.push(level),
            }
        }
        spine.levels.reverse();
        spine
    }
}

impl Search<'_> {
    /// The smallest way to be at one of `items` in the place `top`. If `input` is given, the
    /// terminals after the dot must be exactly those.
    pub fn run(
        &self,
        places: &[Place],
        top: usize,
        items: &[Item],
        input: Option<&[usize]>,
    ) -> Option<Spine> {
        let mut frontier = Frontier { places, visits: Vec::new(), queue: BinaryHeap::new() };
        for &(item, slot) in &self.core(places[top].state).items {
            if items.contains(&item) {
                let position = Position { place: top, slot, progress: 0 };
                self.step_out(&mut frontier, None, position, item, input);
            }
        }
        let goal = input.map_or(usize::from(self.terminal != self.cfg.end()), <[usize]>::len);
        let mut seen = HashSet::new();
        while let Some(Reverse((_, _, visit))) = frontier.queue.pop() {
            let position = frontier.visits[visit].position;
            let Position { place, slot, progress } = position;
            if (place, slot, progress) == (0, 0, goal) {
                return Some(frontier.spine(visit));
            }
            let state = places[place].state;
            let hopeless =
                progress == 0 && !self.states[state].lookaheads[slot].contains(self.terminal);
            if hopeless || !seen.insert(position) {
                continue;
            }
            let core = self.core(state);
            if slot < core.kernel_len {
                for &(place, transition) in &places[place].before {
                    let state = places[place].state;
                    let slot = self.core(state).transitions[transition].sources[slot];
                    let step = Step::Back { state, transition };
                    frontier.add(Some(visit), Position { place, slot, progress }, step, 1);
                }
            } else {
                // The items that predicted a nonterminal are those that move over it.
                let lhs = Sym::Nonterminal(core.predicted[slot - core.kernel_len]);
                let transition = &core.transitions[core.transition_on(lhs)?];
                let moved = &self.cores[transition.target].items;
                for (&(item, _), &slot) in moved.iter().zip(&transition.sources) {
                    self.step_out(
                        &mut frontier,
                        Some(visit),
                        Position { slot, ..position },
                        item,
                        input,
                    );
                }
            }
        }
        None
    }

    /// Adds each way to put the symbols after the dot of `item` into the input.
    fn step_out(
        &self,
        frontier: &mut Frontier,
        previous: Option<usize>,
        position: Position,
        item: Item,
        input: Option<&[usize]>,
    ) {
        let rest = item.rest(self.cfg);
        let before = position.progress;
        let plain = self.sentences.length(rest).filter(|&length| before > 0 || length == 0);
        let opening = if before == 0 { self.openings.of(self.sentences, rest) } else { None };
        for (opens, length) in [(false, plain), (true, opening.map(|opening| opening.length))] {
            let Some(length) = length else { continue };
            let level = Level { item, opens };
            let after = before.saturating_add(length);
            let fits =
                |part: &[usize]| part == self.sentences.head(self.cfg, &self.rest(level), length);
            let progress = match input {
                None => after.min(1),
                Some(input) if input.get(before..after).is_some_and(fits) => after,
                Some(_) => continue,
            };
            frontier.add(previous, Position { progress, ..position }, Step::Out(level), length);
        }
    }

    /// The symbols that a level puts after the dot.
    pub fn rest(&self, level: Level) -> Vec<Sym> {
        let rest = level.item.rest(self.cfg);
        if level.opens {
            self.openings.expose(self.cfg, self.sentences, rest)
        } else {
            rest.to_vec()
        }
    }

    pub fn core(&self, state: usize) -> &Core {
        &self.cores[self.states[state].core]
    }
}
